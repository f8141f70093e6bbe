/* How fast the machine can move and add numbers, and so how fast it could step a pond. */
#ifndef TARN_BENCH_LIMITS_H
#define TARN_BENCH_LIMITS_H

#include "machine/machine.h"
#include "suite.h"

typedef struct level_bandwidth {
  char name[16];                  /* "L1", or "memory" */
  double one_thread, all_threads; /* bytes read and written a second */
} level_bandwidth;

typedef struct machine_limits {
  level_bandwidth levels[MOST_CACHES + 1];
  int level_count;
  int threads;
  double adds[TARN_KERNEL_COUNT]; /* 16-bit additions a second on one thread */
} machine_limits;

typedef struct ripple_limit {
  double cells_per_second; /* 0 for a row that has none */
  char bound[16];          /* "compute", or the level that holds the pond */
} ripple_limit;

/* Measures the run's limits, and gives one to each row of a pond in steady motion. */
void measure_limits(bench_run *run);

/* The lower of what the arithmetic and the traffic allow. */
ripple_limit limit_of_step(double adds, double bandwidth, int steps_per_pass, const char *level);
/* The index of the first cache that holds `bytes` shared among `threads`; past the last for memory. */
int level_that_holds(const core_kind *core, uint64_t bytes, int threads);

#endif
