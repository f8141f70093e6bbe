/* Animates a rack. Poses and volumes follow from its integer state and the time alone; only the
 * waves, and the easing of what the player does, carry over from one frame to the next. */
#ifndef TARN_BOTTLE_RACK_MOTION_H
#define TARN_BOTTLE_RACK_MOTION_H

#include <tarn/rack_picture.h>

#include "bottle/bottle_picture.h"
#include "bottle/rack_layout.h"

enum { RACK_UNIT = 4096, CELEBRATION_TICKS = 270 };

/* One bottle as it is now seen. */
typedef struct rack_actor {
  tarn_bottle bottle;
  stream incoming;
  double lift, cork, shake; /* each from 0 to 1 */
  double sparkle;           /* runs from 0 to 1 when it is completed */
  double hint;              /* how far an arrow over it has bobbed, or 0; below 0 if it points down */
  bool in_front;
} rack_actor;

typedef struct rack_stage {
  const tarn_rack *rack; /* of the frame being drawn */
  tarn_rack_view view;
  rack_layout layout;
  double tick;
  double celebration; /* ticks since the rack was solved; below 0 if there is no celebration */
  rack_actor actors[TARN_RACK_BOTTLES_MAX];
} rack_stage;

/* Puts every bottle at rest, a while before `tick`, so that playing on finds the waves there. */
void tarn_stage_set(rack_stage *stage, double tick);
void tarn_stage_play(rack_stage *stage, double tick);

#endif
