/* What a load test found. */
#ifndef TARN_CLI_REPORT_H
#define TARN_CLI_REPORT_H

#include <jansson.h>

#include "crowd.h"

typedef struct load_times {
  double started, measuring, ended; /* on monotonic_seconds() */
  double cpu_seconds;               /* that this process used while it measured */
} load_times;

json_t *load_report(const crowd *viewers, const load_times *times);
/* Prints the same as a table, and takes over `report`. */
void print_load_table(json_t *report);

#endif
