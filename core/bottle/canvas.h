/* Anti-aliased polygons on an image. */
#ifndef TARN_BOTTLE_CANVAS_H
#define TARN_BOTTLE_CANVAS_H

#include <tarn/bottle.h>

#include "bottle/polygon.h"
#include "kernels/bottle.h"

enum { CANVAS_CORNERS_MAX = TARN_POLYGON_MAX / 2 };

/* Pixels from (left, top) up to but not including (right, bottom). */
typedef struct pixel_box {
  int left, top, right, bottom;
} pixel_box;

typedef struct canvas {
  tarn_image image;
  pixel_box clip;
  point corner; /* the point of the world at the image's top left */
  double scale;
  const bottle_kernels *kernels;
} canvas;

tarn_status tarn_canvas_open(canvas *opened, const tarn_image *image, const tarn_viewport *viewport,
                             tarn_kernel kernel);
/* The pixels of the image that this part of the world touches. */
pixel_box tarn_canvas_box(const canvas *on, interval across, interval up);

static inline bool box_is_empty(pixel_box box) {
  return box.left >= box.right || box.top >= box.bottom;
}

static inline pixel_box box_overlap(pixel_box a, pixel_box b) {
  return (pixel_box){a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                     a.right < b.right ? a.right : b.right, a.bottom < b.bottom ? a.bottom : b.bottom};
}

static inline pixel_box box_around(pixel_box a, pixel_box b) {
  if (box_is_empty(a) || box_is_empty(b)) return box_is_empty(a) ? b : a;
  return (pixel_box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                     a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline uint8_t *canvas_pixel(const canvas *on, int x, int y) {
  return on->image.pixels + (size_t)y * on->image.stride + 4 * (size_t)x;
}

typedef void canvas_artist(const canvas *on, const void *subject);

/* Has the artist draw the clip box, in bands of rows on several threads where that pays. */
void tarn_canvas_share(const canvas *on, const tarn_jobs *jobs, canvas_artist *artist, const void *subject);

/* Level bands of colour, bottom first. The first and the last run on without end. */
typedef struct paint {
  int band_count;
  uint32_t colours[TARN_LAYERS_MAX]; /* 0xRRGGBB */
  const double *tops;                /* of all but the last */
  double opacity;
} paint;

/* Each pixel is covered by the exact share of its area that lies inside. The polygon may turn either
 * way, and has at most CANVAS_CORNERS_MAX corners. */
void tarn_canvas_fill(const canvas *on, polygon shape, const paint *with);

#endif
