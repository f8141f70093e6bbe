#include "pond/terrain.h"

#include <stdlib.h>
#include <string.h>

enum {
  BORDER = 30,             /* cells deep, inside the outer ring */
  PACE_PER_THOUSANDTH = 23 /* 32768 / sqrt(2) / 1000 */
};

/* The length of an array by x, which starts at x = -1. */
static size_t array_length(const pond_terrain *terrain) {
  return (size_t)terrain->columns * RIPPLE_COLUMN + 1;
}

static bool has_own_water(const pond_terrain *terrain, const ripple_row *row) {
  return row->water[0] != terrain->open.water[0];
}

static bool has_own_speed(const pond_terrain *terrain, const ripple_row *row) {
  return row->slowness != terrain->open.slowness;
}

/* A row's two sets of water bits are one block of memory, and so are its slowness and pace. */
static size_t water_bytes(const pond_terrain *terrain) {
  return 2 * sizeof(uint32_t) * terrain->columns;
}

static size_t speed_bytes(const pond_terrain *terrain) {
  return 2 * sizeof(int16_t) * array_length(terrain);
}

static bool allocate_water(const pond_terrain *terrain, ripple_row *row) {
  uint32_t *block = calloc(1, water_bytes(terrain));
  if (!block) return false;
  row->water[0] = block;
  row->water[1] = block + terrain->columns;
  return true;
}

static bool allocate_speed(const pond_terrain *terrain, ripple_row *row) {
  int16_t *block = calloc(1, speed_bytes(terrain));
  if (!block) return false;
  row->slowness = block + 1;
  row->pace = block + 1 + array_length(terrain);
  return true;
}

/* Each of these two makes a part of `row` safe to change. */
static bool own_water(const pond_terrain *terrain, ripple_row *row) {
  if (has_own_water(terrain, row)) return true;
  if (!allocate_water(terrain, row)) return false;
  memcpy(row->water[0], terrain->open.water[0], water_bytes(terrain));
  return true;
}

static bool own_speed(pond_terrain *terrain, ripple_row *row) {
  if (has_own_speed(terrain, row)) return true;
  if (!allocate_speed(terrain, row)) return false;
  memcpy(row->slowness - 1, terrain->open.slowness - 1, speed_bytes(terrain));
  terrain->was_ever_slow = true;
  return true;
}

static void fill_water(ripple_row *row, tarn_span span, bool water) {
  for (int indent = 0; indent < 2; indent++)
    fill_bits(row->water[indent], (tarn_span){span.begin + indent, span.end + indent}, water);
}

static void fill_speed(ripple_row *row, tarn_span span, int speed) {
  const int64_t full = TARN_SPEED_FULL * TARN_SPEED_FULL;
  int16_t slowness = (int16_t)((full - speed * speed) * 32768 / full);
  /* An odd fraction makes no ties, whose rounding up would lift the water. */
  if (slowness > 0) slowness |= 1;
  for (int x = span.begin; x < span.end; x++) {
    row->slowness[x] = slowness;
    row->pace[x] = (int16_t)(speed * PACE_PER_THOUSANDTH);
  }
}

/* The border's strength at a place along an axis, signed to point away from the nearer edge. */
static int16_t pull_at(int place, int size) {
  int from_end = size - 1 - place, depth = BORDER + 1 - smaller(place, from_end);
  if (depth <= 0) return 0;
  /* It ends at 0.35. From 0.42 on, the corners would be unstable. */
  int strength = 3 * depth * depth * depth / 7;
  return (int16_t)(place <= from_end ? strength : -strength);
}

typedef bool column_test(const ripple_row *row, int column);

static bool has_wall(const ripple_row *row, int column) {
  return (row->water[0][column] & row->water[1][column]) != UINT32_MAX;
}

static bool has_slow_water(const ripple_row *row, int column) {
  static const int16_t open[1 + RIPPLE_COLUMN];
  return memcmp(row->slowness + column * RIPPLE_COLUMN - 1, open, sizeof open) != 0;
}

