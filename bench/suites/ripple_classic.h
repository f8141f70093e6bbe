/* The two-buffer ripple loop as it is usually written: the baseline. */
#ifndef TARN_BENCH_RIPPLE_CLASSIC_H
#define TARN_BENCH_RIPPLE_CLASSIC_H

#include <stdint.h>

typedef struct classic_pond {
  int width, height;
  int32_t *now, *before;
  uint8_t *wall;
} classic_pond;

/* Has the default damping, and no clamp. */
void classic_step(classic_pond *pond);

#endif
