/* What the core does with an outline that has been checked. */
#ifndef TARN_BOTTLE_OUTLINE_H
#define TARN_BOTTLE_OUTLINE_H

#include <tarn/bottle_geometry.h>

#include "bottle/polygon.h"

enum { OUTLINE_CORNERS_MAX = 2 * TARN_OUTLINE_MAX };

static inline tarn_outline_point outline_lip(const tarn_outline *outline) {
  return outline->points[outline->count - 1];
}

double tarn_outline_area(const tarn_outline *outline);
/* The outline turned about its centre: up the right side, then down the left. */
polygon tarn_outline_turn(const tarn_outline *outline, double angle, point corners[OUTLINE_CORNERS_MAX]);
/* Of a turned outline: the lower corner of its lip, and the area below that. */
point tarn_outline_spout(polygon inside);
double tarn_outline_held(polygon inside);

#endif
