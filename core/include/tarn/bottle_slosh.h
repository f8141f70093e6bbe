/* Natural sloshing: damped standing waves on a liquid's surface. At a distance s along a surface
 * of length L, mode m (from 1) raises it by height * cos(m pi s / L), and swings at
 * w^2 = g k tanh(k depth), where k = m pi / L. tarn_bottle does all this for one bottle. */
#ifndef TARN_BOTTLE_SLOSH_H
#define TARN_BOTTLE_SLOSH_H

#include <tarn/compute.h>

TARN_BEGIN_API

enum { TARN_SLOSH_MODES = 8 };

/* How a surface moves. The numbers are part of the stream format. */
typedef enum tarn_waves {
  TARN_WAVES_SLOSH,
  TARN_WAVES_SINE /* the classic look: a travelling wave during a pour, which does not keep the volume */
} tarn_waves;

typedef struct tarn_liquid {
  float gravity; /* in bottle widths a second squared: 9.81 over the width in metres */
  float damping; /* the first mode falls to 1/e in 1/damping seconds, and the others sooner */
} tarn_liquid;

/* Water in a bottle about 16 cm wide, which is slow enough to watch. */
tarn_liquid tarn_liquid_default(void);

/* Arrays have `count` values, and `height` and `speed` that many for each mode in turn. */
typedef struct tarn_slosh_batch {
  size_t count;
  tarn_liquid liquid;
  const float *length, *depth; /* of the still surface, and of the liquid under it on average */
  const float *lean;           /* the slope that the surface is pushed towards: -acceleration / gravity */
  const float *stream_at;      /* where a stream lands, from 0 to 1 along the surface */
  const float *stream_push;    /* how deep it presses each mode; 0 for no stream */
  float *height, *speed;       /* [mode * count + bottle]; all zeros is still */
} tarn_slosh_batch;

/* Moves the waves on by 0 to 1 second, in steps of at most 1/60. A bottle with a bad input becomes
 * still, and the call returns an error. `compute` may be NULL. */
tarn_status tarn_slosh_step(const tarn_slosh_batch *batch, float seconds, const tarn_compute *compute);

TARN_END_API

#endif
