/* The edges of pond.h: refusals, clipping, and the largest sizes. */
#include <limits.h>

#include "check.h"
#include "measure.h"

TEST(sizes_and_kernels_that_cannot_be_had_are_refused) {
  tarn_pond *pond = nullptr;
  CHECK_STATUS(tarn_pond_create(2, 10, nullptr, &pond), TARN_ERROR_SIZE);
  CHECK_STATUS(tarn_pond_create(10, TARN_POND_MAX_SIZE + 1, nullptr, &pond), TARN_ERROR_SIZE);
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel <= TARN_KERNEL_COUNT; kernel++)
    if (!tarn_kernel_available(kernel))
      CHECK_STATUS(tarn_pond_create(10, 10, &(tarn_compute){.kernel = kernel}, &pond), TARN_ERROR_KERNEL);
  CHECK(!pond);
  tarn_pond_destroy(nullptr);
}

TEST(values_out_of_range_are_refused) {
  tarn_pond *pond = make_pond(20, 20, 6, false), *other = make_pond(20, 21, 6, false);
  CHECK_STATUS(tarn_pond_set_damping(pond, -1), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_set_damping(pond, TARN_DAMPING_MAX + 1), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_drop(pond, 5, 5, 0, 100), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_drop(pond, 5, 5, TARN_DROP_MAX_RADIUS + 1, 100), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_drop(pond, 5, 5, 3, -8192), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_set_speed(pond, 5, (tarn_span){0, 9}, TARN_SPEED_MIN - 1), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_set_speed(pond, 5, (tarn_span){0, 9}, TARN_SPEED_FULL + 1), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pond_copy(other, pond), TARN_ERROR_ARGUMENT);
  CHECK(tarn_pond_is_still(pond));
  tarn_pond_destroy(pond);
  tarn_pond_destroy(other);
}

TEST(any_coordinate_is_clipped) {
  tarn_pond *pond = make_pond(32, 20, 6, false);
  const int far[] = {INT_MIN, -1025, 1100, INT_MAX};
  for (size_t i = 0; i < sizeof far / sizeof *far; i++) {
    CHECK_OK(tarn_pond_drop(pond, far[i], 5, TARN_DROP_MAX_RADIUS, 8191));
    CHECK_OK(tarn_pond_drop(pond, 5, far[i], TARN_DROP_MAX_RADIUS, 8191));
    CHECK_OK(tarn_pond_set_wall(pond, far[i], (tarn_span){0, 9}, true));
    CHECK_OK(tarn_pond_set_speed(pond, far[i], (tarn_span){0, 9}, 500));
    tarn_pond_push(pond, far[i], 5, 100);
    CHECK_EQUAL(tarn_pond_height_at(pond, 5, far[i]), 0);
  }
  CHECK(tarn_pond_is_still(pond));
  tarn_pond_push(pond, 5, 5, INT_MAX);
  CHECK_EQUAL(tarn_pond_height_at(pond, 5, 5), TARN_HEIGHT_MAX);
  bool wall = false;
  CHECK_OK(tarn_pond_set_wall(pond, 5, (tarn_span){INT_MIN, INT_MAX}, true));
  CHECK(tarn_pond_wall_run(pond, 0, 5, &wall) == 32 && wall);
  CHECK_OK(tarn_pond_set_wall(pond, 5, (tarn_span){INT_MIN, INT_MAX}, false));
  CHECK(tarn_pond_wall_run(pond, 1, 5, &wall) == 31 && !wall);
  tarn_pond_destroy(pond);
}

TEST(a_pond_that_has_come_to_rest_takes_any_number_of_steps) {
  tarn_pond *pond = make_pond(200, 100, 6, false);
  CHECK_OK(tarn_pond_drop(pond, 60, 50, 10, -2048));
  tarn_pond_step(pond, UINT64_C(1) << 62);
  CHECK(tarn_pond_is_still(pond) && tarn_pond_steps_taken(pond) == UINT64_C(1) << 62);
  tarn_pond_destroy(pond);
}

/* WebAssembly has no untouched memory, and would clear the whole gigabyte. */
#ifndef __wasm__
TEST(a_drop_in_the_corner_of_the_largest_pond_is_like_one_in_a_small_pond) {
  enum { SMALL = 160, SHIFT = TARN_POND_MAX_SIZE - SMALL };
  tarn_pond *small = make_pond(SMALL, SMALL, 6, false),
            *largest = make_pond(TARN_POND_MAX_SIZE, TARN_POND_MAX_SIZE, 6, false);
  CHECK_OK(tarn_pond_drop(small, 140, 130, 10, -2048));
  CHECK_OK(tarn_pond_drop(largest, SHIFT + 140, SHIFT + 130, 10, -2048));
  tarn_pond_step(small, 90);
  tarn_pond_step(largest, 90);
  for (int y = 0; y < SMALL; y++)
    for (int x = 0; x < SMALL; x++)
      CHECK_EQUAL(tarn_pond_height_at(largest, SHIFT + x, SHIFT + y), tarn_pond_height_at(small, x, y));
  tarn_pond_destroy(small);
  tarn_pond_destroy(largest);
}
#endif
