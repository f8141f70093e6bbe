/* Google Benchmark's shape, with more keys. docs/benchmarking.md lists them. */
#include <inttypes.h>
#include <math.h>
#include <time.h>

#include <jansson.h>

#include "reports/reports.h"

/* Jansson makes no value of a NaN or an infinity. */
static json_t *finite_or_zero(double value) {
  return json_real(isfinite(value) ? value : 0);
}

static void set_if_known(json_t *object, const char *key, double value) {
  if (value > 0) json_object_set_new(object, key, json_real(value));
}

static json_t *lines_to_json(const line_list *lines) {
  json_t *array = json_array();
  for (int i = 0; i < lines->count; i++) json_array_append_new(array, json_string(lines->items[i]));
  return array;
}

static void add_estimates(json_t *json, const bench_row *row) {
  set_if_known(json, "real_time_low", row->time.low);
  set_if_known(json, "real_time_high", row->time.high);
  set_if_known(json, "speedup", row->speedup.median);
  set_if_known(json, "speedup_low", row->speedup.low);
  set_if_known(json, "speedup_high", row->speedup.high);
  set_if_known(json, "limit_share", row_limit_share(row));
  if (row->limit.bound[0]) json_object_set_new(json, "limit", json_string(row->limit.bound));
  set_if_known(json, "cycles_per_item", row_count_per_item(row, COUNTER_CYCLES));
  set_if_known(json, "instructions_per_item", row_count_per_item(row, COUNTER_INSTRUCTIONS));
  set_if_known(json, "cache_misses_per_item", row_count_per_item(row, COUNTER_CACHE_MISSES));
  for (int i = 0; i < BENCH_FIGURES_MAX && row->figures[i].name; i++)
    json_object_set_new(json, row->figures[i].name, json_real(row->figures[i].value));
}

static json_t *row_to_json(const bench_group *group, const bench_row *row) {
  json_t *json =
      json_pack("{ss ss ss si si sI so so ss so ss ss ss sb}", "name", row->name, "run_name", row->name,
                "run_type", "iteration", "repetitions", 1, "threads", row->threads, "iterations",
                (json_int_t)row->iterations * row->samples.count, "real_time",
                finite_or_zero(row->time.median), "cpu_time", finite_or_zero(row->cpu_time), "time_unit",
                "ns", "items_per_second", finite_or_zero(row_rate(row)), "unit", row->unit, "workload",
                phrase_workload(group).text, "kernel", row->label, "noisy", row->noisy);
  if (group->checked) json_object_set_new(json, "hash", json_sprintf("%016" PRIx64, group->hash));
  add_estimates(json, row);
  json_t *samples = json_array();
  for (int i = 0; i < row->samples.count; i++)
    json_array_append_new(samples, json_real(row->samples.values[i]));
  json_object_set_new(json, "samples", samples);
  return json;
}

static json_t *caches_to_json(const core_kind *core) {
  json_t *caches = json_array();
  for (const cpu_cache *cache = core->caches; cache < core->caches + core->cache_count; cache++)
    json_array_append_new(caches, json_pack("{ss si sI si}", "type", cache->level == 1 ? "Data" : "Unified",
                                            "level", cache->level, "size", (json_int_t)cache->bytes,
                                            "num_sharing", cache->sharing_cpus));
  return caches;
}

static json_t *context_to_json(const bench_run *run) {
  const machine_info *machine = &run->machine;
  char date[32];
  strftime(date, sizeof date, "%FT%T+00:00", gmtime(&(time_t){time(nullptr)}));
  fact_list facts;
  describe_machine(run, &facts);
  json_t *description = json_object();
  for (int i = 0; i < facts.count; i++)
    json_object_set_new(description, facts.items[i].label.text, json_string(facts.items[i].text));
  return json_pack("{ss ss si si ss si so ss ss sb sb so}", "date", date, "executable", "tarn-bench",
                   "json_schema_version", 1, "tarn_format", RESULT_FORMAT_VERSION, "tarn_version",
                   TARN_VERSION, "num_cpus", machine->usable_cpus, "caches",
                   caches_to_json(&machine->kinds[0]), "cpu_model", machine->model, "architecture",
                   machine->architecture, "emulated", machine->emulated, "quick", run->settings.quick,
                   "machine", description);
}

static json_t *limits_to_json(const machine_limits *limits) {
  if (limits->level_count == 0) return nullptr;
  json_t *bandwidth = json_object(), *adds = json_object();
  for (const level_bandwidth *level = limits->levels; level < limits->levels + limits->level_count; level++)
    json_object_set_new(bandwidth, level->name,
                        json_pack("{so so}", "one_thread", finite_or_zero(level->one_thread), "all_threads",
                                  finite_or_zero(level->all_threads)));
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel < TARN_KERNEL_COUNT; kernel++)
    set_if_known(adds, tarn_kernel_name(kernel), limits->adds[kernel]);
  return json_pack("{so so}", "bytes_per_second", bandwidth, "adds_per_second", adds);
}

static json_t *largest_to_json(const largest_pond *pond) {
  if (pond->size.width == 0) return nullptr;
  return json_pack("{si si ss si sf sf ss}", "width", pond->size.width, "height", pond->size.height, "kernel",
                   tarn_kernel_name(pond->kernel), "threads", pond->threads, "tick_ms_median",
                   pond->tick_ms_median, "tick_ms_p99", pond->tick_ms_p99, "bound", pond->bound);
}

void write_json(FILE *out, const bench_run *run) {
  json_t *rows = json_array();
  FOR_EACH_GROUP(group, run) {
    FOR_EACH_ROW(row, group)
    bench_require(json_array_append_new(rows, row_to_json(group, row)) ? TARN_ERROR_MEMORY : TARN_OK);
  }
  line_list verdict;
  give_verdict(run, &verdict);
  json_t *json =
      json_pack("{so so so so* so* so}", "context", context_to_json(run), "verdict", lines_to_json(&verdict),
                "notes", lines_to_json(&run->notes), "limits", limits_to_json(&run->limits), "largest_pond",
                largest_to_json(&run->largest), "benchmarks", rows);
  if (!json) bench_require(TARN_ERROR_MEMORY);
  json_dumpf(json, out, JSON_INDENT(1) | JSON_REAL_PRECISION(7));
  fputc('\n', out);
  json_decref(json);
}
