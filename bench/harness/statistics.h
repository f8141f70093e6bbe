/* Statistics that assume nothing about how timings are distributed. */
#ifndef TARN_BENCH_STATISTICS_H
#define TARN_BENCH_STATISTICS_H

/* With fewer samples than this, even their whole range is no 95% interval. */
enum { FEWEST_SAMPLES = 6 };

/* All zeros is empty. */
typedef struct series {
  double *values;
  int count, capacity;
} series;

/* A median and its 95% confidence interval. All zeros means unknown. */
typedef struct estimate {
  double median, low, high;
} estimate;

void series_add(series *samples, double value);
void series_free(series *samples);

estimate estimate_median(const series *samples);
/* The median of top[i] / bottom[i]. Samples taken side by side share their drift, which cancels. */
estimate estimate_ratio(const series *top, const series *bottom);
/* Half the interval's width, as a share of the median. */
double estimate_spread(estimate value);
/* Whether a ratio is above 1 by more than chance and the placement of code and data can explain. */
bool ratio_is_a_win(estimate ratio);

/* The Mann-Whitney test: the chance of so large a shift between two series if they were alike. */
double chance_of_shift(const series *a, const series *b);

#endif
