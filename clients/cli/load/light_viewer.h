/* A viewer that takes the whole exact stream, and checks only that no tick is missing. */
#ifndef TARN_CLI_LIGHT_VIEWER_H
#define TARN_CLI_LIGHT_VIEWER_H

#include "line.h"
#include "skimmer.h"
#include "tally.h"

/* Only steady viewers are measured. The others are there to make trouble for them. */
typedef enum habit { HABIT_STEADY, HABIT_LATE, HABIT_SLOW, HABIT_STALLED, HABIT_FLAPPING, HABIT_COUNT } habit;

typedef enum viewer_state {
  VIEWER_ABSENT,
  VIEWER_CONNECTING,
  VIEWER_UPGRADING,
  VIEWER_JOINING, /* until the first tick */
  VIEWER_FOLLOWING,
  VIEWER_GONE,
  VIEWER_STATE_COUNT
} viewer_state;

typedef struct light_viewer {
  line socket;
  habit habit;
  viewer_state state;
  uint64_t next_tick;
  double tick_zero_ms;
  uint64_t ticks;                      /* since `counting_since` */
  double counting_since, last_tick_at; /* when ticks last came before the measuring, and since */
  double leaves_at;                    /* if it flaps */
  skimmer frames;
} light_viewer;

/* What the light viewers share; they run on one thread. */
typedef struct gallery {
  tally *totals;
  double unix_ms_at_zero; /* of monotonic_seconds() */
  uint64_t messages, bytes, resyncs;
} gallery;

/* Takes bytes that arrived at `now`. On a problem the connection is of no more use. */
bool light_viewer_take(light_viewer *self, tarn_bytes input, double now, gallery *shared,
                       tarn_problem *problem);

#endif
