/* A painter's state. painter.c sets up each frame, and band.c draws it. */
#ifndef TARN_PICTURE_PAINTER_H
#define TARN_PICTURE_PAINTER_H

#include "picture/backdrop.h"
#include "picture/chart.h"
#include "picture/overlay.h"

/* Rows are drawn, or skipped, in blocks of this many pixels: a bit each, in words of 64. */
enum { PAINT_BLOCK = 64, BLOCK_WORDS = TARN_POND_MAX_SIZE / PAINT_BLOCK / 64 };

typedef struct block_set {
  uint64_t words[BLOCK_WORDS];
} block_set;

struct tarn_painter {
  int width, height;
  const picture_kernels *kernels;
  tarn_jobs jobs;
  int bands;
  int16_t *band_heights; /* tarn_band_scratch_size() for each band */
  block_set *rippled;    /* by row: the blocks of the last picture that did not show flat water */

  backdrop scene;
  overlay *marks; /* nullptr until it is first shown */
  chart colours;

  /* The frame being drawn, and afterwards the last one. */
  const tarn_pond *pond;
  tarn_look look;
  tarn_image target;
  bool shows_marks;
  bool redraw_all;
  bool was_still;
};

/* How many heights a band holds while it draws. */
size_t tarn_band_scratch_size(int width);
/* A tarn_task, whose argument is the painter. */
void tarn_band_draw(void *argument, int band);

#endif
