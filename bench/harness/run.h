/* One run of the benchmark: its plan, and then its results. */
#ifndef TARN_BENCH_RUN_H
#define TARN_BENCH_RUN_H

#include <time.h>

#include "harness/settings.h"
#include "harness/statistics.h"
#include "machine/counters.h"
#include "machine/limits.h"

enum { ROW_NAME_SIZE = 4 * BENCH_LABEL_SIZE + 16, LINE_SIZE = 320, MOST_LINES = 48 };

typedef struct bench_row {
  char name[ROW_NAME_SIZE];
  char label[BENCH_LABEL_SIZE]; /* the KERNEL part of the name */
  tarn_kernel kernel;
  bool classic;
  int threads;
  const char *unit;
  double items;

  uint64_t iterations;    /* in each sample */
  series samples;         /* nanoseconds an iteration; sample i of every row of a group is from round i */
  counter_values counted; /* summed over all samples */

  estimate time, speedup; /* the speed-up is over scalar on one thread */
  double cpu_time;
  bool noisy;
  ripple_limit limit;
  bench_figure figures[BENCH_FIGURES_MAX];
} bench_row;

/* The rows of one workload, which are timed in turn. */
typedef struct bench_group {
  const char *suite;
  bench_workload workload;
  char size_label[BENCH_LABEL_SIZE];
  /* The first `hidden` rows, one at most, are the reference where the user's choice leaves it out. */
  bench_row *rows;
  int row_count, hidden, reference;
  bool checked;
  uint64_t hash;
  double round_seconds, setup_seconds; /* as last measured */
} bench_group;

typedef struct line_list {
  char items[MOST_LINES][LINE_SIZE];
  int count;
} line_list;

typedef struct largest_pond {
  bench_size size; /* zeros if none was found */
  tarn_kernel kernel;
  int threads;
  double tick_ms_median, tick_ms_p99;
  const char *bound; /* what stopped it from being larger */
} largest_pond;

struct bench_run {
  bench_settings settings;
  machine_info machine;
  machine_limits limits;
  counter_set counters;
  double (*clock)(clockid_t which);
  double one_thread_seconds, lost_seconds; /* timed on one thread, and of that, given to other programs */
  const bench_suite *suite;                /* the one that is planning or measuring */
  int listed;                              /* rows printed for --list */
  bench_group *groups;
  int group_count;
  tarn_pool *pools[BENCH_LIST_CAPACITY + 2];
  largest_pond largest;
  line_list notes;
};

double read_clock(clockid_t which);
[[gnu::format(printf, 2, 3)]] void lines_add(line_list *lines, const char *format, ...);

/* Adds a group with no rows, or a row with a name. The pointers last until the next of each. */
bench_group *run_add_group(bench_run *run, const bench_workload *workload);
bench_row *group_add_row(bench_group *group, const char *label, int threads);
void run_remove_group(bench_run *run, int index);
bool same_variant(const bench_group *a, const bench_group *b);
/* Whether --filter lets the name through. */
bool run_selects(const bench_run *run, const char *name);
/* Pools last for the whole run, so their threads have long since spread over the cores. */
tarn_compute run_compute(bench_run *run, tarn_kernel kernel, int threads);
void run_free(bench_run *run);

/* Has the chosen suites add their groups. */
void plan_workloads(bench_run *run);
/* Checks and times every group. A wrong result ends the program. */
void measure_workloads(bench_run *run);
/* Has the chosen suites that measure by themselves do so. */
void measure_other_suites(bench_run *run);
/* Turns a group's samples into its estimates. */
void summarise_group(bench_group *group);

/* Shows on stderr what is being done. `share` is how much of the run is over, or below 0 if unknown. */
[[gnu::format(printf, 2, 3)]] void show_progress(double share, const char *format, ...);
void end_progress(void);

#endif
