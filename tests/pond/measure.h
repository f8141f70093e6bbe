/* Ponds to try things on, and sums over their heights. */
#ifndef TARN_TESTS_MEASURE_H
#define TARN_TESTS_MEASURE_H

#include <tarn/pond.h>

typedef struct height_sums {
  double mean, mean_square;
} height_sums;

tarn_pond *make_pond(int width, int height, int damping, bool absorbing);
/* Sets both fields from a function of the place. */
void fill_pond(tarn_pond *pond, int (*height_at)(int x, int y));
int saturated_noise(int x, int y);
void slow_down(tarn_pond *pond, tarn_span rows, tarn_span cells, int speed);
height_sums sum_heights(const tarn_pond *pond);

#endif
