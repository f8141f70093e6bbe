/* What the parts of tarn_bottle share. All but the first take a bottle that has been checked. */
#ifndef TARN_BOTTLE_BOTTLE_INTERNAL_H
#define TARN_BOTTLE_BOTTLE_INTERNAL_H

#include <tarn/bottle.h>

#include "bottle/outline.h"

/* A bottle's fields are the caller's to change, so each public call checks them. */
tarn_status tarn_bottle_check(const tarn_bottle *bottle);

/* The liquid as it would lie with no waves, in the world. */
typedef struct still_pool {
  point corners[OUTLINE_CORNERS_MAX];
  polygon inside;
  double whole_area, area, level;
  interval surface;
} still_pool;

void tarn_still_pool(const tarn_bottle *bottle, still_pool *pool);
/* As tarn_bottle_contents(). `rim`, unless nullptr, gets the thin strip of liquid under the surface. */
void tarn_find_contents(const tarn_bottle *bottle, tarn_contents *contents, tarn_polygon *rim);

static inline polygon polygon_of(const tarn_polygon *stored) {
  return (polygon){stored->corners, stored->count};
}

#endif
