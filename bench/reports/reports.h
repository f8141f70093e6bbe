/* The reports of a finished run, and the wording that they share. */
#ifndef TARN_BENCH_REPORTS_H
#define TARN_BENCH_REPORTS_H

#include <stdio.h>

#include "harness/run.h"

enum { RESULT_FORMAT_VERSION = 1, MOST_FACTS = 32 };

void write_terminal(FILE *out, const bench_run *run);
void write_markdown(FILE *out, const bench_run *run);
void write_csv(FILE *out, const bench_run *run);
void write_json(FILE *out, const bench_run *run);
void write_html(FILE *out, const bench_run *run);
/* The <figure>s of the page. */
void write_charts(FILE *out, const bench_run *run);

/* Repeats the statement that follows for each row of a group that reports show. */
#define FOR_EACH_ROW(row, group)                                                                             \
  for (const bench_row *(row) = (group)->rows + (group)->hidden; (row) < (group)->rows + (group)->row_count; \
       (row)++)
#define FOR_EACH_GROUP(group, run)                                                                           \
  for (const bench_group *(group) = (run)->groups; (group) < (run)->groups + (run)->group_count; (group)++)

typedef struct phrase {
  char text[ROW_NAME_SIZE];
} phrase;

[[gnu::format(printf, 1, 2)]] phrase phrase_of(const char *format, ...);
/* Three significant digits: "1.25", "12.5 us", "12.5 G". */
phrase phrase_number(double value);
phrase phrase_time(double nanoseconds);
phrase phrase_count(double count);
/* "ripple/moving/1920x1080" */
phrase phrase_workload(const bench_group *group);

double row_rate(const bench_row *row);
/* Each is 0 where it is not known. */
double row_limit_share(const bench_row *row);
double row_count_per_item(const bench_row *row, counter which);

typedef enum table_column {
  COLUMN_NAME,
  COLUMN_TIME,
  COLUMN_SPREAD,
  COLUMN_RATE,
  COLUMN_SPEEDUP,
  COLUMN_LIMIT,
  COLUMN_COUNTERS,
  COLUMN_REMARKS,
  COLUMN_COUNT
} table_column;

/* The table that people read. A column that is empty throughout has no heading. */
const char *column_heading(const bench_run *run, table_column column);
bool column_is_numeric(table_column column);
phrase table_cell(const bench_row *row, table_column column);

typedef struct fact_list {
  struct {
    phrase label;
    char text[LINE_SIZE];
  } items[MOST_FACTS];
  int count;
} fact_list;

/* The machine, the build and the limits. */
void describe_machine(const bench_run *run, fact_list *facts);
/* A few sentences that answer what people came for. */
void give_verdict(const bench_run *run, line_list *verdict);

/* The group that stands for the suite of `first`, which is the suite's first group. */
const bench_group *headline_group(const bench_run *run, const bench_group *first);
bool starts_suite(const bench_run *run, const bench_group *group);
/* The fastest row but `except` on that many threads, or with 0 on any; nullptr if there is none. */
const bench_row *fastest_row(const bench_group *group, int threads, const bench_row *except);

#endif
