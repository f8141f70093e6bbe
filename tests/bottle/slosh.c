#include "oracle.h"

enum { COUNT = 37 };

static float length[COUNT], depth[COUNT], lean[COUNT], at[COUNT], push[COUNT];
static float height[TARN_SLOSH_MODES * COUNT], speed[TARN_SLOSH_MODES * COUNT];

static tarn_slosh_batch still_batch(tarn_liquid liquid) {
  for (int i = 0; i < COUNT; i++) {
    length[i] = 0.5f + 0.07f * (float)i;
    depth[i] = 0.02f * (float)(1 + i * i % 97);
    lean[i] = push[i] = 0;
    at[i] = (float)i / (COUNT - 1);
  }
  memset(height, 0, sizeof height);
  memset(speed, 0, sizeof speed);
  return (tarn_slosh_batch){COUNT, liquid, length, depth, lean, at, push, height, speed};
}

/* Times the first mode's zero crossings in each bottle. */
static void check_periods(tarn_kernel kernel, tarn_liquid liquid, float seconds) {
  tarn_slosh_batch batch = still_batch(liquid);
  double first[COUNT] = {}, last[COUNT] = {};
  int crossings[COUNT] = {};
  for (int i = 0; i < COUNT; i++) height[i] = 0.2f;
  for (int step = 1; (float)step * seconds < 4; step++) {
    float before[COUNT];
    memcpy(before, height, sizeof before);
    CHECK_OK(tarn_slosh_step(&batch, seconds, &(tarn_compute){.kernel = kernel}));
    for (int i = 0; i < COUNT; i++) {
      if (before[i] * height[i] >= 0) continue;
      last[i] = seconds * ((double)step - height[i] / (height[i] - before[i]));
      if (!crossings[i]++) first[i] = last[i];
    }
  }
  for (int i = 0; i < COUNT; i++) {
    double k = M_PI / length[i], theory = 2 * M_PI / sqrt(liquid.gravity * k * tanh(k * depth[i]));
    CHECK(crossings[i] >= 2);
    CHECK_NEAR(2 * (last[i] - first[i]) / (crossings[i] - 1) / theory, 1, 0.005);
  }
}

TEST(the_first_modes_period_is_that_of_theory) {
  FOR_EACH_KERNEL(kernel) {
    check_periods(kernel, tarn_liquid_default(), 1.0f / 60);
    check_periods(kernel, (tarn_liquid){.gravity = 196, .damping = 0}, 1.0f / 30);
  }
}

TEST(every_kernel_sloshes_alike_and_comes_to_rest) {
  float expected[TARN_SLOSH_MODES * COUNT] = {};
  FOR_EACH_KERNEL(kernel) {
    tarn_slosh_batch batch = still_batch(tarn_liquid_default());
    tarn_compute compute = {.kernel = kernel};
    for (int i = 0; i < COUNT; i++) lean[i] = 0.2f, push[i] = 0.02f;
    for (int step = 0; step < 20; step++) CHECK_OK(tarn_slosh_step(&batch, 0.02f, &compute));
    if (kernel == TARN_KERNEL_SCALAR) memcpy(expected, height, sizeof expected);
    for (int i = 0; i < TARN_SLOSH_MODES * COUNT; i++) CHECK_NEAR(height[i], expected[i], 1e-4);
    for (int i = 0; i < COUNT; i++) lean[i] = push[i] = 0;
    for (int second = 0; second < 20; second++) CHECK_OK(tarn_slosh_step(&batch, 1, &compute));
    for (int i = 0; i < TARN_SLOSH_MODES * COUNT; i++) CHECK(height[i] == 0 && speed[i] == 0);
  }
}

TEST(a_steady_lean_settles_to_that_slope) {
  tarn_slosh_batch batch = still_batch(tarn_liquid_default());
  lean[9] = 0.1f;
  for (int second = 0; second < 8; second++) CHECK_OK(tarn_slosh_step(&batch, 1, nullptr));
  double at_three_quarters = 0;
  for (int mode = 0; mode < TARN_SLOSH_MODES; mode++)
    at_three_quarters += height[mode * COUNT + 9] * cos((mode + 1) * M_PI * 0.75);
  CHECK_NEAR(at_three_quarters / (length[9] / 4), 0.1, 0.002);
}

TEST(bad_sloshing_is_refused_and_leaves_no_garbage) {
  float *const inputs[] = {length, depth, lean, at, push, height + COUNT, speed};
  for (size_t input = 0; input < sizeof inputs / sizeof *inputs; input++) {
    FOR_EACH_KERNEL(kernel) {
      tarn_slosh_batch batch = still_batch(tarn_liquid_default());
      height[2] = height[3] = 0.1f;
      inputs[input][2] = input % 2 ? NAN : INFINITY;
      CHECK_STATUS(tarn_slosh_step(&batch, 0.01f, &(tarn_compute){.kernel = kernel}), TARN_ERROR_SLOSH);
      CHECK(height[2] == 0 && height[3] > 0 && height[3] < 0.1f);
      for (int i = 0; i < TARN_SLOSH_MODES * COUNT; i++) CHECK(isfinite(height[i]) && isfinite(speed[i]));
    }
  }
  tarn_slosh_batch batch = still_batch((tarn_liquid){});
  CHECK_STATUS(tarn_slosh_step(&batch, 0.01f, nullptr), TARN_ERROR_SLOSH);
  batch.liquid = tarn_liquid_default();
  CHECK_STATUS(tarn_slosh_step(&batch, NAN, nullptr), TARN_ERROR_SLOSH);
}
