/* The harness on a made-up clock, so that every time is known and no test depends on the machine. */
#include <stdlib.h>

#include "check.h"
#include "harness/trial.h"
#include "reports/reports.h"
#include "suites/water.h"

enum { LIFETIME = 7 };

typedef struct conditions {
  double now, stolen;
  bool first_is_preempted;
  double load_from;    /* everything takes three times as long from then on */
  double second_costs; /* what an iteration of the second candidate costs, where the first's costs 1 */
  bool second_is_wrong;
  int made, oldest;
} conditions;

typedef struct worker {
  bool second;
  int age;
} worker;

static conditions world;
static bench_run run;

static double made_up_clock(clockid_t which) {
  return world.now - (which == CLOCK_MONOTONIC ? 0 : world.stolen);
}

static void *create([[maybe_unused]] const bench_candidate *candidate) {
  worker *made = bench_allocate(1, sizeof *made);
  made->second = world.made++ % 2;
  return made;
}

static void work(void *state, uint64_t iterations) {
  worker *one = state;
  double jitter = random_between(97, 103) / 100.0, load = world.now < world.load_from ? 1 : 3;
  world.now += 1e-4 * (double)iterations * (one->second ? world.second_costs : 1) * jitter * load;
  if (world.first_is_preempted && !one->second) {
    world.now += 1e-4;
    world.stolen += 1e-4;
  }
  one->age += (int)iterations;
  if (one->age > world.oldest) world.oldest = one->age;
}

static void slow_rewind(void *state) {
  ((worker *)state)->age = 0;
  world.now += 5e-4;
}

static uint64_t hash(void *state) {
  return ((worker *)state)->second && world.second_is_wrong;
}

static bench_group *plan_scalar_against_itself(conditions start) {
  static const bench_suite suite = {.name = "made-up"};
  world = start;
  run = (bench_run){
      .clock = made_up_clock, .suite = &suite, .machine = {.usable_cpus = 1, .available_memory = 1 << 30}};
  run.settings.kernels = (number_list){{TARN_KERNEL_SCALAR, TARN_KERNEL_SCALAR}, 2};
  run.settings.seconds = 2;
  bench_add(&run, &(bench_workload){.variant = "work",
                                    .size = {1, 0},
                                    .unit = "items",
                                    .items = 1,
                                    .create = create,
                                    .run = work,
                                    .destroy = free,
                                    .hash = hash,
                                    .lifetime = LIFETIME,
                                    .rewind = slow_rewind});
  return &run.groups[0];
}

static const char *first_line_of_verdict(void) {
  static line_list verdict;
  give_verdict(&run, &verdict);
  return verdict.items[0];
}

TEST(scalar_against_itself_has_no_winner_when_a_load_starts_halfway) {
  const bench_group *group = plan_scalar_against_itself((conditions){.second_costs = 1, .load_from = 1.5});
  measure_workloads(&run);
  CHECK_NEAR(group->rows[1].speedup.median, 1, 0.01);
  CHECK_CONTAINS(first_line_of_verdict(), "no winner");
  run_free(&run);
}

TEST(a_lead_of_five_percent_is_found_under_the_same_load) {
  const bench_group *group =
      plan_scalar_against_itself((conditions){.second_costs = 1 / 1.05, .load_from = 1.5});
  measure_workloads(&run);
  CHECK_NEAR(group->rows[1].speedup.median, 1.05, 0.01);
  CHECK_CONTAINS(first_line_of_verdict(), "scalar-2 wins");
  run_free(&run);
}

TEST(rewinding_is_never_late_and_never_timed_and_the_run_keeps_to_its_time) {
  const bench_group *group =
      plan_scalar_against_itself((conditions){.second_costs = 1, .load_from = INFINITY});
  measure_workloads(&run);
  CHECK_EQUAL(world.oldest, LIFETIME);
  CHECK_NEAR(group->rows[0].time.median, 1e5, 1e3);
  CHECK(group->rows[0].iterations > 1 && !group->rows[0].noisy);
  CHECK_NEAR(world.now, 2, 0.05);
  run_free(&run);
}

TEST(time_given_to_other_programs_is_counted_and_left_out) {
  const bench_group *group = plan_scalar_against_itself(
      (conditions){.second_costs = 1, .load_from = INFINITY, .first_is_preempted = true});
  measure_workloads(&run);
  CHECK_NEAR(group->rows[1].speedup.median, 1, 0.01);
  CHECK_NEAR(run.lost_seconds, world.stolen, 1e-6);
  run_free(&run);
}

TEST(a_row_whose_times_scatter_is_marked_noisy) {
  bench_group *group = plan_scalar_against_itself((conditions){});
  for (int i = 0; i < 10; i++) {
    series_add(&group->rows[0].samples, 100);
    series_add(&group->rows[1].samples, 80 + 4 * i);
  }
  summarise_group(group);
  CHECK(!group->rows[0].noisy && group->rows[1].noisy);
  run_free(&run);
}

TEST(a_wrong_result_is_caught_before_any_sample_is_taken) {
  bench_group *group = plan_scalar_against_itself((conditions){.second_is_wrong = true});
  group_trial trial = trial_open(&run, group);
  CHECK(trial_check(&trial) == &group->rows[1]);
  CHECK(!group->checked && group->rows[1].samples.count == 0);
  trial_close(&trial);
  run_free(&run);
}

TEST(water_counts_as_moving_only_while_all_of_it_does) {
  bench_size size = {400, 200};
  tarn_world *rippled = make_rippled_world(size, 32, nullptr);
  CHECK(water_is_moving(tarn_world_pond(rippled), size));
  tarn_world_destroy(rippled);

  tarn_pond *pond = nullptr;
  CHECK_OK(tarn_pond_create(size.width, size.height, nullptr, &pond));
  CHECK(!water_is_moving(pond, size));
  CHECK_OK(tarn_pond_drop(pond, 0, 0, 200, 4000));
  CHECK(water_is_moving(pond, (bench_size){100, 100}));
  CHECK(!water_is_moving(pond, size));
  tarn_pond_destroy(pond);
}
