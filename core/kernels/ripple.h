/* The arithmetic of the pond's step, on rows laid as pond/grid.h describes.
 *
 * Rows are stepped in pairs: an indented row of `next`, and the flush row under it. In `now` the
 * same two rows are flush and indented, so the neighbours of the cells in slot i are:
 *
 *                  left        right       up          down        (itself)
 *     upper row    upper[i-2]  upper[i]    above[i]    lower[i]    upper[i-1]
 *     lower row    lower[i]    lower[i+2]  upper[i]    below[i]    lower[i+1]
 *
 * Three of the four are in the same slot, and upper[i] + lower[i] serves both rows. */
#ifndef TARN_KERNELS_RIPPLE_H
#define TARN_KERNELS_RIPPLE_H

#include <tarn/pond.h>

#include "kernels/dispatch.h"

/* Slots are stepped in columns of this many: a cache line, and one word of water bits. */
enum { RIPPLE_COLUMN = 32 };
/* How much of an area's `ahead` is fetched with each column of each pair. */
enum { RIPPLE_PREFETCH_BYTES = 16 };

/* Each set of rules includes those before it, and gives the same result wherever they suffice. */
typedef enum ripple_rules { RIPPLE_OPEN, RIPPLE_SLOW, RIPPLE_BORDER } ripple_rules;

/* What a row is made of. Fractions are in 32768ths. Arrays by x run from -1 to the last slot. */
typedef struct ripple_row {
  uint32_t *water[2]; /* a bit a slot, set for water: when flush, and when indented */
  int16_t *slowness;  /* by x: 1 - speed^2 */
  int16_t *pace;      /* by x: the cells that a wave travels in a step */
  int16_t pull;       /* the top border's strength here, or minus the bottom border's */
} ripple_row;

typedef struct ripple_step {
  int16_t *next;      /* slot 0 of row 0 of the field that holds `before`, and is overwritten */
  const int16_t *now; /* likewise */
  ptrdiff_t pitch;
  const ripple_row *rows;
  const int16_t *pull; /* by x: the left border's strength, or minus the right border's */
  int damping;
  int carry;     /* added to the sum before it is halved */
  bool friction; /* whether this step takes one unit of motion out of slower water */
  bool fetching; /* whether to fetch each pair of rows while stepping the one before */
} ripple_step;

typedef struct ripple_area {
  int top, bottom;   /* whole pairs of rows, at least one */
  int left, right;   /* 1 to 64 columns */
  uint64_t walled;   /* bit i is set unless column `left + i` is all water */
  const char *ahead; /* nullptr, or memory to draw into the cache meanwhile */
} ripple_area;

typedef struct ripple_kernels {
  void (*step)(const ripple_step *step, const ripple_area *area, ripple_rules rules);
} ripple_kernels;

DECLARE_KERNELS(ripple)

#endif
