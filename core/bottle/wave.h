/* A moving surface as straight pieces, and polygons cut along it. */
#ifndef TARN_BOTTLE_WAVE_H
#define TARN_BOTTLE_WAVE_H

#include "bottle/bottle_internal.h"

enum { WAVE_PIECES = 32 };

/* Heights above a level at even steps from `left`. It runs on flat past both ends. */
typedef struct wave {
  double left, step;
  double reach; /* no height is further from 0; 0 for a flat surface */
  double heights[WAVE_PIECES + 1];
} wave;

wave tarn_wave_of(const tarn_bottle *bottle, const still_pool *pool);

typedef enum wave_side { BELOW_WAVE = 1, ABOVE_WAVE = -1 } wave_side;

/* The part of `shape` on one side of the wave about `level`. False if that has more than half of
 * TARN_POLYGON_MAX corners, which no outline cut by a flat wave has. */
bool tarn_wave_cut(polygon shape, const wave *surface, double level, wave_side side, tarn_polygon *kept);

#endif
