/* The words and numbers of the table that people read. */
#include <math.h>
#include <stdarg.h>

#include "reports/reports.h"

phrase phrase_of(const char *format, ...) {
  phrase made;
  va_list values;
  va_start(values, format);
  vsnprintf(made.text, sizeof made.text, format, values);
  va_end(values);
  return made;
}

phrase phrase_number(double value) {
  return phrase_of("%.*f", (fabs(value) < 99.95) + (fabs(value) < 9.995), value);
}

static phrase in_thousands(double value, const char *const *units) {
  for (; value >= 999.5 && units[1]; units++) value /= 1000;
  return phrase_of("%s %s", phrase_number(value).text, *units);
}

phrase phrase_time(double nanoseconds) {
  return in_thousands(nanoseconds, (const char *const[]){"ns", "us", "ms", "s", nullptr});
}

phrase phrase_count(double count) {
  return in_thousands(count, (const char *const[]){"", "k", "M", "G", "T", "P", nullptr});
}

phrase phrase_workload(const bench_group *group) {
  return phrase_of("%s/%s/%s", group->suite, group->workload.variant, group->size_label);
}

double row_rate(const bench_row *row) {
  return row->time.median > 0 ? row->items * 1e9 / row->time.median : 0;
}

double row_limit_share(const bench_row *row) {
  return row->limit.cells_per_second > 0 ? row_rate(row) / row->limit.cells_per_second : 0;
}

double row_count_per_item(const bench_row *row, counter which) {
  double items = row->items * (double)row->iterations * row->samples.count;
  return items > 0 ? row->counted.of[which] / items : 0;
}

const char *column_heading(const bench_run *run, table_column column) {
  static const char *const headings[COLUMN_COUNT] = {"Row",         "Time",     "+/-",         "Rate",
                                                     "Over scalar", "Of limit", "Instr/cycle", "Remarks"};
  FOR_EACH_GROUP(group, run) {
    FOR_EACH_ROW(row, group) {
      if (table_cell(row, column).text[0]) return headings[column];
    }
  }
  return nullptr;
}

bool column_is_numeric(table_column column) {
  return column != COLUMN_NAME && column != COLUMN_LIMIT && column != COLUMN_REMARKS;
}

static phrase rate_cell(const bench_row *row) {
  return phrase_of("%s%s%s/s", phrase_count(row_rate(row)).text, row_rate(row) < 999.5 ? "" : " ", row->unit);
}

static phrase speedup_cell(estimate speedup) {
  if (speedup.median == 0) return (phrase){""};
  if (speedup.low == speedup.high) return phrase_of("%sx", phrase_number(speedup.median).text);
  return phrase_of("(%s-%s) %sx", phrase_number(speedup.low).text, phrase_number(speedup.high).text,
                   phrase_number(speedup.median).text);
}

static phrase remarks_cell(const bench_row *row) {
  phrase remarks = phrase_of("%s", row->noisy ? "noisy" : "");
  for (int i = 0; i < BENCH_FIGURES_MAX && row->figures[i].name; i++)
    if (isfinite(row->figures[i].value))
      append_text(remarks.text, sizeof remarks.text, " ",
                  phrase_of("%s=%.5g", row->figures[i].name, row->figures[i].value).text);
  return remarks;
}

phrase table_cell(const bench_row *row, table_column column) {
  double cycles = row->counted.of[COUNTER_CYCLES], instructions = row->counted.of[COUNTER_INSTRUCTIONS];
  switch (column) {
  case COLUMN_NAME:
    return phrase_of("%s", row->name);
  case COLUMN_TIME:
    return phrase_time(row->time.median);
  case COLUMN_SPREAD:
    return phrase_of("%.1f%%", 100 * estimate_spread(row->time));
  case COLUMN_RATE:
    return rate_cell(row);
  case COLUMN_SPEEDUP:
    return speedup_cell(row->speedup);
  case COLUMN_LIMIT:
    if (row_limit_share(row) == 0) return (phrase){""};
    return phrase_of("%3.0f%% %s", 100 * row_limit_share(row), row->limit.bound);
  case COLUMN_COUNTERS:
    return cycles > 0 && instructions > 0 ? phrase_number(instructions / cycles) : (phrase){""};
  default:
    return remarks_cell(row);
  }
}
