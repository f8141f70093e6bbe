/* Sloshing, one bottle to a lane; bottle_scalar.c explains the step. */
#include <math.h>

#include "kernels/bottle.h"
#include "kernels/vector_f32_angle.h"

/* Lambert's continued fraction, which is within 1e-4 up to where it reaches 1. */
static inline vf vf_tanh(vf value) {
  vf x = vf_min(value, vf_all(4.97f)), square = x * x;
  return vf_divide(x * (135135 + square * (17325 + square * (378 + square))),
                   135135 + square * (62370 + square * (3150 + square * 28)));
}

static inline vu is_moderate(vf value) {
  return vf_less(vf_abs(value), vf_all(SLOSH_VALUE_MAX));
}

static bool inputs_are_ordinary(const tarn_slosh_batch *batch, size_t i) {
  vu fine = vf_within(vf_load(batch->length + i), SLOSH_LENGTH_MIN, SLOSH_VALUE_MAX) &
            vf_within(vf_load(batch->depth + i), 1e-9f, SLOSH_VALUE_MAX) &
            vf_within(vf_load(batch->stream_at + i), 0, 1) & is_moderate(vf_load(batch->lean + i)) &
            is_moderate(vf_load(batch->stream_push + i));
  for (size_t at = i; at < TARN_SLOSH_MODES * batch->count; at += batch->count)
    fine &= is_moderate(vf_load(batch->height + at)) & is_moderate(vf_load(batch->speed + at));
  return vu_all_set(fine);
}

static inline void swing(const slosh_job *job, size_t at, vf stiffness, float damping, vf rest) {
  float half = job->seconds / 2;
  vf turn = vf_min(stiffness * (half * half), vf_all(1));
  vf gain = vf_multiply_add(vf_multiply_add(turn, vf_all(17.0f / 45), vf_all(2.0f / 3)), turn, vf_all(1));
  stiffness = vf_multiply_add(stiffness, gain, vf_all(damping * damping));
  vf scale =
      vf_divide(vf_all(1), vf_multiply_add(stiffness, vf_all(half * half), vf_all(1 + 2 * damping * half)));
  vf height = vf_load(job->batch.height + at), speed = vf_load(job->batch.speed + at);
  for (int step = 0; step < job->steps; step++) {
    vf mean_speed = vf_multiply_add(stiffness * half, rest - height, speed) * scale;
    height = vf_multiply_add(mean_speed, vf_all(job->seconds), height);
    speed = 2 * mean_speed - speed;
  }
  vu moving = vf_less(vf_all(SLOSH_STILL), vf_max(vf_abs(height), vf_abs(speed)));
  vf_store(job->batch.height + at, vf_where(moving, height));
  vf_store(job->batch.speed + at, vf_where(moving & vf_less(vf_all(SLOSH_CREEP), vf_abs(speed)), speed));
}

/* Each mode's tanh and cosine come from the mode before, by their addition formulas. */
static inline void slosh_lanes(const slosh_job *job, size_t i) {
  const tarn_slosh_batch *batch = &job->batch;
  vf length = vf_load(batch->length + i), push = vf_load(batch->stream_push + i);
  vf first_k = vf_divide(vf_all((float)M_PI), length);
  vf first_tanh = vf_tanh(first_k * vf_load(batch->depth + i)), mode_tanh = first_tanh;
  vf first_cosine = vf_sine(90 - 180 * vf_load(batch->stream_at + i));
  vf cosine = first_cosine, cosine_before = vf_all(1);
  vf slope = vf_load(batch->lean + i) * length * (float)(-4 / (M_PI * M_PI));
#pragma GCC unroll 8
  for (int mode = 1; mode <= TARN_SLOSH_MODES; mode++) {
    vf rest = slope * (mode % 2 ? 1.0f / (float)(mode * mode) : 0) - push * cosine;
    swing(job, (mode - 1) * batch->count + i, first_k * mode_tanh * (batch->liquid.gravity * (float)mode),
          batch->liquid.damping * (float)(mode + 1) / 2, rest);
    mode_tanh = vf_divide(mode_tanh + first_tanh, vf_multiply_add(mode_tanh, first_tanh, vf_all(1)));
    vf next_cosine = 2 * first_cosine * cosine - cosine_before;
    cosine_before = cosine;
    cosine = next_cosine;
  }
}

tarn_status BOTTLE_KERNEL(slosh)(const void *argument, size_t begin, size_t end) {
  const slosh_job job = *(const slosh_job *)argument;
  size_t i = begin;
  for (; i + FLOAT_LANES <= end && inputs_are_ordinary(&job.batch, i); i += FLOAT_LANES) slosh_lanes(&job, i);
  return tarn_bottle_kernels_scalar.slosh(argument, i, end);
}
