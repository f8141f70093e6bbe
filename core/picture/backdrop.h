/* What is seen through the water: a barrier image over a floor image. */
#ifndef TARN_PICTURE_BACKDROP_H
#define TARN_PICTURE_BACKDROP_H

#include <tarn/picture.h>

#include "kernels/picture.h"

typedef struct backdrop {
  int width, height;
  rgba *pixels;  /* opaque */
  bool *covered; /* by cell: whether the barrier image shows a wall there */
  bool composed;
} backdrop;

static inline rgba *image_row(const tarn_image *image, int y) {
  return (rgba *)(image->pixels + (size_t)y * image->stride);
}

/* Either image may be nullptr. */
void tarn_backdrop_compose(backdrop *scene, const tarn_image *floor, const tarn_image *barrier);

#endif
