#include "trial.h"

#include <stdio.h>

#include "check.h"

#define FOR_EACH_POND(pond, trial)                                                                           \
  for (tarn_pond * *(pond) = (trial)->ponds; (pond) < (trial)->ponds + (trial)->count; (pond)++)

/* A job system that claims many threads, and runs the tasks from last to first. */
static void run_backwards([[maybe_unused]] void *context, tarn_task *task, void *argument, int count) {
  while (count-- > 0) task(argument, count);
}

static void add_pond(pond_trial *trial, tarn_compute compute, bool batched) {
  int i = trial->count++;
  trial->computes[i] = compute;
  trial->batched[i] = batched;
  CHECK_OK(tarn_pond_create(trial->plain.width, trial->plain.height, &compute, &trial->ponds[i]));
  if (batched) tarn_pond_begin_batch(trial->ponds[i]);
}

pond_trial trial_begin(int width, int height) {
  pond_trial trial = {.plain = plain_create(width, height)};
  FOR_EACH_KERNEL(kernel) add_pond(&trial, (tarn_compute){.kernel = kernel}, false);
  tarn_compute backwards = {.jobs = {.run = run_backwards, .threads = random_between(2, 9)}};
  add_pond(&trial, backwards, false);
  add_pond(&trial, backwards, true);
#ifndef __wasm__
  CHECK_OK(tarn_pool_create(random_between(2, 4), &trial.pool));
  add_pond(&trial, (tarn_compute){.jobs = tarn_pool_jobs(trial.pool)}, false);
  add_pond(&trial, (tarn_compute){.jobs = tarn_pool_jobs(trial.pool)}, true);
#endif
  return trial;
}

void trial_check(const pond_trial *trial) {
  for (int i = 0; i < trial->count; i++) {
    char label[100];
    snprintf(label, sizeof label, "%d x %d, step %d, %s, %d threads%s", trial->plain.width,
             trial->plain.height, (int)trial->plain.steps, tarn_kernel_name(trial->computes[i].kernel),
             trial->computes[i].jobs.threads, trial->batched[i] ? ", batched" : "");
    check_same_pond(trial->ponds[i], &trial->plain, label);
  }
}

void trial_end(pond_trial *trial) {
  for (int i = 0; i < trial->count; i++)
    if (trial->batched[i]) tarn_pond_end_batch(trial->ponds[i]);
  trial_check(trial);
  FOR_EACH_POND(pond, trial) tarn_pond_destroy(*pond);
#ifndef __wasm__
  tarn_pool_destroy(trial->pool);
#endif
  plain_destroy(&trial->plain);
}

void trial_step(pond_trial *trial, int steps) {
  plain_step(&trial->plain, steps);
  FOR_EACH_POND(pond, trial) tarn_pond_step(*pond, steps);
}

void trial_set_steps_taken(pond_trial *trial, int steps) {
  trial->plain.steps = steps;
  FOR_EACH_POND(pond, trial) tarn_pond_set_steps_taken(*pond, steps);
}

void trial_set_rules(pond_trial *trial, int damping, bool absorbing) {
  trial->plain.damping = damping;
  trial->plain.absorbing = absorbing;
  FOR_EACH_POND(pond, trial) {
    CHECK_OK(tarn_pond_set_damping(*pond, damping));
    CHECK_OK(tarn_pond_set_absorbing(*pond, absorbing));
  }
}

void trial_drop(pond_trial *trial, int x, int y, int radius, int strength) {
  plain_drop(&trial->plain, x, y, radius, strength);
  FOR_EACH_POND(pond, trial) CHECK_OK(tarn_pond_drop(*pond, x, y, radius, strength));
}

void trial_push(pond_trial *trial, int x, int y, int amount) {
  plain_add(&trial->plain, TARN_FIELD_NOW, x, y, amount);
  FOR_EACH_POND(pond, trial) tarn_pond_push(*pond, x, y, amount);
}

void trial_raise_row(pond_trial *trial, int y, tarn_span span, const int16_t *amounts) {
  for (int x = span.begin; x < span.end; x++) {
    plain_add(&trial->plain, TARN_FIELD_NOW, x, y, amounts[x - span.begin]);
    plain_add(&trial->plain, TARN_FIELD_BEFORE, x, y, amounts[x - span.begin]);
  }
  FOR_EACH_POND(pond, trial) tarn_pond_raise_row(*pond, y, span, amounts);
}

void trial_write_row(pond_trial *trial, tarn_field field, int y, const int16_t *heights) {
  for (int x = 0; x < trial->plain.width; x++) plain_set(&trial->plain, field, x, y, heights[x]);
  FOR_EACH_POND(pond, trial) tarn_pond_write_row(*pond, field, y, heights);
}

void trial_set_wall(pond_trial *trial, tarn_span rows, tarn_span cells, bool wall) {
  for (int y = rows.begin; y < rows.end; y++) {
    for (int x = cells.begin; x < cells.end; x++) plain_set_wall(&trial->plain, x, y, wall);
    FOR_EACH_POND(pond, trial) CHECK_OK(tarn_pond_set_wall(*pond, y, cells, wall));
  }
}

void trial_set_speed(pond_trial *trial, tarn_span rows, tarn_span cells, int speed) {
  for (int y = rows.begin; y < rows.end; y++) {
    for (int x = cells.begin; x < cells.end; x++) {
      plain_cell *cell = plain_at(&trial->plain, x, y);
      if (cell) cell->speed = speed;
    }
    FOR_EACH_POND(pond, trial) CHECK_OK(tarn_pond_set_speed(*pond, y, cells, speed));
  }
}

void trial_calm(pond_trial *trial) {
  plain_pond *plain = &trial->plain;
  for (int i = 0; i < plain->width * plain->height; i++)
    plain->cells[i].height[0] = plain->cells[i].height[1] = 0;
  FOR_EACH_POND(pond, trial) tarn_pond_calm(*pond);
}

void trial_copy(pond_trial *trial) {
  int width = trial->plain.width, height = trial->plain.height;
  for (int i = 0; i < trial->count; i++) {
    tarn_pond *copy = nullptr;
    CHECK_OK(tarn_pond_create(width, height, &trial->computes[i], &copy));
    CHECK_OK(tarn_pond_drop(copy, random_between(0, width), random_between(0, height), 9, 5000));
    CHECK_OK(tarn_pond_set_wall(copy, random_between(0, height), (tarn_span){0, width / 2}, true));
    CHECK_OK(tarn_pond_set_speed(copy, random_between(0, height), (tarn_span){0, width / 2}, 400));
    if (trial->batched[i]) tarn_pond_begin_batch(copy);
    tarn_pond_step(copy, random_between(0, 3));
    CHECK_OK(tarn_pond_copy(copy, trial->ponds[i]));
    tarn_pond_destroy(trial->ponds[i]);
    trial->ponds[i] = copy;
  }
}
