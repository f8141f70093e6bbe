/* A run that was saved with --json. */
#ifndef TARN_BENCH_SAVED_RUN_H
#define TARN_BENCH_SAVED_RUN_H

#include <jansson.h>

#include "harness/statistics.h"

/* Texts belong to the run's JSON, and are empty if they are not there. */
typedef struct saved_row {
  const char *name, *workload, *kernel, *hash;
  int threads;
  double time; /* nanoseconds */
  series samples;
} saved_row;

typedef struct saved_run {
  json_t *json;
  const char *path, *cpu_model;
  bool emulated;
  saved_row *rows;
  int row_count;
} saved_run;

/* Exits with a message that names the file if it is not a result. */
saved_run saved_run_load(const char *path);
void saved_run_free(saved_run *run);

/* `tarn-bench compare`: returns the exit code. */
int compare_main(int argc, char **argv);

#endif
