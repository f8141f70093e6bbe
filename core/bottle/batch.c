/* Shares batches of bottles between threads. */
#include <math.h>

#include "bottle/rectangle.h"
#include "kernels/bottle.h"

enum {
  TASKS_MAX = 64,
  /* In rectangles' surfaces: about 30 microseconds, below which waking a thread gains nothing. */
  TASK_COST = 32768,
  /* A vector kernel that meets an unusual input gives up on at most this many. */
  RUN_MAX = 4096
};

typedef struct batch_job {
  batch_kernel *kernel;
  const void *batch;
  size_t count, share;
  tarn_status results[TASKS_MAX];
} batch_job;

static void run_share(void *argument, int index) {
  batch_job *job = argument;
  size_t begin = job->share * (size_t)index, end = begin + job->share;
  if (end > job->count) end = job->count;
  tarn_status first = TARN_OK;
  for (; begin < end; begin += RUN_MAX) {
    tarn_status status = job->kernel(job->batch, begin, end - begin > RUN_MAX ? begin + RUN_MAX : end);
    if (first == TARN_OK) first = status;
  }
  job->results[index] = first;
}

static tarn_status run_batch(batch_kernel *kernel, const void *batch, size_t count, size_t cost,
                             const tarn_compute *compute) {
  if (!tarn_kernel_available(compute->kernel)) return TARN_ERROR_KERNEL;
  size_t tasks = compute->jobs.threads > 1 ? count / (TASK_COST / cost + 1) : 1;
  tasks = tasks < 1 ? 1 : tasks > TASKS_MAX ? TASKS_MAX : tasks;
  batch_job job = {kernel, batch, count, (count / tasks / BOTTLE_BLOCK + 1) * BOTTLE_BLOCK, {TARN_OK}};
  tarn_jobs_run(&compute->jobs, run_share, &job, (int)tasks);
  for (size_t task = 0; task < tasks; task++)
    if (job.results[task] != TARN_OK) return job.results[task];
  return TARN_OK;
}

static const tarn_compute *or_default(const tarn_compute *compute) {
  static const tarn_compute fastest;
  return compute ? compute : &fastest;
}

tarn_status tarn_bottle_surfaces(const tarn_surface_batch *batch, const tarn_compute *compute) {
  if (batch->count && !(batch->aspect && batch->fill && batch->angle && batch->level && batch->x &&
                        batch->y && batch->capacity))
    return TARN_ERROR_ARGUMENT;
  compute = or_default(compute);
  return run_batch(bottle_kernels_for(compute->kernel)->surfaces, batch, batch->count, 1, compute);
}

tarn_status tarn_bottle_levels(const tarn_layer_batch *batch, const tarn_compute *compute) {
  if (batch->layers < 1 || batch->layers > TARN_LAYERS_MAX) return TARN_ERROR_LAYERS;
  if (batch->outline && tarn_outline_check(batch->outline) != TARN_OK) return TARN_ERROR_OUTLINE;
  if (batch->count &&
      !((batch->outline || batch->aspect) && batch->angle && batch->fill && batch->level && batch->capacity))
    return TARN_ERROR_ARGUMENT;
  compute = or_default(compute);
  const bottle_kernels *kernels = bottle_kernels_for(compute->kernel);
  size_t cost = (size_t)batch->layers * (batch->outline ? 3 * (size_t)batch->outline->count : 1);
  return run_batch(batch->outline ? kernels->outline_levels : kernels->rectangle_levels, batch, batch->count,
                   cost, compute);
}

tarn_liquid tarn_liquid_default(void) {
  return (tarn_liquid){.gravity = 60, .damping = 2.2f};
}

tarn_status tarn_slosh_step(const tarn_slosh_batch *batch, float seconds, const tarn_compute *compute) {
  tarn_liquid liquid = batch->liquid;
  if (!(seconds >= 0 && seconds <= 1 && liquid.gravity > 0 && liquid.gravity <= SLOSH_VALUE_MAX &&
        liquid.damping >= 0 && liquid.damping <= SLOSH_VALUE_MAX))
    return TARN_ERROR_SLOSH;
  if (batch->count && !(batch->length && batch->depth && batch->lean && batch->stream_at &&
                        batch->stream_push && batch->height && batch->speed))
    return TARN_ERROR_ARGUMENT;
  compute = or_default(compute);
  int steps = (int)(seconds * 59.9f) + 1; /* a hair under 60, so that a rounded 1/60 is one step */
  slosh_job job = {*batch, steps, seconds / (float)steps};
  return run_batch(bottle_kernels_for(compute->kernel)->slosh, &job, batch->count, TARN_SLOSH_MODES, compute);
}

/* Whole turns, and a fill's nearness to 1, are taken out first: a float would lose them. */
static tarn_surface surface_on_vectors(double aspect, double fill, double angle, tarn_kernel kernel) {
  float inputs[3][BOTTLE_BLOCK], results[4][BOTTLE_BLOCK];
  for (int lane = 0; lane < BOTTLE_BLOCK; lane++) {
    inputs[0][lane] = (float)aspect;
    inputs[1][lane] = (float)lesser(fill, 1 - fill);
    inputs[2][lane] = (float)remainder(angle, 360);
  }
  tarn_surface_batch batch = {BOTTLE_BLOCK, inputs[0],  inputs[1],  inputs[2],
                              results[0],   results[1], results[2], results[3]};
  bottle_kernels_for(kernel)->surfaces(&batch, 0, BOTTLE_BLOCK);
  if (fill <= 0.5) return (tarn_surface){*batch.level, *batch.x, *batch.y, *batch.capacity};
  return (tarn_surface){-*batch.level, 1.0 - *batch.x, aspect - *batch.y, *batch.capacity};
}

tarn_status tarn_bottle_surface(double aspect, double fill, double angle, tarn_kernel kernel,
                                tarn_surface *surface) {
  if (!tarn_kernel_available(kernel)) return TARN_ERROR_KERNEL;
  tarn_status status = tarn_rectangle_check(aspect, fill, angle);
  if (status != TARN_OK) return status;
  *surface = kernel == TARN_KERNEL_AUTO || kernel == TARN_KERNEL_SCALAR
                 ? tarn_rectangle_surface(aspect, fill, tarn_up_at(angle))
                 : surface_on_vectors(aspect, fill, angle, kernel);
  return TARN_OK;
}
