/* Hardware counters, where perf_event allows. */
#ifndef TARN_BENCH_COUNTERS_H
#define TARN_BENCH_COUNTERS_H

#include <stdint.h>

typedef enum counter { COUNTER_CYCLES, COUNTER_INSTRUCTIONS, COUNTER_CACHE_MISSES, COUNTER_COUNT } counter;

typedef struct counter_values {
  double of[COUNTER_COUNT];
} counter_values;

/* All zeros is closed, and counts nothing. */
typedef struct counter_set {
  int files[COUNTER_COUNT];
  int count;           /* how many of the counters, in their order, the CPU has */
  const char *absence; /* why there are none */
} counter_set;

/* They count this thread, and those that it starts later, in user mode. */
counter_set counters_open(void);
/* The same with any of perf_event's events. */
counter_set counters_open_events(uint32_t type, const uint64_t events[COUNTER_COUNT]);
void counters_close(counter_set *counters);
/* Adds the present counts, times `sign`, to `total`. */
void counters_accumulate(const counter_set *counters, int sign, counter_values *total);

#endif