/* The columns that hold these cells, in a flush row or an indented one. */
static tarn_span columns_of(const pond_terrain *terrain, tarn_span cells) {
  return (tarn_span){cells.begin / RIPPLE_COLUMN, smaller(cells.end / RIPPLE_COLUMN + 1, terrain->columns)};
}

static void mark_tiles(const pond_terrain *terrain, tile_map *map, int y, tarn_span cells) {
  tarn_span columns = columns_of(terrain, cells);
  for (int word = columns.begin / TILES_PER_WORD; word * TILES_PER_WORD < columns.end; word++)
    *tiles_at(map, band_of_row(y), word) |= tiles_of_columns(columns, word);
}

/* Unmarks the tiles of these cells in which no row passes the test any more. */
static void unmark_tiles(const pond_terrain *terrain, tile_map *map, int y, tarn_span cells,
                         column_test *test) {
  tarn_span columns = columns_of(terrain, cells), rows = rows_of_band(band_of_row(y), terrain->height);
  for (int column = columns.begin; column < columns.end; column++) {
    uint64_t *tiles = tiles_at(map, band_of_row(y), column / TILES_PER_WORD);
    uint64_t tile = UINT64_C(1) << column % TILES_PER_WORD;
    bool passes = !(*tiles & tile);
    /* Shapes are erased from the top down, so the lowest row is the likeliest to pass. */
    for (int row = rows.end - 1; !passes && row >= rows.begin; row--)
      passes = test(&terrain->rows[row], column);
    if (!passes) *tiles &= ~tile;
  }
}

static void mark_outer_ring(pond_terrain *terrain) {
  int width = terrain->width;
  for (int y = 0; y < terrain->height; y += BAND_ROWS) {
    mark_tiles(terrain, &terrain->walled, y, (tarn_span){0, 1});
    mark_tiles(terrain, &terrain->walled, y, (tarn_span){width - 1, width});
  }
  mark_tiles(terrain, &terrain->walled, 0, (tarn_span){0, width});
  mark_tiles(terrain, &terrain->walled, terrain->height - 1, (tarn_span){0, width});
}

tarn_status tarn_terrain_init(pond_terrain *terrain, const pond_grid *grid) {
  int width = grid->width, height = grid->height;
  *terrain = (pond_terrain){.width = width, .height = height, .columns = grid->columns};
  terrain->pull = calloc(array_length(terrain), sizeof(int16_t));
  if (!terrain->pull || !allocate_water(terrain, &terrain->open) || !allocate_speed(terrain, &terrain->open))
    return TARN_ERROR_MEMORY;
  fill_water(&terrain->open, (tarn_span){1, width - 1}, true);
  fill_speed(&terrain->open, (tarn_span){0, width}, TARN_SPEED_FULL);
  for (int x = 0; x < width; x++) terrain->pull[x + 1] = pull_at(x, width);

  if (!tiles_init(&terrain->walled, grid) || !tiles_init(&terrain->slow, grid)) return TARN_ERROR_MEMORY;
  mark_outer_ring(terrain);
  terrain->rows = malloc(height * sizeof(ripple_row));
  if (!terrain->rows) return TARN_ERROR_MEMORY;
  for (int y = 0; y < height; y++) {
    terrain->rows[y] = terrain->open;
    terrain->rows[y].pull = pull_at(y, height);
  }
  bool walled =
      allocate_water(terrain, &terrain->rows[0]) && allocate_water(terrain, &terrain->rows[height - 1]);
  return walled ? TARN_OK : TARN_ERROR_MEMORY;
}

void tarn_terrain_free(pond_terrain *terrain) {
  for (int y = 0; terrain->rows && y < terrain->height; y++) {
    const ripple_row *row = &terrain->rows[y];
    if (has_own_water(terrain, row)) free(row->water[0]);
    if (has_own_speed(terrain, row)) free(row->slowness - 1);
  }
  free(terrain->open.water[0]);
  if (terrain->open.slowness) free(terrain->open.slowness - 1);
  tiles_free(&terrain->walled);
  tiles_free(&terrain->slow);
  free(terrain->rows);
  free(terrain->pull);
}

