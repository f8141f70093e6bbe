#include "harness/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "suite.h"

static constexpr double tail_chance = 0.025;
static constexpr double smallest_win = 1.02;

void series_add(series *samples, double value) {
  if (samples->count == samples->capacity) {
    samples->capacity = 2 * samples->capacity + 16;
    double *values = reallocarray(samples->values, samples->capacity, sizeof *values);
    if (!values) exit_failure("out of memory");
    samples->values = values;
  }
  samples->values[samples->count++] = value;
}

void series_free(series *samples) {
  free(samples->values);
  *samples = (series){};
}

static int ascending(const void *a, const void *b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

/* How many of the lowest samples lie outside the interval. Each sample is below the true median
 * with a chance of one half, so this is the tail of a binomial distribution. */
static int samples_outside(int count) {
  double below = 0;
  int outside = 0;
  for (;; outside++) {
    below += exp(lgamma(count + 1) - lgamma(outside + 1) - lgamma(count - outside + 1) - count * M_LN2);
    if (below > tail_chance) return outside > 0 ? outside - 1 : 0;
  }
}

estimate estimate_median(const series *samples) {
  int count = samples->count;
  if (count == 0) return (estimate){};
  double *sorted = bench_allocate(count, sizeof *sorted);
  memcpy(sorted, samples->values, count * sizeof *sorted);
  qsort(sorted, count, sizeof *sorted, ascending);
  int outside = samples_outside(count);
  estimate result = {(sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[outside],
                     sorted[count - 1 - outside]};
  free(sorted);
  return result;
}

estimate estimate_ratio(const series *top, const series *bottom) {
  series ratios = {};
  for (int i = 0; i < top->count && i < bottom->count; i++)
    if (bottom->values[i] > 0) series_add(&ratios, top->values[i] / bottom->values[i]);
  estimate result = estimate_median(&ratios);
  series_free(&ratios);
  return result;
}

double estimate_spread(estimate value) {
  return value.median > 0 ? (value.high - value.low) / 2 / value.median : 0;
}

bool ratio_is_a_win(estimate ratio) {
  return ratio.low > smallest_win;
}

double chance_of_shift(const series *a, const series *b) {
  double pairs = (double)a->count * b->count, wins = 0;
  if (pairs == 0) return 1;
  for (int i = 0; i < a->count; i++)
    for (int j = 0; j < b->count; j++) wins += (ascending(&a->values[i], &b->values[j]) + 1) / 2.0;
  double deviation = sqrt(pairs * (a->count + b->count + 1) / 12);
  return erfc(fmax(fabs(wins - pairs / 2) - 0.5, 0) / deviation / M_SQRT2);
}
