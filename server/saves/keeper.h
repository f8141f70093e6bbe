/* Keeps one world's save up to date, and holds back each answer until the disk would stand by it.
 *
 * An edit is answered once it is in the save. A passing wave is answered at once if the save's lease
 * covers its tick: the lease is the tick from which a restart would go on. One write at a time runs on
 * a saver's thread, and all that is applied meanwhile goes into the next. Call from the room's thread. */
#ifndef TARN_SAVES_KEEPER_H
#define TARN_SAVES_KEEPER_H

#include <tarn/scene.h>

#include "save.h"

typedef struct keeper keeper;

/* Takes the save on success. With a nullptr save, every answer is given at once. */
keeper *keeper_create(room *room, const tarn_scene *scene, save *save);
/* Takes up the save, or sets it aside if it is damaged or its scene has changed. */
bool keeper_resume(keeper *keeper, tarn_problem *problem);
/* Writes what is unsaved, or erases the save, and gives every answer. */
void keeper_close(keeper *keeper, bool erase);
void keeper_destroy(keeper *keeper);

/* False while the disk refuses, so that no edit is made that a crash would lose. */
bool keeper_accepts_edits(keeper *keeper, tarn_problem *problem);
void keeper_acknowledge(keeper *keeper, answer reply, uint64_t tick, bool is_edit);
/* Between ticks: starts a write if one is due. Returns when to be called again at the latest. */
nanoseconds keeper_run(keeper *keeper, nanoseconds now);
void keeper_report(const keeper *keeper, room_status *status);

#endif
