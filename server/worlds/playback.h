/* The source of a world that is played from a recording: again and again, while somebody watches. */
#ifndef TARN_WORLDS_PLAYBACK_H
#define TARN_WORLDS_PLAYBACK_H

#include "room.h"
#include "services.h"

/* A room that has not started, or nullptr. `facts` holds its name. */
room *playback_open(const char *path, room_facts *facts, const services *services, tarn_problem *problem);

#endif
