/* What the command line asked for. */
#ifndef TARN_BENCH_SETTINGS_H
#define TARN_BENCH_SETTINGS_H

#include <regex.h>
#include <sched.h>

#include "suite.h"

typedef enum report_format {
  FORMAT_JSON,
  FORMAT_CSV,
  FORMAT_MARKDOWN,
  FORMAT_HTML,
  FORMAT_COUNT
} report_format;

typedef struct number_list {
  int items[BENCH_LIST_CAPACITY];
  int count;
} number_list;

/* All zeros is the default run. */
typedef struct bench_settings {
  bool quick, list;
  double seconds; /* for the rows; 0 for the usual time */
  const char *filter_text;
  regex_t filter;
  number_list suites; /* positions in bench_suites() */
  number_list kernels, threads;
  bench_sizes sizes;
  bool pinned;
  cpu_set_t pin;
  const char *scene;
  int64_t scene_ticks;
  const char *report_paths[FORMAT_COUNT];
} bench_settings;

/* The suites of this build in their order, ending with nullptr. */
const bench_suite *const *bench_suites(void);

/* Exits after --help, --version or a wrong call. */
void settings_parse(int argc, char **argv, bench_settings *settings);
void settings_free(bench_settings *settings);

bool number_list_has(const number_list *list, int number);

#endif
