/* The properties of open water that docs/model.md states. */
#include <stdlib.h>

#include "check.h"
#include "measure.h"

static int flat([[maybe_unused]] int x, [[maybe_unused]] int y) {
  return TARN_HEIGHT_MIN;
}

static int checkerboard(int x, int y) {
  return (x + y) % 2 ? TARN_HEIGHT_MIN : TARN_HEIGHT_MAX;
}

static void check_comes_to_rest(tarn_pond *pond, int (*start)(int x, int y), int steps) {
  fill_pond(pond, start);
  CHECK(!tarn_pond_is_still(pond));
  tarn_pond_step(pond, steps);
  CHECK_THAT(tarn_pond_is_still(pond), "damping %d still moves", tarn_pond_damping(pond));
  CHECK(sum_heights(pond).mean_square == 0);
}

TEST(a_damped_pond_comes_to_exactly_zero) {
  for (int damping = 1; damping <= TARN_DAMPING_MAX; damping++) {
    tarn_pond *pond = make_pond(48, 48, damping, false);
    int steps = damping <= 6 ? 1100 : 30000;
    check_comes_to_rest(pond, saturated_noise, steps);
    check_comes_to_rest(pond, flat, steps);
    check_comes_to_rest(pond, checkerboard, steps);
    slow_down(pond, (tarn_span){5, 40}, (tarn_span){10, 48}, random_between(TARN_SPEED_MIN, 999));
    check_comes_to_rest(pond, saturated_noise, steps);
    CHECK_OK(tarn_pond_set_absorbing(pond, true));
    check_comes_to_rest(pond, saturated_noise, steps);
    tarn_pond_destroy(pond);
  }
}

TEST(a_pond_is_known_to_be_still_within_80_steps) {
  tarn_pond *pond = make_pond(96, 96, TARN_DAMPING_DEFAULT, false);
  fill_pond(pond, saturated_noise);
  int steps_at_zero = 0;
  while (!tarn_pond_is_still(pond)) {
    tarn_pond_step(pond, 1);
    steps_at_zero = sum_heights(pond).mean_square == 0 ? steps_at_zero + 1 : 0;
    CHECK(steps_at_zero <= 80 && tarn_pond_steps_taken(pond) < 2000);
  }
  tarn_pond_destroy(pond);
}

TEST(an_undamped_pond_does_not_sink) {
  tarn_pond *pond = make_pond(128, 128, 0, false);
  CHECK_OK(tarn_pond_drop(pond, 50, 70, 10, -2048));
  double mean = 0;
  for (int sample = 0; sample < 100; sample++) {
    tarn_pond_step(pond, 31);
    mean += sum_heights(pond).mean / 100;
  }
  CHECK_NEAR(mean, 0, 4);
  tarn_pond_destroy(pond);
}

TEST(even_and_odd_cells_never_mix) {
  tarn_pond *pond = make_pond(41, 37, 9, false);
  tarn_pond_push(pond, 20, 18, 8000);
  for (int steps = 1; steps <= 60; steps++) {
    tarn_pond_step(pond, 1);
    CHECK(sum_heights(pond).mean_square > 0);
    for (int y = 0; y < 37; y++)
      for (int x = (y + steps + 1) % 2; x < 41; x += 2) CHECK_EQUAL(tarn_pond_height_at(pond, x, y), 0);
  }
  tarn_pond_destroy(pond);
}

static int ridge(int x, [[maybe_unused]] int y) {
  return (int)(7000 * exp(-(x - 150) * (x - 150) / 64.0));
}

static int crest_right_of(const tarn_pond *pond, int start, int y) {
  int crest = start;
  for (int x = start; x < tarn_pond_width(pond); x++)
    if (tarn_pond_height_at(pond, x, y) > tarn_pond_height_at(pond, crest, y)) crest = x;
  return crest;
}

TEST(waves_travel_at_their_speed_over_root_two) {
  for (int speed = TARN_SPEED_MIN; speed <= TARN_SPEED_FULL; speed += 250) {
    tarn_pond *pond = make_pond(300, 300, 0, false);
    slow_down(pond, (tarn_span){0, 300}, (tarn_span){0, 300}, speed);
    fill_pond(pond, ridge);
    tarn_pond_step(pond, 140 * TARN_SPEED_FULL / speed);
    CHECK_NEAR(crest_right_of(pond, 150, 150) - 150, 140 / sqrt(2), 2.5);
    tarn_pond_destroy(pond);
  }
}

TEST(a_damped_wave_is_gone_within_200_cells) {
  tarn_pond *pond = make_pond(600, 600, TARN_DAMPING_DEFAULT, false);
  CHECK_OK(tarn_pond_drop(pond, 300, 300, 10, -2048));
  while (!tarn_pond_is_still(pond)) {
    tarn_pond_step(pond, 4);
    tarn_span moving = tarn_pond_moving_span(pond, 300);
    CHECK(moving.begin >= moving.end || (moving.begin > 100 && moving.end < 500));
    CHECK(tarn_pond_steps_taken(pond) < 1000);
  }
  tarn_pond_destroy(pond);
}
