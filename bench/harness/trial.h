/* The live candidates of one group: made, checked, calibrated, and timed in rounds. */
#ifndef TARN_BENCH_TRIAL_H
#define TARN_BENCH_TRIAL_H

#include "harness/run.h"

typedef struct contestant {
  bench_row *row;
  void *state;
  uint64_t age;      /* iterations since it was new */
  bool proved_fresh; /* at the end of a whole lifetime */
  double iteration_seconds;
} contestant;

typedef struct group_trial {
  bench_run *run;
  bench_group *group;
  void *shared;
  contestant *contestants; /* one for each row */
} group_trial;

group_trial trial_open(bench_run *run, bench_group *group);
void trial_close(group_trial *trial);

/* Compares each new candidate's result with scalar's. Returns the first wrong row, or nullptr. */
const bench_row *trial_check(group_trial *trial);
/* Sets each row's iterations, so that its samples are short but dwarf the clock's own cost. */
void trial_calibrate(group_trial *trial);
/* Takes one sample of every row, in a new order each time. */
void trial_round(group_trial *trial);

#endif
