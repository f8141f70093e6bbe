#include "plain_pond.h"

#include <stdlib.h>

#include "check.h"

static bool in_ring(const plain_pond *pond, int x, int y) {
  return x == 0 || y == 0 || x == pond->width - 1 || y == pond->height - 1;
}

plain_pond plain_create(int width, int height) {
  plain_pond pond = {.width = width, .height = height, .damping = 6};
  pond.cells = calloc((size_t)width * height, sizeof(plain_cell));
  CHECK(pond.cells);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      pond.cells[y * width + x] = (plain_cell){.speed = 1000, .wall = in_ring(&pond, x, y)};
  return pond;
}

void plain_destroy(plain_pond *pond) {
  free(pond->cells);
}

plain_cell *plain_at(const plain_pond *pond, int x, int y) {
  if (x < 0 || y < 0 || x >= pond->width || y >= pond->height) return nullptr;
  return &pond->cells[y * pond->width + x];
}

static int clamped(int height) {
  return height < -8192 ? -8192 : height > 8191 ? 8191 : height;
}

void plain_set(plain_pond *pond, tarn_field field, int x, int y, int height) {
  plain_cell *cell = plain_at(pond, x, y);
  if (cell && !cell->wall) cell->height[field] = clamped(height);
}

void plain_add(plain_pond *pond, tarn_field field, int x, int y, int amount) {
  plain_cell *cell = plain_at(pond, x, y);
  if (cell) plain_set(pond, field, x, y, cell->height[field] + amount);
}

void plain_set_wall(plain_pond *pond, int x, int y, bool wall) {
  plain_cell *cell = plain_at(pond, x, y);
  if (!cell || in_ring(pond, x, y)) return;
  cell->wall = wall;
  if (wall) cell->height[0] = cell->height[1] = 0;
}

void plain_drop(plain_pond *pond, int x, int y, int radius, int strength) {
  int64_t square = (int64_t)radius * radius;
  for (int row = 0; row < pond->height; row++) {
    for (int column = 0; column < pond->width; column++) {
      int64_t dx = (int64_t)column - x, dy = (int64_t)row - y, left = square - dx * dx - dy * dy;
      if (left <= 0) continue;
      int amount = (int)(strength * left * left / (square * square));
      plain_add(pond, TARN_FIELD_NOW, column, row, amount);
      plain_add(pond, TARN_FIELD_BEFORE, column, row, amount);
    }
  }
}

static int scale(int value, int fraction) {
  return (value * fraction + 16384) >> 15;
}

static int pull(int place, int size) {
  int sign = 2 * place < size ? 1 : -1, depth = 31 - (sign > 0 ? place : size - 1 - place);
  return depth > 0 ? sign * (3 * depth * depth * depth / 7) : 0;
}

static int next_height(const plain_pond *pond, int x, int y) {
  const plain_cell *cell = &pond->cells[y * pond->width + x];
  int now = cell->height[TARN_FIELD_NOW], before = cell->height[TARN_FIELD_BEFORE];
  int left = cell[-1].height[TARN_FIELD_NOW], right = cell[1].height[TARN_FIELD_NOW];
  int up = cell[-pond->width].height[TARN_FIELD_NOW], down = cell[pond->width].height[TARN_FIELD_NOW];
  int half = (left + right + up + down + (pond->damping == 0 ? (int)(pond->steps & 1) : 0)) >> 1;
  if (cell->speed < 1000) {
    int slowness = (int)((1000000 - cell->speed * cell->speed) * 32768LL / 1000000) | 1;
    half -= scale(half - 2 * now, slowness);
  }
  int v = half - before;
  if (cell->speed < 1000 && pond->steps % 256 == 0 && v != before) v += v > before ? -1 : 1;
  if (pond->absorbing) {
    int pace = 23 * cell->speed;
    int pull_x = scale(pull(x, pond->width), pace), pull_y = scale(pull(y, pond->height), pace);
    v += scale(right - left, scale(pull_x, pace)) + scale(down - up, scale(pull_y, pace)) -
         scale(v - before, abs(pull_x) + abs(pull_y));
  }
  if (pond->damping == 0) return clamped(v);
  v -= v >> pond->damping;
  return clamped(cell->speed < 1000 && v > 0 ? v - 1 : v);
}

void plain_step(plain_pond *pond, int steps) {
  for (; steps > 0; steps--, pond->steps++) {
    for (int y = 1; y < pond->height - 1; y++) {
      for (int x = 1; x < pond->width - 1; x++) {
        plain_cell *cell = &pond->cells[y * pond->width + x];
        if (!cell->wall) cell->height[TARN_FIELD_BEFORE] = next_height(pond, x, y);
      }
    }
    for (int i = 0; i < pond->width * pond->height; i++) {
      int *height = pond->cells[i].height, next = height[TARN_FIELD_BEFORE];
      height[TARN_FIELD_BEFORE] = height[TARN_FIELD_NOW];
      height[TARN_FIELD_NOW] = next;
    }
  }
}

static void check_same_heights(const tarn_pond *pond, const plain_pond *expected, int y, const char *label) {
  static int16_t heights[TARN_POND_MAX_SIZE];
  const plain_cell *row = plain_at(expected, 0, y);
  tarn_span moving = tarn_pond_moving_span(pond, y);
  bool still = tarn_pond_is_still(pond);
  for (tarn_field field = TARN_FIELD_NOW; field <= TARN_FIELD_BEFORE; field++) {
    tarn_pond_read_row(pond, field, y, (tarn_span){0, expected->width}, heights);
    for (int x = 0; x < expected->width; x++) {
      CHECK_THAT(heights[x] == row[x].height[field], "%s: field %d at (%d, %d) is %d, not %d", label, field,
                 x, y, heights[x], row[x].height[field]);
      CHECK_THAT(heights[x] == 0 || (!still && x >= moving.begin && x < moving.end),
                 "%s: (%d, %d) moves but is said to be still", label, x, y);
    }
  }
}

static void check_same_terrain(const tarn_pond *pond, const plain_pond *expected, int y, const char *label) {
  const plain_cell *row = plain_at(expected, 0, y);
  int wall_end = 0, speed_end = 0, speed = 0;
  bool wall = false;
  for (int x = 0; x < expected->width; x++) {
    CHECK_THAT(x == 0 ||
                   ((x == wall_end) == (row[x].wall != wall) && (x == speed_end) == (row[x].speed != speed)),
               "%s: a run ends wrongly at (%d, %d)", label, x, y);
    if (x == wall_end) wall_end = tarn_pond_wall_run(pond, x, y, &wall);
    if (x == speed_end) speed_end = tarn_pond_speed_run(pond, x, y, &speed);
    CHECK_THAT(wall == row[x].wall && speed == row[x].speed, "%s: wrong terrain at (%d, %d)", label, x, y);
  }
  CHECK(wall_end == expected->width && speed_end == expected->width);
}

void check_same_pond(const tarn_pond *pond, const plain_pond *expected, const char *label) {
  CHECK_EQUAL(tarn_pond_steps_taken(pond), expected->steps);
  CHECK_EQUAL(tarn_pond_damping(pond), expected->damping);
  CHECK_EQUAL(tarn_pond_absorbing(pond), expected->absorbing);
  for (int y = 0; y < expected->height; y++) {
    check_same_heights(pond, expected, y, label);
    check_same_terrain(pond, expected, y, label);
  }
}
