/* The bottle suite's rows of pixels. */
#ifndef TARN_BENCH_BOTTLE_PIXELS_H
#define TARN_BENCH_BOTTLE_PIXELS_H

#include "suite.h"

void add_bottle_pixels(bench_run *benchmark);

#endif
