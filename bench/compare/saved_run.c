#include "compare/saved_run.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <tarn/scene.h>

#include "reports/reports.h"

enum { LARGEST_FILE = 256 << 20, MOST_ROWS = 20000, MOST_SAMPLES_KEPT = 2000 };

/* Text from a file goes to a terminal, so none with a control character is taken. */
static const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  for (const char *letter = text; letter && *letter; letter++)
    if (iscntrl((unsigned char)*letter)) return "";
  return text ? text : "";
}

static saved_row read_row(const char *path, size_t index, const json_t *json) {
  saved_row row = {.name = text_at(json, "name"),
                   .workload = text_at(json, "workload"),
                   .kernel = text_at(json, "kernel"),
                   .hash = text_at(json, "hash"),
                   .threads = (int)json_integer_value(json_object_get(json, "threads")),
                   .time = json_number_value(json_object_get(json, "real_time"))};
  if (!*row.name || row.time <= 0 || strcmp(text_at(json, "time_unit"), "ns") != 0)
    exit_failure("%s: benchmarks[%zu] needs a name, a real_time above 0, and the time_unit \"ns\"", path,
                 index);
  const json_t *samples = json_object_get(json, "samples");
  size_t count = json_array_size(samples);
  for (size_t i = 0; i < count; i += count / MOST_SAMPLES_KEPT + 1)
    series_add(&row.samples, json_number_value(json_array_get(samples, i)));
  return row;
}

static json_t *read_json(const char *path) {
  tarn_buffer contents = {};
  tarn_problem problem;
  if (!tarn_file_read(path, LARGEST_FILE, &contents, &problem)) exit_failure("%s", problem.text);
  json_t *json = tarn_json_parse(tarn_buffer_bytes(&contents), &problem);
  tarn_buffer_free(&contents);
  if (!json) exit_failure("%s: %s", path, problem.text);
  return json;
}

saved_run saved_run_load(const char *path) {
  json_t *json = read_json(path);
  const json_t *context = json_object_get(json, "context"), *rows = json_object_get(json, "benchmarks");
  if (json_integer_value(json_object_get(context, "tarn_format")) > RESULT_FORMAT_VERSION)
    exit_failure("%s: %s", path, tarn_status_message(TARN_ERROR_VERSION));
  if (!json_is_array(rows))
    exit_failure("%s is not from tarn-bench --json: it has no \"benchmarks\" list", path);
  if (json_array_size(rows) > MOST_ROWS) exit_failure("%s has more than %d rows", path, MOST_ROWS);
  saved_run run = {.json = json,
                   .path = path,
                   .cpu_model = text_at(context, "cpu_model"),
                   .emulated = json_is_true(json_object_get(context, "emulated")),
                   .rows = bench_allocate(json_array_size(rows) + 1, sizeof(saved_row)),
                   .row_count = (int)json_array_size(rows)};
  for (int i = 0; i < run.row_count; i++) run.rows[i] = read_row(path, i, json_array_get(rows, i));
  return run;
}

void saved_run_free(saved_run *run) {
  for (int i = 0; i < run->row_count; i++) series_free(&run->rows[i].samples);
  free(run->rows);
  json_decref(run->json);
}
