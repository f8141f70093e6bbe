/* Absorbing edges and slower water. */
#include <stdlib.h>

#include "check.h"
#include "measure.h"

enum { ECHO_POND = 200, MARGIN = 160 };

/* The other builds compute the same heights, but mostly under an emulator, so they stop sooner. */
#if defined(__x86_64__)
enum { HOUR = 216000 };
#else
enum { HOUR = 27000 };
#endif

/* Adds up the heights, step by step, 50 cells from a drop. Several drops and a short line of cells
 * average out the rounding noise, which would hide so faint an echo. */
static void listen(tarn_pond *pond, int dx, int dy, int radius, int steps, int *heard) {
  int middle = tarn_pond_width(pond) / 2;
  for (int strength = 8000; strength > 7000; strength -= 500) {
    tarn_pond_calm(pond);
    CHECK_OK(tarn_pond_drop(pond, middle, middle, radius, strength));
    for (int step = 0; step < steps; step++) {
      tarn_pond_step(pond, 1);
      for (int i = -10; i <= 10; i++)
        heard[step] += tarn_pond_height_at(pond, middle + 50 * dx + i * dy, middle + 50 * dy + i * dx);
    }
  }
  tarn_pond_destroy(pond);
}

static int largest_difference(const int *a, const int *b, int count) {
  int largest = 0;
  for (int i = 0; i < count; i++)
    if (abs(a[i] - b[i]) > largest) largest = abs(a[i] - b[i]);
  return largest;
}

TEST(every_edge_echoes_under_5_percent_of_a_head_on_pulse) {
  enum { STEPS = 260 };
  const int directions[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  for (int edge = 0; edge < 4; edge++) {
    int dx = directions[edge][0], dy = directions[edge][1], radius = 8 + 3 * edge;
    int endless[STEPS] = {}, walled[STEPS] = {}, absorbed[STEPS] = {};
    listen(make_pond(ECHO_POND + MARGIN, ECHO_POND + MARGIN, 0, false), dx, dy, radius, STEPS, endless);
    listen(make_pond(ECHO_POND, ECHO_POND, 0, false), dx, dy, radius, STEPS, walled);
    listen(make_pond(ECHO_POND, ECHO_POND, 0, true), dx, dy, radius, STEPS, absorbed);
    double echo =
        (double)largest_difference(absorbed, endless, STEPS) / largest_difference(walled, endless, STEPS);
    CHECK_THAT(echo < 0.05, "edge %d echoes %.3f", edge, echo);
  }
}

/* Steps a tank under a short line oscillator, and averages over the time. */
static height_sums run_tank(tarn_pond *pond, int steps, int strength) {
  enum { SAMPLE_PERIOD = 101 };
  height_sums average = {};
  int samples = steps / SAMPLE_PERIOD;
  for (int step = 1; step <= steps; step++) {
    int push = (int)lround(strength * sin((double)tarn_pond_steps_taken(pond) * 2 * M_PI / 28.3));
    for (int y = 38; y < 42; y++) tarn_pond_push(pond, 34, y, push);
    tarn_pond_step(pond, 1);
    if (step % SAMPLE_PERIOD != 0) continue;
    height_sums sums = sum_heights(pond);
    average.mean += sums.mean / samples;
    average.mean_square += sums.mean_square / samples;
  }
  return average;
}

/* The block of slow water traps some of what enters it, which is the hard case. */
TEST(a_tank_is_level_after_an_hour) {
  tarn_pond *pond = make_pond(96, 80, 0, true);
  slow_down(pond, (tarn_span){28, 52}, (tarn_span){44, 66}, 500);
  run_tank(pond, 6000, 600);
  height_sums early = run_tank(pond, 10000, 600);
  run_tank(pond, HOUR - 26000, 600);
  height_sums late = run_tank(pond, 10000, 600);
  CHECK(early.mean_square > 100 * 100);
  CHECK_NEAR(late.mean_square / early.mean_square, 1, 0.03);
  CHECK_NEAR(late.mean, 0, 10);
  /* What remains without the oscillator is an hour's rounding noise. */
  run_tank(pond, 6000, 0);
  CHECK(run_tank(pond, 2000, 0).mean_square < 15 * 15);
  tarn_pond_destroy(pond);
}

TEST(the_border_is_stable_in_the_slowest_water) {
  const int sizes[] = {5, 40, 70};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    tarn_pond *pond = make_pond(sizes[i], sizes[i], 0, true);
    slow_down(pond, (tarn_span){0, sizes[i]}, (tarn_span){0, sizes[i]}, TARN_SPEED_MIN);
    fill_pond(pond, saturated_noise);
    tarn_pond_step(pond, 10000);
    CHECK(sum_heights(pond).mean_square < 50 * 50);
    tarn_pond_destroy(pond);
  }
}
