/* Shares the run's time among the groups. Each is visited in several passes, with new memory each
 * time, so neither a bad second nor an unlucky placement decides its result. */
#include <math.h>

#include "harness/trial.h"

/* Setting up a tiny workload is mostly a fixed cost. */
enum { MOST_SETUP_GROWTH = 16 };

typedef struct schedule {
  int passes, fewest_rounds; /* rounds in each pass */
  double seconds;            /* for all groups */
  double longest_visit;      /* so that a narrow run ends sooner */
  double patience;           /* usual sizes are left out to keep the least time below this */
} schedule;

static const schedule usual = {4, 2, 42, 0.75, 40}, quick = {1, FEWEST_SAMPLES, 4, 0.5, 5};

static double now(const bench_run *run) {
  return run->clock(CLOCK_MONOTONIC);
}

static schedule choose_schedule(const bench_settings *settings) {
  schedule chosen = settings->quick ? quick : usual;
  if (settings->seconds > 0) {
    chosen.patience = fmax(chosen.patience, settings->seconds);
    chosen.seconds = chosen.longest_visit = settings->seconds;
  }
  return chosen;
}

static double shortest_visit(const bench_group *group, const schedule *plan) {
  return group->setup_seconds + plan->fewest_rounds * group->round_seconds;
}

/* The least that a group takes in the whole run, once it has had its first visit. */
static double shortest_total(const bench_group *group, const schedule *plan) {
  return group->round_seconds + plan->passes * shortest_visit(group, plan);
}

/* Judged from the size before it, which keeps the run short on a slow board. */
static bool would_take_too_long(const bench_run *run, int index, const schedule *plan) {
  if (index == 0 || run->settings.sizes.count) return false;
  const bench_group *group = &run->groups[index], *smaller = group - 1;
  if (!same_variant(smaller, group)) return false;
  double growth = group->workload.items / smaller->workload.items, round = 0;
  /* Short iterations are repeated to fill a sample, so a round's own time would overstate it. */
  for (int i = 0; i < smaller->row_count; i++) round += estimate_median(&smaller->rows[i].samples).low / 1e9;
  bench_group predicted = {.round_seconds = round * growth,
                           .setup_seconds = smaller->setup_seconds * fmin(growth, MOST_SETUP_GROWTH)};
  double needed = shortest_total(&predicted, plan), committed = 0;
  for (int i = 0; i < index; i++) committed += shortest_total(&run->groups[i], plan);
  return needed > fmax(plan->patience / 10, fmin(plan->patience / 2, plan->patience - committed));
}

static void check_and_calibrate(group_trial *trial) {
  const bench_row *wrong = trial_check(trial);
  if (wrong) {
    end_progress();
    exit_failure("wrong result: %s does not agree with scalar", wrong->name);
  }
  trial_calibrate(trial);
}

static void visit(bench_run *run, bench_group *group, int fewest_rounds, double spare_seconds) {
  double opened = now(run);
  group_trial trial = trial_open(run, group);
  group->setup_seconds = now(run) - opened;
  if (!group->checked) check_and_calibrate(&trial);

  double start = now(run);
  int rounds = 0;
  for (; rounds < fewest_rounds; rounds++) trial_round(&trial);
  group->round_seconds = (now(run) - start) / rounds;
  double end = now(run) + spare_seconds;
  while (now(run) + group->round_seconds < end) trial_round(&trial);
  trial_close(&trial);
}

/* What is left of the pass, less what the groups to come must have, in equal parts. */
static double spare_seconds(const bench_run *run, int index, const schedule *plan, double pass_end) {
  double spare = pass_end - now(run);
  for (int i = index; i < run->group_count; i++) spare -= shortest_visit(&run->groups[i], plan);
  return fmin(spare / (run->group_count - index), plan->longest_visit);
}

void measure_workloads(bench_run *run) {
  schedule plan = choose_schedule(&run->settings);
  double end = now(run) + plan.seconds;
  for (int pass = 0; pass < plan.passes; pass++) {
    if (now(run) > end && pass * plan.fewest_rounds >= FEWEST_SAMPLES) break;
    /* The first pass also checks and calibrates, at a cost that is not yet known. */
    double share = (pass == 0 && plan.passes > 1 ? 0.5 : 1) / (plan.passes - pass);
    double pass_end = now(run) + (end - now(run)) * share;
    for (int i = 0; i < run->group_count; i++) {
      bench_group *group = &run->groups[i];
      show_progress((pass + (double)i / run->group_count) / plan.passes, "%s/%s/%s", group->suite,
                    group->workload.variant, group->size_label);
      if (pass == 0 && would_take_too_long(run, i, &plan)) {
        bench_note(run, "Left out: %s/%s/%s would take too long here; ask for it with --size.", group->suite,
                   group->workload.variant, group->size_label);
        run_remove_group(run, i--);
        continue;
      }
      visit(run, group, plan.fewest_rounds, spare_seconds(run, i, &plan, pass_end));
    }
  }
  for (int i = 0; i < run->group_count; i++) summarise_group(&run->groups[i]);
}
