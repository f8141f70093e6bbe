/* The source of a world that is ruled here: its tick loop. */
#ifndef TARN_WORLDS_LOCAL_H
#define TARN_WORLDS_LOCAL_H

#include <tarn/scene.h>

#include "room.h"
#include "saves/save.h"

/* Takes the scene's authority and the save, which may be nullptr, even on failure. The world goes on
 * from the save, if there is one that fits the scene. */
bool local_attach(room *room, const tarn_scene *scene, save *save, tarn_problem *problem);

#endif
