/* What a suite gives the harness. A suite is a file in suites/ that ends with BENCH_SUITE(); nothing
 * lists them. Rows are named SUITE/KERNEL/VARIANT/SIZE/threads:N. */
#ifndef TARN_BENCH_SUITE_H
#define TARN_BENCH_SUITE_H

#include <options.h>

enum { BENCH_LIST_CAPACITY = 16, BENCH_LABEL_SIZE = 48, BENCH_FIGURES_MAX = 12 };

/* WIDTHxHEIGHT, or with a height of 0 a count, such as a number of bottles. */
typedef struct bench_size {
  int width, height;
} bench_size;

typedef struct bench_sizes {
  bench_size items[BENCH_LIST_CAPACITY];
  int count;
} bench_sizes;

typedef struct bench_workload bench_workload;

/* One way to do a workload. */
typedef struct bench_candidate {
  const bench_workload *workload;
  void *shared; /* from the workload's `open` */
  bool classic; /* the baseline, which has no use for `compute` */
  tarn_compute compute;
} bench_candidate;

/* One piece of work at one size. The harness makes a state for each candidate, checks each against
 * scalar's, and then times them in turn. Inputs must be the same on every machine. */
struct bench_workload {
  char variant[BENCH_LABEL_SIZE];
  bench_size size;
  const char *unit;       /* plural: "cells" */
  double items;           /* how many of them one iteration does */
  uint64_t bytes;         /* roughly the memory of one candidate */
  const void *parameters; /* the suite's own; must outlive the run */
  bool has_classic;       /* add the baseline to the candidates */
  bool threaded;          /* sweep thread counts as well as kernels */
  int steps_per_pass;     /* for a pond in steady motion, whose limit is known; otherwise 0 */
  double moving_share;    /* of that pond's cells */

  /* Optional: inputs that all candidates share. */
  void *(*open)(const bench_workload *workload);
  void (*close)(void *shared);

  void *(*create)(const bench_candidate *candidate);
  void (*run)(void *state, uint64_t iterations); /* the only call that is timed */
  void (*destroy)(void *state);

  /* Results are compared after this many iterations of a new state; 0 means 1. */
  uint64_t check_iterations;
  uint64_t (*hash)(void *state);
  /* Optional, for floats: replaces the comparison of hashes, and scalar's hash is stored for all. */
  bool (*agrees)(void *state, void *scalar_state);

  /* Optional, for work that wears its input out: after `lifetime` iterations, `rewind` makes the
   * state new again. `is_fresh` proves that a used state still is what the variant claims. */
  uint64_t lifetime;
  void (*rewind)(void *state);
  bool (*is_fresh)(void *state);
};

/* A further number about a row; it becomes a key of the row's JSON. */
typedef struct bench_figure {
  const char *name; /* "lag_ms_p99" */
  double value;
} bench_figure;

/* A row that a suite has measured by itself. The harness copies it, but for the figures' names. */
typedef struct bench_measured {
  const char *kernel; /* who did the work: "tarn", or a peer */
  const char *variant;
  bench_size size;
  int threads;
  const char *unit;
  double items;              /* in one iteration */
  const double *nanoseconds; /* for one iteration, in each sample */
  int sample_count;
  double cpu_nanoseconds; /* for one iteration */
  bench_figure figures[BENCH_FIGURES_MAX];
} bench_measured;

typedef struct bench_run bench_run;

typedef struct bench_suite {
  const char *name;
  int order;                  /* of the suites in a report */
  bool on_request;            /* runs only if --suite or --filter names it */
  const option_spec *options; /* optional: added to the program's, ending with an entry with no name */
  /* Set one. `plan` calls bench_add(). `measure` runs after all workloads are timed, and for each of
   * its rows asks bench_wants(), measures, and calls bench_record(). */
  void (*plan)(bench_run *run);
  void (*measure)(bench_run *run);
} bench_suite;

void bench_register(const bench_suite *suite);

#define BENCH_SUITE(...)                                                                                     \
  [[gnu::constructor]] static void register_suite(void) {                                                    \
    static const bench_suite suite = {__VA_ARGS__};                                                          \
    bench_register(&suite);                                                                                  \
  }

bool bench_is_quick(const bench_run *run);
/* The sizes given with --size that have the same form (WIDTHxHEIGHT or count) as `usual`, which
 * is in rising order. With no --size: `usual`, or in a quick run `quick`. */
bench_sizes bench_choose_sizes(const bench_run *run, bench_sizes usual, bench_sizes quick);
/* Copies the workload. */
void bench_add(bench_run *run, const bench_workload *workload);

/* Whether to measure a row, of which only the parts of the name need be set. It serves --filter and
 * --list, and shows progress. */
bool bench_wants(bench_run *run, const bench_measured *row);
void bench_record(bench_run *run, const bench_measured *measured);
/* Adds a line to the report, such as what was left out and why. */
[[gnu::format(printf, 2, 3)]] void bench_note(bench_run *run, const char *format, ...);

/* Both end the run with a message on failure. The memory is zeroed and aligned; release it with free(). */
void *bench_allocate(size_t count, size_t size);
void bench_require(tarn_status status);

/* Hashes bytes; pass 0, or the last result to go on from it. */
uint64_t bench_hash(const void *data, size_t size, uint64_t seed);
/* Seeded noise that is the same on every machine. */
uint32_t bench_noise(uint32_t x, uint32_t y);
/* A monotonic clock. */
double bench_seconds(void);

#endif
