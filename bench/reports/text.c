/* The terminal's table, Markdown and CSV. No name or label holds a comma, a quote or a bar. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "reports/reports.h"

/* 0 for a column that is left out. */
static int column_width(const bench_run *run, table_column column) {
  const char *heading = column_heading(run, column);
  if (!heading) return 0;
  size_t width = strlen(heading);
  FOR_EACH_GROUP(group, run) {
    FOR_EACH_ROW(row, group) {
      size_t length = strlen(table_cell(row, column).text);
      if (length > width) width = length;
    }
  }
  return (int)width;
}

/* Prints the headings if `row` is nullptr. */
static void write_padded_row(FILE *out, const bench_run *run, const bench_row *row, const int *widths) {
  int pending = 0;
  for (table_column i = 0; i < COLUMN_COUNT; i++) {
    if (!widths[i]) continue;
    phrase cell = row ? table_cell(row, i) : phrase_of("%s", column_heading(run, i));
    int padding = widths[i] - (int)strlen(cell.text);
    if (column_is_numeric(i)) pending += padding;
    if (cell.text[0]) {
      fprintf(out, "%*s%s", pending, "", cell.text);
      pending = 0;
    }
    pending += 2 + (column_is_numeric(i) ? 0 : padding);
  }
  fputc('\n', out);
}

static void write_lines(FILE *out, const line_list *lines, const char *prefix) {
  if (lines->count) fputc('\n', out);
  for (int i = 0; i < lines->count; i++) fprintf(out, "%s%s\n", prefix, lines->items[i]);
}

void write_terminal(FILE *out, const bench_run *run) {
  fact_list facts;
  describe_machine(run, &facts);
  for (int i = 0; i < facts.count; i++)
    fprintf(out, "%-14s %s\n", facts.items[i].label.text, facts.items[i].text);

  int widths[COLUMN_COUNT];
  for (table_column i = 0; i < COLUMN_COUNT; i++) widths[i] = column_width(run, i);
  FOR_EACH_GROUP(group, run) {
    fputc('\n', out);
    if (starts_suite(run, group)) write_padded_row(out, run, nullptr, widths);
    FOR_EACH_ROW(row, group) write_padded_row(out, run, row, widths);
  }

  line_list verdict;
  give_verdict(run, &verdict);
  write_lines(out, &run->notes, "");
  write_lines(out, &verdict, "");
}

static void write_markdown_heading(FILE *out, const bench_run *run, const char *suite) {
  fprintf(out, "\n## %s\n\n|", suite);
  for (table_column i = 0; i < COLUMN_COUNT; i++)
    if (column_heading(run, i)) fprintf(out, " %s |", column_heading(run, i));
  fputs("\n|", out);
  for (table_column i = 0; i < COLUMN_COUNT; i++)
    if (column_heading(run, i)) fputs(column_is_numeric(i) ? " ---: |" : " --- |", out);
  fputc('\n', out);
}

static void write_markdown_row(FILE *out, const bench_run *run, const bench_row *row) {
  for (table_column i = 0; i < COLUMN_COUNT; i++)
    if (column_heading(run, i)) fprintf(out, "| %s ", table_cell(row, i).text);
  fputs("|\n", out);
}

void write_markdown(FILE *out, const bench_run *run) {
  line_list verdict;
  give_verdict(run, &verdict);
  fputs("# Tarn benchmark\n", out);
  write_lines(out, &verdict, "- ");

  fact_list facts;
  describe_machine(run, &facts);
  fputs("\n## Machine\n\n", out);
  for (int i = 0; i < facts.count; i++)
    fprintf(out, "- %s: `%s`\n", facts.items[i].label.text, facts.items[i].text);
  FOR_EACH_GROUP(group, run) {
    if (starts_suite(run, group)) write_markdown_heading(out, run, group->suite);
    FOR_EACH_ROW(row, group) write_markdown_row(out, run, row);
  }
  if (run->notes.count) fputs("\n## Notes\n", out);
  write_lines(out, &run->notes, "- ");
}

/* A number that is not known is an empty field. */
static void write_csv_row(FILE *out, const bench_group *group, const bench_row *row) {
  fprintf(out, "%s,%s,%s,%s,%s,%d,%" PRIu64 ",%d,%s", row->name, group->suite, row->label,
          group->workload.variant, group->size_label, row->threads, row->iterations, row->samples.count,
          row->unit);
  const double numbers[] = {row->time.median,
                            row->time.low,
                            row->time.high,
                            row->cpu_time,
                            row_rate(row),
                            row->speedup.median,
                            row->speedup.low,
                            row->speedup.high,
                            row_limit_share(row),
                            row_count_per_item(row, COUNTER_CYCLES),
                            row_count_per_item(row, COUNTER_INSTRUCTIONS),
                            row_count_per_item(row, COUNTER_CACHE_MISSES)};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    fputc(',', out);
    if (isfinite(numbers[i]) && numbers[i] > 0) fprintf(out, "%.6g", numbers[i]);
  }
  fprintf(out, ",%s,%s,", row->limit.bound, row->noisy ? "true" : "false");
  if (group->checked) fprintf(out, "0x%016" PRIx64, group->hash);
  fputc('\n', out);
}

void write_csv(FILE *out, const bench_run *run) {
  fputs("name,suite,kernel,variant,size,threads,iterations,samples,unit,real_time_ns,real_time_low_ns,"
        "real_time_high_ns,cpu_time_ns,items_per_second,speedup,speedup_low,speedup_high,limit_share,"
        "cycles_per_item,instructions_per_item,cache_misses_per_item,limit,noisy,hash\n",
        out);
  FOR_EACH_GROUP(group, run) {
    FOR_EACH_ROW(row, group) write_csv_row(out, group, row);
  }
}
