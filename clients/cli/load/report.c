#include "report.h"

#include <math.h>
#include <stdio.h>

#include "../common.h"

static void put_count(json_t *report, const char *key, uint64_t count) {
  json_object_set_new(report, key, json_integer((json_int_t)count));
}

static void put_figure(json_t *report, const char *key, double figure) {
  json_object_set_new(report, key, json_real(isfinite(figure) ? round(figure * 100) / 100 : 0));
}

static void put_quantiles(json_t *report, const char *name, const histogram *samples) {
  static const struct {
    const char *suffix;
    double share;
  } quantiles[] = {{"p50", 0.5}, {"p99", 0.99}, {"max", 1}};
  for (size_t i = 0; i < sizeof quantiles / sizeof *quantiles; i++) {
    char key[64];
    snprintf(key, sizeof key, "%s_%s", name, quantiles[i].suffix);
    put_figure(report, key, histogram_quantile(samples, quantiles[i].share));
  }
}

static void put_troublemakers(json_t *report, const crowd *viewers, const load_times *times) {
  const int64_t *counts = viewers->plan.counts;
  if (counts[HABIT_LATE]) {
    put_count(report, "late_joined", viewers->census[HABIT_LATE][VIEWER_FOLLOWING]);
    put_figure(report, "late_join_seconds", fmax(viewers->last_late_join - times->measuring, 0));
  }
  if (counts[HABIT_SLOW]) put_count(report, "slow_joined", viewers->census[HABIT_SLOW][VIEWER_FOLLOWING]);
  if (counts[HABIT_FLAPPING]) put_count(report, "flaps", viewers->flaps);
}

json_t *load_report(const crowd *viewers, const load_times *times) {
  const gallery *shared = &viewers->shared;
  const tally *totals = shared->totals;
  double seconds = times->ended - times->measuring;
  double viewer_seconds = seconds * (double)viewers->plan.counts[HABIT_STEADY];
  json_t *report = require_memory(json_object());
  put_count(report, "viewers", viewers->census[HABIT_STEADY][VIEWER_FOLLOWING]);
  put_figure(report, "ticks_per_second", crowd_slowest_rate(viewers, times->ended));
  put_quantiles(report, "lag_ms", &totals->lag);
  put_count(report, "errors", totals->errors);
  put_count(report, "resyncs", shared->resyncs);
  put_count(report, "checksums", totals->checksums);
  put_figure(report, "messages_per_viewer_second", (double)shared->messages / viewer_seconds);
  put_figure(report, "bytes_per_viewer_second", (double)shared->bytes / viewer_seconds);
  put_count(report, "commands", totals->commands);
  if (totals->commands) put_quantiles(report, "command_ms", &totals->command_to_frame);
  put_troublemakers(report, viewers, times);
  put_figure(report, "join_seconds", times->measuring - times->started);
  put_figure(report, "seconds", seconds);
  put_figure(report, "own_cpu_share", times->cpu_seconds / seconds);
  return report;
}

void print_load_table(json_t *report) {
  const char *key;
  json_t *value;
  json_object_foreach(report, key, value) {
    printf("%-28s %10.*f\n", key, json_is_real(value) ? 2 : 0, json_number_value(value));
  }
  json_decref(report);
}
