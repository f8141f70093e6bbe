#include "picture/backdrop.h"

#include <string.h>

#include "picture/colour.h"

enum { TILE_SIZE = 32, WALL_ALPHA = 128 };

/* Pool tiles, whose straight joints show how the water bends them. */
static void plain_floor_row(int y, int width, int height, rgba *row) {
  rgba water = rgba_mix(rgba_of(44, 138, 160), rgba_of(16, 84, 122), y * 255 / height);
  rgba joint = rgba_mix(water, rgba_of(170, 220, 228), 60);
  for (int x = 0; x < width; x += TILE_SIZE) {
    uint32_t shade = tile_shade(x / TILE_SIZE, y / TILE_SIZE);
    rgba tile = y % TILE_SIZE == 0 ? joint : rgba_mix(water, rgba_of(110, 200, 205), shade * 2);
    row[x] = joint;
    for (int i = x + 1; i < x + TILE_SIZE && i < width; i++) row[i] = tile;
  }
}

static void lay_barrier_row(const rgba *barrier, int width, rgba *row, bool *covered) {
  for (int x = 0; x < width; x++) {
    covered[x] = rgba_alpha(barrier[x]) >= WALL_ALPHA;
    row[x] = rgba_over(barrier[x], row[x]);
  }
}

static void copy_floor_row(const rgba *floor, int width, rgba *row) {
  for (int x = 0; x < width; x++) row[x] = floor[x] | RGBA_OPAQUE;
}

void tarn_backdrop_compose(backdrop *scene, const tarn_image *floor, const tarn_image *barrier) {
  int width = scene->width;
  for (int y = 0; y < scene->height; y++) {
    rgba *row = scene->pixels + (size_t)y * width;
    bool *covered = scene->covered + (size_t)y * width;
    if (floor)
      copy_floor_row(image_row(floor, y), width, row);
    else
      plain_floor_row(y, width, scene->height, row);
    if (barrier)
      lay_barrier_row(image_row(barrier, y), width, row, covered);
    else if (scene->composed)
      memset(covered, 0, width);
  }
  scene->composed = true;
}
