#include <stdio.h>
#include <stdlib.h>

#include "oracle.h"

enum { COUNT = 1003 };

static float aspect[COUNT], fill[COUNT], angle[COUNT], level[COUNT], x[COUNT], y[COUNT], capacity[COUNT];
static const tarn_surface_batch batch = {COUNT, aspect, fill, angle, level, x, y, capacity};

static void check_surface(tarn_surface found, tarn_surface expected, double tolerance) {
  CHECK_NEAR(found.level, expected.level, tolerance);
  CHECK_NEAR(found.x, expected.x, tolerance);
  CHECK_NEAR(found.y, expected.y, tolerance);
  CHECK_NEAR(found.capacity, expected.capacity, tolerance);
}

static tarn_surface result(int i) {
  return (tarn_surface){level[i], x[i], y[i], capacity[i]};
}

TEST(every_kernel_reproduces_the_stored_cases) {
  FILE *file = fopen(TEST_DIRECTORY "/cases/bottle.csv", "r");
  char line[256];
  CHECK(file && fgets(line, sizeof line, file));
  tarn_surface expected[COUNT];
  tarn_surface_batch cases = batch;
  for (cases.count = 0; fgets(line, sizeof line, file); cases.count++) {
    double row[7];
    char *text = line;
    for (int column = 0; column < 7; column++, text++) row[column] = strtod(text, &text);
    aspect[cases.count] = (float)row[0];
    fill[cases.count] = (float)row[1];
    angle[cases.count] = (float)row[2];
    expected[cases.count] = (tarn_surface){row[3], row[4], row[5], row[6]};
    FOR_EACH_KERNEL(kernel) {
      tarn_surface one;
      CHECK_OK(tarn_bottle_surface(row[0], row[1], row[2], kernel, &one));
      check_surface(one, expected[cases.count], 1e-5);
    }
  }
  fclose(file);
  CHECK_EQUAL(cases.count, 100);
  FOR_EACH_KERNEL(kernel) {
    CHECK_OK(tarn_bottle_surfaces(&cases, &(tarn_compute){.kernel = kernel}));
    for (int i = 0; i < 100; i++) check_surface(result(i), expected[i], 1e-5);
  }
}

static void choose_extreme_inputs(void) {
  for (int i = 0; i < COUNT; i++) {
    double near = random_between(0, 5) ? pow(10, random_real(-9, 0)) : 0;
    double off = random_between(0, 5) ? pow(10, random_real(-7, 1.7)) : 0;
    aspect[i] = (float)pow(10, random_real(-5.9, 5.9));
    fill[i] = (float)(random_between(0, 1) ? near : 1 - near);
    angle[i] = (float)(90 * random_between(-9, 9) + (random_between(0, 1) ? off : -off));
  }
}

TEST(vector_kernels_agree_with_scalar_at_extreme_aspects_fills_and_angles) {
  for (int round = 0; round < 8; round++) {
    choose_extreme_inputs();
    if (round == 0) angle[5] = 3e38f, angle[6] = -2000070, fill[7] = -0.0f;
    FOR_EACH_KERNEL(kernel) {
      CHECK_OK(tarn_bottle_surfaces(&batch, &(tarn_compute){.kernel = kernel}));
      for (int i = 0; i < COUNT; i++) {
        tarn_surface exact;
        CHECK_OK(tarn_bottle_surface(aspect[i], fill[i], angle[i], TARN_KERNEL_SCALAR, &exact));
        CHECK_NEAR(level[i], exact.level, 1e-6 * (1 + aspect[i]));
        CHECK_NEAR(capacity[i], exact.capacity, 1e-6);
        if (fill[i] == 0 || fill[i] == 1) continue; /* any point of the surface will do */
        CHECK_NEAR(x[i], exact.x, 1e-6);
        CHECK_NEAR(y[i], exact.y, 1e-6 * aspect[i]);
      }
    }
  }
}

