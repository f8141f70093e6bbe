#include <math.h>

#include "reports/reports.h"

bool starts_suite(const bench_run *run, const bench_group *group) {
  return group == run->groups || group[-1].suite != group->suite;
}

static double distance_from_typical(bench_size size) {
  return fabs(size.height ? log((double)size.width * size.height / (1920 * 1080))
                          : log(size.width / 65536.0));
}

const bench_group *headline_group(const bench_run *run, const bench_group *first) {
  const bench_group *best = first;
  FOR_EACH_GROUP(group, run) {
    if (same_variant(group, first) &&
        distance_from_typical(group->workload.size) < distance_from_typical(best->workload.size))
      best = group;
  }
  return best;
}

const bench_row *fastest_row(const bench_group *group, int threads, const bench_row *except) {
  const bench_row *best = nullptr;
  FOR_EACH_ROW(row, group) {
    if (row == except || (threads && row->threads != threads)) continue;
    if (!best || row->speedup.median > best->speedup.median) best = row;
  }
  return best;
}

static estimate lead_over(const bench_row *row, const bench_row *other) {
  return estimate_ratio(&other->samples, &row->samples);
}

static void add_clause(char *sentence, phrase clause) {
  append_text(sentence, LINE_SIZE, "", clause.text);
}

static void add_comparisons(char *sentence, const bench_group *group, const bench_row *best,
                            const bench_row *second) {
  if (group->rows + group->reference != best && group->rows + group->reference != second)
    add_clause(sentence, phrase_of(", %sx scalar", phrase_number(best->speedup.median).text));
  FOR_EACH_ROW(row, group) {
    if (row->classic && row != best && row != second)
      add_clause(sentence, phrase_of(", %sx classic", phrase_number(lead_over(best, row).median).text));
  }
  if (row_limit_share(best) > 0)
    add_clause(sentence,
               phrase_of(", %.0f%% of the %s limit", 100 * row_limit_share(best), best->limit.bound));
}

static void judge_group(const bench_group *group, line_list *verdict) {
  int threads = group->rows[group->hidden].threads;
  const bench_row *best = fastest_row(group, threads, nullptr), *second = fastest_row(group, threads, best);
  char sentence[LINE_SIZE] = "";
  if (!second)
    add_clause(sentence, phrase_of("%s does %s", best->label, table_cell(best, COLUMN_RATE).text));
  else if (ratio_is_a_win(lead_over(best, second)))
    add_clause(sentence, phrase_of("%s wins at %sx %s", best->label,
                                   phrase_number(lead_over(best, second).median).text, second->label));
  else
    add_clause(sentence, phrase_of("no winner between %s and %s", best->label, second->label));
  add_comparisons(sentence, group, best, second);

  const bench_row *overall = fastest_row(group, 0, nullptr);
  if (overall->threads > threads && ratio_is_a_win(lead_over(overall, best)))
    add_clause(sentence, phrase_of("; %d threads give %sx", overall->threads,
                                   phrase_number(lead_over(overall, best).median).text));
  lines_add(verdict, "%s: %s.", phrase_workload(group).text, sentence);
}

static void judge_largest(const largest_pond *pond, line_list *verdict) {
  if (pond->size.width == 0) return;
  lines_add(
      verdict,
      "Largest pond at 60 ticks a second: %d x %d (%s, %d thread%s; a tick takes %.1f ms, and %.1f ms at the "
      "99th percentile; bound by %s).",
      pond->size.width, pond->size.height, tarn_kernel_name(pond->kernel), pond->threads,
      pond->threads == 1 ? "" : "s", pond->tick_ms_median, pond->tick_ms_p99, pond->bound);
}

void give_verdict(const bench_run *run, line_list *verdict) {
  verdict->count = 0;
  if (run->machine.emulated)
    lines_add(verdict, "This ran under an emulator: the results are checked, but the times are not a CPU's.");
  int rows = 0, checked = 0, noisy = 0;
  FOR_EACH_GROUP(group, run) {
    if (group->checked && starts_suite(run, group)) judge_group(headline_group(run, group), verdict);
    FOR_EACH_ROW(row, group) {
      rows++;
      checked += group->checked;
      noisy += row->noisy;
    }
  }
  judge_largest(&run->largest, verdict);
  if (checked)
    lines_add(verdict, "Rows checked against scalar: %d, all right. Noisy rows: %d of %d.", checked, noisy,
              rows);
}
