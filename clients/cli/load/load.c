#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#include "../common.h"
#include "../output.h"
#include "../remote.h"
#include "../subcommands.h"
#include "full_viewer.h"
#include "report.h"

enum { MOST_VIEWERS = 1000000, MOST_FULL_VIEWERS = 256, SPARE_DESCRIPTORS = 32, FULL_VIEWER_DESCRIPTORS = 4 };

static constexpr double JOIN_PATIENCE = 15;
static constexpr double SETTLING_TIME = 0.25;

typedef struct load_plan {
  crowd_plan light;
  full_viewer_plan full;
  int64_t decoders, senders;
  double seconds;
  bool as_json;
} load_plan;

static void raise_descriptor_limit(const load_plan *plan) {
  rlim_t needed = SPARE_DESCRIPTORS + FULL_VIEWER_DESCRIPTORS * (plan->decoders + plan->senders);
  for (habit kind = 0; kind < HABIT_COUNT; kind++) needed += plan->light.counts[kind];
  struct rlimit limit;
  getrlimit(RLIMIT_NOFILE, &limit);
  if (needed <= limit.rlim_cur) return;
  if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){needed, limit.rlim_max}))
    exit_failure("these viewers need %ju open files, and the hard limit (ulimit -Hn) is %ju",
                 (uintmax_t)needed, (uintmax_t)limit.rlim_max);
}

static void serve_until(crowd *viewers, double deadline) {
  const int *steady = viewers->census[HABIT_STEADY];
  while (!interrupted() && monotonic_seconds() < deadline &&
         steady[VIEWER_GONE] < viewers->plan.counts[HABIT_STEADY])
    crowd_serve(viewers);
}

/* Waits for as long as viewers keep getting in, and then lets the last ones catch up. */
static void let_everyone_join(crowd *viewers, int full_viewers) {
  tally *totals = viewers->shared.totals;
  while (crowd_still_joining(viewers, HABIT_STEADY) || totals->full_viewers_ready < full_viewers) {
    if (interrupted() || monotonic_seconds() > viewers->last_join + JOIN_PATIENCE) break;
    crowd_serve(viewers);
  }
  serve_until(viewers, monotonic_seconds() + SETTLING_TIME);
  for (int left = crowd_still_joining(viewers, HABIT_STEADY); left > 0; left--)
    tally_error(totals, "a viewer had no tick in time");
}

static double cpu_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static void measure(crowd *viewers, double seconds, load_times *times) {
  tally *totals = viewers->shared.totals;
  times->measuring = monotonic_seconds();
  warn_user("%d viewers joined in %.1f s; measuring for %g s",
            viewers->census[HABIT_STEADY][VIEWER_FOLLOWING], times->measuring - times->started, seconds);
  double cpu_before = cpu_seconds();
  totals->phase = LOAD_MEASURING;
  crowd_invite_the_rest(viewers);
  serve_until(viewers, times->measuring + seconds);
  totals->phase = LOAD_OVER;
  times->ended = monotonic_seconds();
  times->cpu_seconds = cpu_seconds() - cpu_before;
}

static json_t *run_test(load_plan *plan) {
  /* One plain connection finds the world and the token, and fails with a clear message. */
  tarn_client_options scouting = plan->full.remote;
  scouting.stream = TARN_CLIENT_NO_STREAM;
  tarn_client *scout = remote_open(&scouting);
  catch_interrupts();

  load_times times = {.started = monotonic_seconds()};
  pthread_t threads[2 * MOST_FULL_VIEWERS];
  int full_viewers = (int)(plan->decoders + plan->senders);
  for (int i = 0; i < full_viewers; i++)
    threads[i] = start_thread(i < plan->decoders ? run_decoder : run_sender, &plan->full);
  crowd viewers;
  crowd_start(&viewers, &plan->light, destination_find(scout), plan->full.totals);

  let_everyone_join(&viewers, full_viewers);
  measure(&viewers, plan->seconds, &times);

  for (int i = 0; i < full_viewers; i++) pthread_join(threads[i], nullptr);
  json_t *report = load_report(&viewers, &times);
  crowd_stop(&viewers);
  tarn_client_close(scout);
  return report;
}

static option_spec crowd_option(const char *name, const char *help, int64_t *count) {
  return (option_spec){name, "N", help, .integer = count, .most = MOST_VIEWERS};
}

static void read_plan(int argc, char **argv, load_plan *plan) {
  int64_t *counts = plan->light.counts;
  const option_spec options[] = {
      {"viewers", "N", "Measure N light viewers, which check that no tick is missing (default: 100)",
       .integer = &counts[HABIT_STEADY], .least = 1, .most = MOST_VIEWERS},
      {"seconds", "S", "Measure for S seconds, once they have joined (default: 10)", .number = &plan->seconds,
       .least = 0.1, .most = 1e6},
      {"json", nullptr, "Print one JSON object", .flag = &plan->as_json},
      {"decoders", "N", "Add N that decode fully and check checksums (default: 2)",
       .integer = &plan->decoders, .most = MOST_FULL_VIEWERS},
      {"senders", "N", "Add N that send drops, and time each until its frame", .integer = &plan->senders,
       .most = MOST_FULL_VIEWERS},
      {"send-rate", "R", "Each sends up to R a second (default: 5)",
       .number = &plan->full.commands_per_second, .least = 0.01, .most = TARN_TICKS_PER_SECOND},
      crowd_option("late", "Add N that all join as the measuring begins", &counts[HABIT_LATE]),
      crowd_option("slow", "Add N that read slowly", &counts[HABIT_SLOW]),
      {"slow-rate", "BITS", "Each reads BITS a second (default: 2000000)",
       .integer = &plan->light.slow_bits_per_second, .least = 1, .most = 1e10},
      crowd_option("stalled", "Add N that never read", &counts[HABIT_STALLED]),
      crowd_option("flapping", "Add N that vanish and come back about once a second",
                   &counts[HABIT_FLAPPING]),
      world_option(&plan->full.remote),
      ca_option(&plan->full.remote),
      {}};
  program_spec program = {.name = "tarn load",
                          .operand_names = "URL",
                          .summary =
                              "Load a server of your own with viewers, and measure what they get. Exits "
                              "with 1 if there were errors.\vLag is taken against the server's clock, so "
                              "run this beside it, or keep both clocks in step. " URL_HELP,
                          .options = options,
                          .least_operands = 1,
                          .most_operands = 1};
  plan->full.remote.url = options_parse(&program, argc, argv).items[0];
}

int run_load(int argc, char **argv) {
  static tally totals;
  load_plan plan = {.light = {.counts[HABIT_STEADY] = 100, .slow_bits_per_second = 2000000},
                    .full = {tarn_client_default_options(nullptr), &totals, .commands_per_second = 5},
                    .decoders = 2,
                    .seconds = 10};
  plan.full.remote.reconnect_seconds = 0;
  read_plan(argc, argv, &plan);
  raise_descriptor_limit(&plan);
  (plan.as_json ? print_json : print_load_table)(run_test(&plan));
  return totals.errors ? EXIT_FAILURE : EXIT_SUCCESS;
}
