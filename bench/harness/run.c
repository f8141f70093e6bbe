#include "harness/run.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static constexpr double noisy_spread = 0.05;

[[gnu::format(printf, 2, 0)]] static void add_line(line_list *lines, const char *format, va_list values);
static void add_line(line_list *lines, const char *format, va_list values) {
  if (lines->count < MOST_LINES) vsnprintf(lines->items[lines->count++], LINE_SIZE, format, values);
}

void lines_add(line_list *lines, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_line(lines, format, values);
  va_end(values);
}

void bench_note(bench_run *run, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_line(&run->notes, format, values);
  va_end(values);
}

static void *one_longer(void *array, int count, size_t size) {
  void *longer = reallocarray(array, count + 1, size);
  if (!longer) exit_failure("out of memory");
  return longer;
}

static void label_size(bench_size size, char label[BENCH_LABEL_SIZE]) {
  int length = snprintf(label, BENCH_LABEL_SIZE, "%d", size.width);
  if (size.height) snprintf(label + length, BENCH_LABEL_SIZE - length, "x%d", size.height);
}

static void name_row(char name[ROW_NAME_SIZE], const char *suite, const bench_measured *parts) {
  char size[BENCH_LABEL_SIZE];
  label_size(parts->size, size);
  snprintf(name, ROW_NAME_SIZE, "%s/%s/%s/%s/threads:%d", suite, parts->kernel, parts->variant, size,
           parts->threads);
}

bench_group *run_add_group(bench_run *run, const bench_workload *workload) {
  run->groups = one_longer(run->groups, run->group_count, sizeof *run->groups);
  bench_group *group = &run->groups[run->group_count++];
  *group = (bench_group){.suite = run->suite->name, .workload = *workload, .reference = -1};
  label_size(workload->size, group->size_label);
  return group;
}

bench_row *group_add_row(bench_group *group, const char *label, int threads) {
  const bench_workload *workload = &group->workload;
  group->rows = one_longer(group->rows, group->row_count, sizeof *group->rows);
  bench_row *row = &group->rows[group->row_count++];
  *row = (bench_row){.threads = threads, .unit = workload->unit, .items = workload->items, .iterations = 1};
  snprintf(row->label, sizeof row->label, "%s", label);
  name_row(row->name, group->suite,
           &(bench_measured){
               .kernel = label, .variant = workload->variant, .size = workload->size, .threads = threads});
  return row;
}

void run_remove_group(bench_run *run, int index) {
  bench_group *group = &run->groups[index];
  for (int i = 0; i < group->row_count; i++) series_free(&group->rows[i].samples);
  free(group->rows);
  memmove(group, group + 1, (--run->group_count - index) * sizeof *group);
}

bool same_variant(const bench_group *a, const bench_group *b) {
  return a->suite == b->suite && strcmp(a->workload.variant, b->workload.variant) == 0;
}

bool run_selects(const bench_run *run, const char *name) {
  return !run->settings.filter_text || regexec(&run->settings.filter, name, 0, nullptr, 0) == 0;
}

tarn_compute run_compute(bench_run *run, tarn_kernel kernel, int threads) {
  if (threads == 1) return (tarn_compute){.kernel = kernel};
  tarn_pool **pool = run->pools;
  while (*pool && tarn_pool_jobs(*pool).threads != threads) pool++;
  if (!*pool) bench_require(tarn_pool_create(threads, pool));
  return (tarn_compute){kernel, tarn_pool_jobs(*pool)};
}

void run_free(bench_run *run) {
  while (run->group_count) run_remove_group(run, run->group_count - 1);
  free(run->groups);
  for (tarn_pool **pool = run->pools; *pool; pool++) tarn_pool_destroy(*pool);
  counters_close(&run->counters);
  settings_free(&run->settings);
}

void summarise_group(bench_group *group) {
  for (int i = 0; i < group->row_count; i++) {
    bench_row *row = &group->rows[i];
    row->time = estimate_median(&row->samples);
    if (group->reference >= 0)
      row->speedup = estimate_ratio(&group->rows[group->reference].samples, &row->samples);
    row->noisy = row->samples.count < FEWEST_SAMPLES ||
                 fmax(estimate_spread(row->time), estimate_spread(row->speedup)) > noisy_spread;
  }
}

bool bench_is_quick(const bench_run *run) {
  return run->settings.quick;
}

bool bench_wants(bench_run *run, const bench_measured *row) {
  char name[ROW_NAME_SIZE];
  name_row(name, run->suite->name, row);
  if (!run_selects(run, name)) return false;
  if (!run->settings.list) {
    show_progress(-1, "%s", name);
    return true;
  }
  puts(name);
  run->listed++;
  return false;
}

static bench_group *group_for(bench_run *run, const bench_measured *measured) {
  bench_workload workload = {.size = measured->size};
  snprintf(workload.variant, sizeof workload.variant, "%s", measured->variant);
  for (int i = 0; i < run->group_count; i++) {
    bench_group *group = &run->groups[i];
    if (group->suite == run->suite->name && strcmp(group->workload.variant, workload.variant) == 0 &&
        memcmp(&group->workload.size, &workload.size, sizeof workload.size) == 0)
      return group;
  }
  return run_add_group(run, &workload);
}

void bench_record(bench_run *run, const bench_measured *measured) {
  bench_group *group = group_for(run, measured);
  bench_row *row = group_add_row(group, measured->kernel, measured->threads);
  row->unit = measured->unit;
  row->items = measured->items;
  for (int i = 0; i < measured->sample_count; i++)
    if (isfinite(measured->nanoseconds[i])) series_add(&row->samples, measured->nanoseconds[i]);
  row->cpu_time = measured->cpu_nanoseconds;
  memcpy(row->figures, measured->figures, sizeof row->figures);
  summarise_group(group);
}
