/* One plain pond beside a real pond for each kernel and each way of running jobs, in a batch or not.
 * Every action goes to all of them. */
#ifndef TARN_TESTS_TRIAL_H
#define TARN_TESTS_TRIAL_H

#include "plain_pond.h"

enum { TRIAL_MOST_PONDS = TARN_KERNEL_COUNT + 5 };

typedef struct pond_trial {
  plain_pond plain;
  int count;
  tarn_pond *ponds[TRIAL_MOST_PONDS];
  tarn_compute computes[TRIAL_MOST_PONDS];
  bool batched[TRIAL_MOST_PONDS];
  tarn_pool *pool;
} pond_trial;

pond_trial trial_begin(int width, int height);
void trial_check(const pond_trial *trial);
/* Checks, and frees. */
void trial_end(pond_trial *trial);

void trial_step(pond_trial *trial, int steps);
void trial_set_steps_taken(pond_trial *trial, int steps);
void trial_set_rules(pond_trial *trial, int damping, bool absorbing);
void trial_drop(pond_trial *trial, int x, int y, int radius, int strength);
void trial_push(pond_trial *trial, int x, int y, int amount);
void trial_raise_row(pond_trial *trial, int y, tarn_span span, const int16_t *amounts);
void trial_write_row(pond_trial *trial, tarn_field field, int y, const int16_t *heights);
void trial_set_wall(pond_trial *trial, tarn_span rows, tarn_span cells, bool wall);
void trial_set_speed(pond_trial *trial, tarn_span rows, tarn_span cells, int speed);
void trial_calm(pond_trial *trial);
/* Replaces each pond by a copy, made in a pond that held something else. */
void trial_copy(pond_trial *trial);

#endif
