/* How long a rack's moves take, in ticks. The rules depend on these as well as the animation, so
 * they are part of the stream format. */
#ifndef TARN_BOTTLE_RACK_TIMING_H
#define TARN_BOTTLE_RACK_TIMING_H

#include <stdlib.h>

#include <tarn/rack.h>

/* A pour lifts its bottle, drains it, and puts it back while the last of the stream falls. */
enum { POUR_LIFT_TICKS = 24, POUR_FALL_TICKS = 8, POUR_RETURN_TICKS = 22 };

static inline int pour_drain_ticks(const tarn_pour *pour, int capacity) {
  return 14 + 44 * pour->move.amount / capacity;
}

/* How long the bottle that is poured from is taken. */
static inline int pour_source_ticks(const tarn_pour *pour, int capacity) {
  return POUR_LIFT_TICKS + pour_drain_ticks(pour, capacity) + POUR_RETURN_TICKS;
}

/* How long the bottle that is poured into is taken. */
static inline int pour_target_ticks(const tarn_pour *pour, int capacity) {
  return POUR_LIFT_TICKS + pour_drain_ticks(pour, capacity) + POUR_FALL_TICKS;
}

/* A tilt turns at an even rate, and is done before a pour's lift would be. */
static inline int tilt_ticks(const tarn_tilt *tilt) {
  return 5 + abs(tilt->to - tilt->from) / 10;
}

#endif
