#include "harness/trial.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

/* Short samples keep the two of a pair close in time, and leave most clear of interruptions. */
static constexpr double sample_seconds = 1e-3;
/* An iteration longer than this warms the caches and wakes the threads by itself. */
static constexpr double longest_warm_up_seconds = 10e-3;

enum { MOST_RETAKES = 2, WARM_UP_PASSES = 16 };

typedef struct spent {
  double seconds, cpu_seconds;
  counter_values counted;
} spent;

static long preemptions(void) {
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_nivcsw : 0;
}

group_trial trial_open(bench_run *run, bench_group *group) {
  const bench_workload *workload = &group->workload;
  group_trial trial = {run, group, workload->open ? workload->open(workload) : nullptr,
                       bench_allocate(group->row_count, sizeof(contestant))};
  for (int i = 0; i < group->row_count; i++) {
    bench_row *row = &group->rows[i];
    bench_candidate candidate = {workload, trial.shared, row->classic,
                                 run_compute(run, row->kernel, row->threads)};
    trial.contestants[i] = (contestant){.row = row, .state = workload->create(&candidate)};
  }
  return trial;
}

static void prove_fresh(const bench_workload *workload, const contestant *one) {
  if (workload->is_fresh && !workload->is_fresh(one->state))
    exit_failure("%s: the input wore out while it was timed, so the times would be wrong", one->row->name);
}

void trial_close(group_trial *trial) {
  const bench_workload *workload = &trial->group->workload;
  for (int i = 0; i < trial->group->row_count; i++) {
    prove_fresh(workload, &trial->contestants[i]);
    workload->destroy(trial->contestants[i].state);
  }
  if (workload->close) workload->close(trial->shared);
  free(trial->contestants);
}

/* Rewinds a worn state, and returns how many of the iterations it has left in it. */
static uint64_t make_ready(const bench_workload *workload, contestant *one, uint64_t iterations) {
  if (!workload->lifetime) return iterations;
  if (one->age == workload->lifetime) {
    if (!one->proved_fresh) prove_fresh(workload, one);
    one->proved_fresh = true;
    workload->rewind(one->state);
    one->age = 0;
  }
  uint64_t left = workload->lifetime - one->age;
  return iterations < left ? iterations : left;
}

/* The wall clock is read innermost, because the others take a system call. On one thread, time
 * that the CPU gave to other programs is known, and is left out. It would otherwise fall mostly on
 * slow candidates, whose samples cannot fit between two time slices. */
static void time_stretch(group_trial *trial, contestant *one, uint64_t iterations, spent *total) {
  bench_run *run = trial->run;
  bool alone = one->row->threads == 1;
  clockid_t cpu_clock = alone ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID;
  counters_accumulate(&run->counters, -1, &total->counted);
  double cpu_start = run->clock(cpu_clock), start = run->clock(CLOCK_MONOTONIC);
  trial->group->workload.run(one->state, iterations);
  double seconds = run->clock(CLOCK_MONOTONIC) - start, cpu_seconds = run->clock(cpu_clock) - cpu_start;
  counters_accumulate(&run->counters, 1, &total->counted);

  double lost = alone && cpu_seconds > 0 ? fmax(0, seconds - cpu_seconds) : 0;
  total->seconds += seconds - lost;
  total->cpu_seconds += cpu_seconds;
  run->one_thread_seconds += alone ? seconds : 0;
  run->lost_seconds += lost;
}

static spent time_iterations(group_trial *trial, contestant *one, uint64_t iterations) {
  spent total = {};
  while (iterations) {
    uint64_t stretch = make_ready(&trial->group->workload, one, iterations);
    time_stretch(trial, one, stretch, &total);
    one->age += stretch;
    iterations -= stretch;
  }
  return total;
}

const bench_row *trial_check(group_trial *trial) {
  bench_group *group = trial->group;
  const bench_workload *workload = &group->workload;
  uint64_t iterations = workload->check_iterations ? workload->check_iterations : 1;
  for (contestant *one = trial->contestants; one < trial->contestants + group->row_count; one++)
    one->iteration_seconds = time_iterations(trial, one, iterations).seconds / (double)iterations;

  void *scalar = trial->contestants[group->reference].state;
  group->hash = workload->hash(scalar);
  for (int i = 0; i < group->row_count; i++) {
    void *state = trial->contestants[i].state;
    if (state == scalar) continue;
    bool right = workload->agrees ? workload->agrees(state, scalar) : workload->hash(state) == group->hash;
    if (!right) return &group->rows[i];
  }
  group->checked = true;
  return nullptr;
}

/* Rewinding counts here, though not in a sample, so that a slow rewind cannot drag a sample out. */
static uint64_t calibrate(group_trial *trial, contestant *one) {
  if (one->iteration_seconds > longest_warm_up_seconds) return 1;
  time_iterations(trial, one, 1);
  for (uint64_t iterations = 1;; iterations *= 4) {
    double shortest = INFINITY;
    for (int attempt = 0; attempt < 2; attempt++) {
      double start = trial->run->clock(CLOCK_MONOTONIC);
      time_iterations(trial, one, iterations);
      shortest = fmin(shortest, trial->run->clock(CLOCK_MONOTONIC) - start);
    }
    if (shortest >= sample_seconds / 4) return (uint64_t)ceil((double)iterations * sample_seconds / shortest);
  }
}

void trial_calibrate(group_trial *trial) {
  for (int i = 0; i < trial->group->row_count; i++)
    trial->group->rows[i].iterations = calibrate(trial, &trial->contestants[i]);
}

/* A last-level cache keeps data only after it has seen it several times. */
static uint64_t warm_up_iterations(const contestant *one) {
  double passes = fmin(WARM_UP_PASSES, ceil(longest_warm_up_seconds / 2 / one->iteration_seconds));
  return (uint64_t)fmax(passes, (double)one->row->iterations / 3);
}

/* On several threads the loss is not known, so a short sample that was interrupted is taken again. */
static spent undisturbed_sample(group_trial *trial, contestant *one) {
  bool is_short = one->iteration_seconds < longest_warm_up_seconds;
  for (int retakes = is_short && one->row->threads > 1 ? MOST_RETAKES : 0;; retakes--) {
    if (is_short) time_iterations(trial, one, warm_up_iterations(one));
    long before = preemptions();
    spent sample = time_iterations(trial, one, one->row->iterations);
    if (retakes == 0 || preemptions() == before) return sample;
  }
}

static void take_sample(group_trial *trial, contestant *one) {
  bench_row *row = one->row;
  if (row->samples.count) one->iteration_seconds = row->samples.values[row->samples.count - 1] / 1e9;
  spent sample = undisturbed_sample(trial, one);
  series_add(&row->samples, 1e9 * sample.seconds / (double)row->iterations);
  /* A mean, because Linux adds up other threads' time only at its own ticks. */
  row->cpu_time += (1e9 * sample.cpu_seconds / (double)row->iterations - row->cpu_time) / row->samples.count;
  for (int i = 0; i < COUNTER_COUNT; i++) row->counted.of[i] += sample.counted.of[i];
}

void trial_round(group_trial *trial) {
  int count = trial->group->row_count, round = trial->group->rows[0].samples.count;
  int *order = bench_allocate(count, sizeof *order);
  for (int i = 0; i < count; i++) {
    uint32_t place = bench_noise(i, round) % (i + 1);
    order[i] = order[place];
    order[place] = i;
  }
  for (int i = 0; i < count; i++) take_sample(trial, &trial->contestants[order[i]]);
  free(order);
}
