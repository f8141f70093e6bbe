/* Which tiles must be stepped.
 *
 * Nothing travels more than a cell a step. So a survey finds the tiles that hold a height other
 * than zero, and wakes all that they can reach before the next survey. Every other tile is zero
 * in both planes and stays so for that many steps, which makes sleeping exact.
 *
 * A pair of rows is stepped if the band of its lower row is awake. */
#ifndef TARN_POND_ACTIVITY_H
#define TARN_POND_ACTIVITY_H

#include "pond/tiles.h"

/* The most steps from one survey to the next. */
constexpr int ACTIVITY_REACH = 16;

typedef struct pond_activity {
  int columns;
  tile_map awake;
  tile_map moving;       /* as the last survey found */
  int *awake_in_band;    /* how many tiles are awake in each band */
  int awake_tiles;       /* and in all of them */
  tarn_span awake_bands; /* no tile is awake outside these */
  int safe_steps;        /* that may be taken before the next survey */
  unsigned surveys;
} pond_activity;

/* After a failure, as after success, call tarn_activity_free. */
tarn_status tarn_activity_init(pond_activity *activity, const pond_grid *grid);
void tarn_activity_free(pond_activity *activity);
void tarn_activity_copy(pond_activity *copy, const pond_activity *activity);
/* Puts every tile to sleep; the caller has zeroed them. */
void tarn_activity_clear(pond_activity *activity);

/* Wakes all that a change to these cells of a row can reach. */
void tarn_activity_wake(pond_activity *activity, int y, tarn_span cells);
/* Surveys the grid if that is needed to take `steps` more steps, and counts them as taken. */
void tarn_activity_prepare(pond_activity *activity, const pond_grid *grid, int steps);

/* Whether most of the pond is awake. */
static inline bool activity_is_busy(const pond_activity *activity) {
  return activity->awake_tiles > activity->columns * activity->awake.bands / 4 * 3;
}

/* Whether more is awake than the rings of one drop would account for. */
static inline bool activity_is_widespread(const pond_activity *activity) {
  return activity->awake_tiles > 1024 || activity->awake_bands.end - activity->awake_bands.begin > 64;
}

#endif
