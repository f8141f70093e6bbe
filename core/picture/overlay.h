/* Shows the walls and slow water that were painted into a pond. It lies on top of the water, so that
 * a thin wall stays sharp. */
#ifndef TARN_PICTURE_OVERLAY_H
#define TARN_PICTURE_OVERLAY_H

#include <tarn/pond.h>

#include "kernels/picture.h"

typedef struct overlay overlay;

/* nullptr if memory has run out. */
overlay *tarn_overlay_create(int width, int height);
void tarn_overlay_destroy(overlay *layer);

/* Repaints the rows that have changed. Walls on cells that are `covered`, which may be nullptr, are left
 * to the barrier image. */
void tarn_overlay_update(overlay *layer, const tarn_pond *pond, const bool *covered);
/* Blends a span of row `y` over pixels[span.begin..]. */
void tarn_overlay_blend(const overlay *layer, int y, tarn_span span, rgba *pixels);

#endif