/* Speeds differ only in tiles that are slow in one pond or the other. */
static void copy_speeds(pond_terrain *copy, const pond_terrain *terrain, int y) {
  for (int word = 0; word < terrain->slow.words; word++) {
    uint64_t tiles =
        *tiles_at(&copy->slow, band_of_row(y), word) | *tiles_at(&terrain->slow, band_of_row(y), word);
    while (tiles) {
      tarn_span columns = tiles_take_run(&tiles, word);
      int first = columns.begin * RIPPLE_COLUMN;
      size_t bytes = sizeof(int16_t) * RIPPLE_COLUMN * (columns.end - columns.begin);
      memcpy(copy->rows[y].slowness + first, terrain->rows[y].slowness + first, bytes);
      memcpy(copy->rows[y].pace + first, terrain->rows[y].pace + first, bytes);
    }
  }
}

tarn_status tarn_terrain_copy(pond_terrain *copy, const pond_terrain *terrain) {
  /* All the memory comes first, so that a failure changes nothing. */
  for (int y = 0; y < terrain->height; y++) {
    if (has_own_water(terrain, &terrain->rows[y]) && !own_water(copy, &copy->rows[y]))
      return TARN_ERROR_MEMORY;
    if (has_own_speed(terrain, &terrain->rows[y]) && !own_speed(copy, &copy->rows[y]))
      return TARN_ERROR_MEMORY;
  }
  for (int y = 0; y < terrain->height; y++) {
    ripple_row *row = &copy->rows[y];
    if (has_own_water(copy, row)) memcpy(row->water[0], terrain->rows[y].water[0], water_bytes(copy));
    if (has_own_speed(copy, row)) copy_speeds(copy, terrain, y);
  }
  tiles_copy(&copy->walled, &terrain->walled);
  tiles_copy(&copy->slow, &terrain->slow);
  copy->absorbing = terrain->absorbing;
  return TARN_OK;
}

tarn_status tarn_terrain_set_wall(pond_terrain *terrain, int y, tarn_span span, bool wall) {
  ripple_row *row = &terrain->rows[y];
  if (!wall && !has_own_water(terrain, row)) return TARN_OK;
  if (!own_water(terrain, row)) return TARN_ERROR_MEMORY;
  fill_water(row, span, !wall);
  if (wall)
    mark_tiles(terrain, &terrain->walled, y, span);
  else
    unmark_tiles(terrain, &terrain->walled, y, span, has_wall);
  return TARN_OK;
}

tarn_status tarn_terrain_set_speed(pond_terrain *terrain, int y, tarn_span span, int speed) {
  ripple_row *row = &terrain->rows[y];
  if (speed == TARN_SPEED_FULL && !has_own_speed(terrain, row)) return TARN_OK;
  if (!own_speed(terrain, row)) return TARN_ERROR_MEMORY;
  fill_speed(row, span, speed);
  if (speed < TARN_SPEED_FULL)
    mark_tiles(terrain, &terrain->slow, y, span);
  else
    unmark_tiles(terrain, &terrain->slow, y, span, has_slow_water);
  return TARN_OK;
}

int tarn_terrain_speed_run(const pond_terrain *terrain, int x, int y, int *speed) {
  const ripple_row *row = &terrain->rows[y];
  *speed = row->pace[x] / PACE_PER_THOUSANDTH;
  if (!has_own_speed(terrain, row)) return terrain->width;
  int end = x + 1;
  /* A stretch is all alike if it equals itself moved by one cell. */
  while (end + RIPPLE_COLUMN <= terrain->width &&
         memcmp(row->pace + end - 1, row->pace + end, RIPPLE_COLUMN * sizeof(int16_t)) == 0)
    end += RIPPLE_COLUMN;
  while (end < terrain->width && row->pace[end] == row->pace[x]) end++;
  return end;
}

uint64_t tarn_terrain_border_tiles(const pond_terrain *terrain, tarn_span rows, int word) {
  if (rows.begin <= BORDER || rows.end >= terrain->height - BORDER) return UINT64_MAX;
  tarn_span inner = {divide_up(BORDER + 2, RIPPLE_COLUMN), (terrain->width - 1 - BORDER) / RIPPLE_COLUMN};
  return ~tiles_of_columns(inner, word);
}
