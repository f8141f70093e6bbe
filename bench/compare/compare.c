/* tarn-bench compare: how run B stands to run A. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compare/saved_run.h"
#include "reports/reports.h"

enum { NAME_WIDTH = 56 };

static constexpr double significant_chance = 0.05;
static constexpr double smallest_change = 1.02;

typedef struct comparison {
  saved_run a, b;
  const char *kernel_a, *kernel_b; /* nullptr to pair rows by name */
  double allowed_percent;
  int pairs, faster, slower, regressions;
  double log_ratios;
} comparison;

static bool is_same(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

/* A row whose time lies outside its own samples was changed by something else: they say nothing of it. */
static bool has_evidence(const saved_row *row) {
  if (row->samples.count < FEWEST_SAMPLES) return false;
  estimate sampled = estimate_median(&row->samples);
  return row->time >= sampled.low / smallest_change && row->time <= sampled.high * smallest_change;
}

/* Without samples there is no test, and the ratio is taken at its word. */
static void compare_pair(comparison *all, const char *name, const saved_row *a, const saved_row *b) {
  double speed = a->time / b->time;
  bool tested = has_evidence(a) && has_evidence(b);
  double chance = tested ? chance_of_shift(&a->samples, &b->samples) : 0;
  bool changed = chance < significant_chance && fmax(speed, 1 / speed) > smallest_change;
  bool regression = chance < significant_chance && b->time > a->time * (1 + all->allowed_percent / 100);
  if (all->pairs++ == 0) printf("\n%-*s %9s %9s %8s %7s\n", NAME_WIDTH, "Row", "A", "B", "B speed", "p");
  all->faster += changed && speed > 1;
  all->slower += changed && speed < 1;
  all->regressions += regression;
  all->log_ratios += log(speed);
  const char *verdict = !changed ? "no significant change" : speed > 1 ? "faster" : "slower";
  phrase p = !tested ? phrase_of("-") : chance < 0.001 ? phrase_of("<0.001") : phrase_of("%.3f", chance);
  printf("%-*s %9s %9s %7sx %7s  %s\n", NAME_WIDTH, name, phrase_time(a->time).text,
         phrase_time(b->time).text, phrase_number(speed).text, p.text, regression ? "REGRESSION" : verdict);
}

static bool same_setting(const saved_row *a, const saved_row *b) {
  return *a->workload && is_same(a->workload, b->workload) && a->threads == b->threads;
}

static const saved_row *row_named(const saved_run *run, const char *name) {
  for (int i = 0; i < run->row_count; i++)
    if (is_same(run->rows[i].name, name)) return &run->rows[i];
  return nullptr;
}

/* The run's row for the same work on as many threads: on that kernel, or with nullptr its fastest. */
static const saved_row *counterpart(const saved_run *run, const saved_row *like, const char *kernel) {
  const saved_row *best = nullptr;
  for (const saved_row *row = run->rows; row < run->rows + run->row_count; row++)
    if (same_setting(row, like) && (!kernel || is_same(row->kernel, kernel)) &&
        (!best || row->time < best->time))
      best = row;
  return best;
}

static void compare_across_kernels(comparison *all, const saved_row *a, const saved_row *b) {
  compare_pair(all, phrase_of("%s/threads:%d %s > %s", a->workload, a->threads, a->kernel, b->kernel).text, a,
               b);
}

/* Where one machine's best kernel is one that the other lacks, the two best meet. */
static void compare_row(comparison *all, const saved_row *a) {
  if (all->kernel_a) {
    const saved_row *b = counterpart(&all->b, a, all->kernel_b);
    if (b && is_same(a->kernel, all->kernel_a)) compare_across_kernels(all, a, b);
    return;
  }
  const saved_row *namesake = row_named(&all->b, a->name), *best = counterpart(&all->b, a, nullptr);
  if (namesake) compare_pair(all, a->name, a, namesake);
  if (best && counterpart(&all->a, a, nullptr) == a && !(namesake && row_named(&all->a, best->name)))
    compare_across_kernels(all, a, best);
}

static int count_unmatched(const saved_run *run, const saved_run *other) {
  int count = 0;
  for (int i = 0; i < run->row_count; i++) count += !row_named(other, run->rows[i].name);
  return count;
}

static void check_hashes(const comparison *all) {
  int differing = 0, agreeing = 0;
  const char *last_warned = "";
  for (const saved_row *a = all->a.rows; a < all->a.rows + all->a.row_count; a++) {
    const saved_row *b = row_named(&all->b, a->name);
    if (!b) b = counterpart(&all->b, a, nullptr);
    if (!b || !*a->hash || !*b->hash) continue;
    *(is_same(a->hash, b->hash) ? &agreeing : &differing) += 1;
    if (is_same(a->hash, b->hash) || is_same(a->workload, last_warned)) continue;
    last_warned = a->workload;
    fprintf(stderr, "warning: %s: the hashes differ (%s and %s), so the runs did not do the same work\n",
            a->workload, a->hash, b->hash);
  }
  if (agreeing && !differing) puts("The hashes agree: both runs did the same work.");
}

static void introduce(const char *letter, const saved_run *run) {
  printf("%s: %s  %s\n", letter, run->path, run->cpu_model);
  if (run->emulated)
    fprintf(stderr, "warning: %s ran under an emulator, so its times are not a CPU's\n", run->path);
}

static void summarise(const comparison *all) {
  printf("\nB runs at %sx the speed of A (geometric mean of %d pairs): %d faster, %d slower.\n",
         phrase_number(exp(all->log_ratios / all->pairs)).text, all->pairs, all->faster, all->slower);
  int only_a = count_unmatched(&all->a, &all->b), only_b = count_unmatched(&all->b, &all->a);
  if (only_a || only_b) printf("Row names only in A: %d; only in B: %d.\n", only_a, only_b);
  fflush(stdout);
  check_hashes(all);
  if (all->regressions)
    fprintf(stderr, "regression: %d of the pairs took over %g%% longer in B\n", all->regressions,
            all->allowed_percent);
}

int compare_main(int argc, char **argv) {
  comparison all = {.allowed_percent = INFINITY};
  const char *kernels = nullptr;
  const option_spec options[] = {
      {"max-regression", "PERCENT", "Exit with 1 if a row takes significantly longer in B, by more than this",
       .number = &all.allowed_percent, .least = 0, .most = 1e6},
      {"kernels", "A:B", "Pair one kernel of A with one of B, such as sse2:neon", .text = &kernels},
      {}};
  program_spec program = {"tarn-bench compare",
                          "A.json B.json",
                          "Compares two runs that were saved with --json, from one machine or two.",
                          options,
                          2,
                          2};
  operand_list files = options_parse(&program, argc, argv);
  phrase pair = phrase_of("%s", kernels ? kernels : "");
  if (kernels) {
    char *rest = pair.text;
    all.kernel_a = strsep(&rest, ":");
    all.kernel_b = rest;
    if (!rest) exit_wrong_call("--kernels takes two names, such as sse2:neon, not '%s'", kernels);
  }

  all.a = saved_run_load(files.items[0]);
  all.b = saved_run_load(files.items[1]);
  introduce("A", &all.a);
  introduce("B", &all.b);
  for (int i = 0; i < all.a.row_count; i++) compare_row(&all, &all.a.rows[i]);
  if (all.pairs)
    summarise(&all);
  else
    fprintf(stderr, "%s: the two runs have no rows to pair\n", program.name);
  saved_run_free(&all.a);
  saved_run_free(&all.b);
  return all.regressions || !all.pairs ? EXIT_FAILURE : EXIT_SUCCESS;
}
