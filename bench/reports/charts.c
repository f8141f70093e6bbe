/* Which rows each chart shows. */
#include <string.h>

#include "reports/plot.h"

static const char grey[] = "#8a949c";
/* Told apart with any kind of colour vision. */
static const char *const colours[] = {"#cc79a7", "#e69f00", "#009e73", "#0072b2", "#d55e00", "#56b4e9"};

static plot_line *line_named(plot_data *plot, const char *name, const char *colour) {
  for (int i = 0; i < plot->line_count; i++)
    if (strcmp(plot->lines[i].name, name) == 0) return &plot->lines[i];
  if (plot->line_count < MOST_PLOT_LINES) plot->line_count++;
  plot->lines[plot->line_count - 1] = (plot_line){.name = name, .colour = colour};
  return &plot->lines[plot->line_count - 1];
}

static plot_line *line_of_kernel(plot_data *plot, const bench_row *row) {
  return line_named(plot, row->label, row->classic ? grey : colours[row->kernel - TARN_KERNEL_SCALAR]);
}

static int fewest_threads(const bench_group *group) {
  return group->rows[group->hidden].threads;
}

static phrase phrase_threads(int threads) {
  return phrase_of("%d thread%s", threads, threads == 1 ? "" : "s");
}

static void chart_kernels(FILE *out, const bench_run *run, const bench_group *first) {
  const bench_group *group = headline_group(run, first);
  plot_data plot = {
      .title = phrase_workload(group), .subtitle = phrase_threads(fewest_threads(group)), .point_count = 1};
  FOR_EACH_ROW(row, group) {
    if (row->threads == fewest_threads(group)) line_of_kernel(&plot, row)->values[0] = row->speedup;
  }
  write_bar_chart(out, &plot);
}

static void chart_sizes(FILE *out, const bench_run *run, const bench_group *first) {
  int threads = fewest_threads(first);
  plot_data plot = {.title = phrase_of("%s/%s", first->suite, first->workload.variant),
                    .subtitle =
                        phrase_of("%s a second, %s", first->workload.unit, phrase_threads(threads).text)};
  FOR_EACH_GROUP(group, run) {
    if (!same_variant(group, first)) continue;
    int point = plot.point_count++;
    plot.labels[point] = phrase_of("%s", group->size_label);
    FOR_EACH_ROW(row, group) {
      if (row->threads != threads || row->time.low <= 0) continue;
      line_of_kernel(&plot, row)->values[point] =
          (estimate){row_rate(row), row->items * 1e9 / row->time.high, row->items * 1e9 / row->time.low};
    }
    const bench_row *best = fastest_row(group, threads, nullptr);
    if (!best || best->limit.cells_per_second == 0) continue;
    plot_line *limit = line_named(&plot, "limit", grey);
    limit->dashed = true;
    limit->values[point].median = best->limit.cells_per_second;
  }
  write_line_chart(out, &plot);
}

static int point_labelled(plot_data *plot, phrase label) {
  for (int i = 0; i < plot->point_count; i++)
    if (strcmp(plot->labels[i].text, label.text) == 0) return i;
  if (plot->point_count < MOST_PLOT_POINTS) plot->point_count++;
  plot->labels[plot->point_count - 1] = label;
  return plot->point_count - 1;
}

/* The widest kernel on the most threads, at the variant's last size. */
static const bench_row *last_row(const bench_run *run, const bench_group *first) {
  const bench_group *last = first;
  FOR_EACH_GROUP(group, run) last = same_variant(group, first) ? group : last;
  return &last->rows[last->row_count - 1];
}

static void chart_threads(FILE *out, const bench_run *run, const bench_group *first) {
  const bench_row *widest = last_row(run, first);
  plot_data plot = {
      .title = phrase_of("%s/%s", first->suite, first->workload.variant),
      .subtitle = phrase_of("%s, speed over %s", widest->label, phrase_threads(fewest_threads(first)).text)};
  FOR_EACH_GROUP(group, run) {
    if (!same_variant(group, first) || !group->workload.threaded) continue;
    plot_line *line =
        line_named(&plot, group->size_label, colours[plot.line_count % (sizeof colours / sizeof *colours)]);
    const bench_row *base = nullptr;
    FOR_EACH_ROW(row, group) {
      if (strcmp(row->label, widest->label) != 0) continue;
      if (!base) base = row;
      line->values[point_labelled(&plot, phrase_threads(row->threads))] =
          estimate_ratio(&base->samples, &row->samples);
    }
  }
  write_line_chart(out, &plot);
}

static bool starts_variant(const bench_run *run, const bench_group *group) {
  return group == run->groups || !same_variant(group - 1, group);
}

static bool starts_size_sweep(const bench_run *run, const bench_group *group) {
  return starts_variant(run, group) && group + 1 < run->groups + run->group_count &&
         same_variant(group, group + 1);
}

static bool starts_thread_sweep(const bench_run *run, const bench_group *group) {
  return starts_variant(run, group) && last_row(run, group)->threads != fewest_threads(group);
}

static void write_section(FILE *out, const bench_run *run, const char *heading,
                          bool (*has_chart)(const bench_run *, const bench_group *),
                          void (*chart)(FILE *, const bench_run *, const bench_group *)) {
  bool begun = false;
  FOR_EACH_GROUP(group, run) {
    if (!group->checked || !has_chart(run, group)) continue;
    if (!begun) fprintf(out, "<h2>%s</h2>\n<div class=charts>\n", heading);
    begun = true;
    chart(out, run, group);
  }
  if (begun) fputs("</div>\n", out);
}

void write_charts(FILE *out, const bench_run *run) {
  write_section(out, run, "Kernels: speed over scalar", starts_suite, chart_kernels);
  write_section(out, run, "Throughput by size", starts_size_sweep, chart_sizes);
  write_section(out, run, "Thread scaling", starts_thread_sweep, chart_threads);
}