TEST(the_closed_form_keeps_the_volume_and_its_midpoint_lies_on_the_surface) {
  for (int round = 0; round < 3000; round++) {
    double tall = (float)exp(random_real(-4, 4)), full = random_real(0, 1), turn = random_real(-400, 400);
    tarn_outline outline = tarn_outline_rectangle(tall);
    tarn_surface found;
    CHECK_OK(tarn_bottle_surface(tall, full, turn, TARN_KERNEL_AUTO, &found));
    CHECK_NEAR(oracle_fill(&outline, turn, found.level), full, 1e-9);
    CHECK_NEAR(oracle_capacity(&outline, turn), found.capacity, 1e-9);
    double radians = turn * M_PI / 180;
    CHECK_NEAR((found.x - 0.5) * sin(radians) + (found.y - tall / 2) * cos(radians), found.level, 1e-9);
  }
}

TEST(a_bad_bottle_gets_an_error_and_zeros_and_spoils_no_other) {
  const struct {
    float *input, value;
    tarn_status status;
  } faults[] = {{aspect, NAN, TARN_ERROR_ASPECT},   {aspect, INFINITY, TARN_ERROR_ASPECT},
                {aspect, 0, TARN_ERROR_ASPECT},     {aspect, -2, TARN_ERROR_ASPECT},
                {fill, NAN, TARN_ERROR_FILL},       {fill, -1e-9f, TARN_ERROR_FILL},
                {fill, 1.000001f, TARN_ERROR_FILL}, {fill, INFINITY, TARN_ERROR_FILL},
                {angle, -NAN, TARN_ERROR_ANGLE},    {angle, -INFINITY, TARN_ERROR_ANGLE}};
  for (size_t fault = 0; fault < sizeof faults / sizeof *faults; fault++) {
    FOR_EACH_KERNEL(kernel) {
      for (int i = 0; i < COUNT; i++) aspect[i] = 2, fill[i] = 0.25f, angle[i] = 0;
      int bad = random_between(0, COUNT - 1);
      faults[fault].input[bad] = faults[fault].value;
      CHECK_STATUS(tarn_bottle_surfaces(&batch, &(tarn_compute){.kernel = kernel}), faults[fault].status);
      for (int i = 0; i < COUNT; i++)
        check_surface(result(i), i == bad ? (tarn_surface){} : (tarn_surface){-0.5, 0.5, 0.5, 1}, 1e-6);
      tarn_surface one;
      CHECK_STATUS(tarn_bottle_surface(aspect[bad], fill[bad], angle[bad], kernel, &one),
                   faults[fault].status);
    }
  }
  CHECK_STATUS(tarn_bottle_surfaces(&batch, &(tarn_compute){.kernel = TARN_KERNEL_COUNT}), TARN_ERROR_KERNEL);
  CHECK_STATUS(tarn_bottle_surfaces(&(tarn_surface_batch){.count = 1}, nullptr), TARN_ERROR_ARGUMENT);
  CHECK_OK(tarn_bottle_surfaces(&(tarn_surface_batch){}, nullptr));
}

#ifndef __wasm__
TEST(threads_change_no_result) {
  enum { MANY = 150001 };
  float (*values)[MANY] = calloc(11, sizeof *values);
  tarn_pool *pool;
  CHECK(values);
  CHECK_OK(tarn_pool_create(3, &pool));
  for (int i = 0; i < MANY; i++)
    values[0][i] = 3, values[1][i] = (float)random_real(0, 1), values[2][i] = (float)random_real(-180, 180);
  tarn_surface_batch alone = {MANY,      values[0], values[1], values[2],
                              values[3], values[4], values[5], values[6]};
  tarn_surface_batch shared = {MANY,      values[0], values[1], values[2],
                               values[7], values[8], values[9], values[10]};
  tarn_compute threads = {.jobs = tarn_pool_jobs(pool)};
  CHECK_OK(tarn_bottle_surfaces(&alone, nullptr));
  CHECK_OK(tarn_bottle_surfaces(&shared, &threads));
  for (int output = 3; output < 7; output++)
    for (int i = 0; i < MANY; i++) CHECK(values[output][i] == values[output + 4][i]);
  values[1][MANY - 1] = 2;
  values[2][MANY / 2] = NAN;
  CHECK_STATUS(tarn_bottle_surfaces(&shared, &threads), TARN_ERROR_ANGLE);
  tarn_pool_destroy(pool);
  free(values);
}
#endif
