/* All the light viewers, on one thread. */
#ifndef TARN_CLI_CROWD_H
#define TARN_CLI_CROWD_H

#include "light_viewer.h"

typedef struct crowd_plan {
  int64_t counts[HABIT_COUNT];
  int64_t slow_bits_per_second;
} crowd_plan;

typedef struct crowd {
  crowd_plan plan;
  destination to;
  gallery shared;
  int poller;
  light_viewer *viewers; /* in the order of their habits */
  int count;
  int invited, dialled; /* the first so many may connect, and have begun to */
  int census[HABIT_COUNT][VIEWER_STATE_COUNT];
  double last_join, last_chores;
  double last_late_join;
  uint64_t flaps;
} crowd;

/* Invites the steady viewers. */
void crowd_start(crowd *self, const crowd_plan *plan, destination to, tally *totals);
void crowd_invite_the_rest(crowd *self);
void crowd_stop(crowd *self);

/* Serves the viewers for a millisecond or so. */
void crowd_serve(crowd *self);
/* How many of this habit have neither had a tick nor given up. */
int crowd_still_joining(const crowd *self, habit kind);
/* The ticks a second of the slowest steady viewer. */
double crowd_slowest_rate(const crowd *self, double now);

#endif
