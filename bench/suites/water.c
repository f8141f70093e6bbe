#include "suites/water.h"

/* The gap is smaller than any region that can fall asleep. */
enum { PATCH_WIDTH = 16, PATCH_GAP_X = 48, PATCH_GAP_Y = 7 };

static bool patch_is_still_water(const tarn_pond *pond, int left, int y) {
  for (int x = left; x < left + PATCH_WIDTH; x++)
    if (tarn_pond_height_at(pond, x, y)) return false;
  bool wall = false;
  return tarn_pond_wall_run(pond, left, y, &wall) >= left + PATCH_WIDTH && !wall;
}

bool water_is_moving(const tarn_pond *pond, bench_size region) {
  for (int y = 1; y < region.height - 1; y += PATCH_GAP_Y)
    for (int x = 1; x + PATCH_WIDTH < region.width; x += PATCH_GAP_X)
      if (patch_is_still_water(pond, x, y)) return false;
  return !tarn_pond_is_still(pond);
}

/* Somewhere in the first half of a cell of the grid, and in the water. */
static int scatter(int start, uint32_t noise, int spacing, int side) {
  int place = start + 1 + (int)(noise % (spacing / 2));
  return place < side - 1 ? place : side - 2;
}

tarn_world *make_rippled_world(bench_size size, int spacing, const tarn_compute *compute) {
  tarn_world *world = nullptr;
  bench_require(tarn_world_create_pond(size.width, size.height, compute, &world));
  tarn_command drop = tarn_command_make(TARN_OP_DROP);
  drop.radius = spacing / 8;
  for (int top = 0; top < size.height; top += spacing)
    for (int left = 0; left < size.width; left += spacing) {
      uint32_t noise = bench_noise(left, top);
      drop.x = scatter(left, noise, spacing, size.width);
      drop.y = scatter(top, noise >> 8, spacing, size.height);
      drop.strength = noise >> 31 ? TARN_HEIGHT_MAX / 2 : -TARN_HEIGHT_MAX / 2;
      bench_require(tarn_world_apply(world, &drop));
    }
  tarn_world_advance(world, 2 * spacing);
  return world;
}
