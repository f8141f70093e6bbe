/* A bit for each tile of a pond. A tile is one column of slots in one band of rows. */
#ifndef TARN_POND_TILES_H
#define TARN_POND_TILES_H

#include <stdlib.h>
#include <string.h>

#include "pond/grid.h"
#include "pond/integers.h"

enum { BAND_ROWS = 8, TILES_PER_WORD = 64 };

typedef struct tile_map {
  uint64_t *bits;
  int bands;
  int words; /* in one band */
} tile_map;

static inline bool tiles_init(tile_map *map, const pond_grid *grid) {
  map->bands = divide_up(grid->height, BAND_ROWS);
  map->words = divide_up(grid->columns, TILES_PER_WORD);
  map->bits = calloc((size_t)map->bands * map->words, sizeof(uint64_t));
  return map->bits;
}

static inline void tiles_free(tile_map *map) {
  free(map->bits);
}

static inline uint64_t *tiles_at(const tile_map *map, int band, int word) {
  return &map->bits[band * map->words + word];
}

static inline void tiles_copy(tile_map *copy, const tile_map *map) {
  memcpy(copy->bits, map->bits, sizeof(uint64_t) * map->bands * map->words);
}

static inline void tiles_clear(tile_map *map, tarn_span bands) {
  memset(tiles_at(map, bands.begin, 0), 0, sizeof(uint64_t) * (bands.end - bands.begin) * map->words);
}

static inline int band_of_row(int y) {
  return (int)((unsigned)y / BAND_ROWS);
}

static inline tarn_span rows_of_band(int band, int height) {
  return (tarn_span){band * BAND_ROWS, smaller((band + 1) * BAND_ROWS, height)};
}

/* The columns of one word that are set in the band of any of these rows. */
static inline uint64_t tiles_over_rows(const tile_map *map, tarn_span rows, int word) {
  uint64_t tiles = 0;
  for (int band = band_of_row(rows.begin); band <= band_of_row(rows.end - 1); band++)
    tiles |= *tiles_at(map, band, word);
  return tiles;
}

/* The bits of `word` that stand for these columns. */
static inline uint64_t tiles_of_columns(tarn_span columns, int word) {
  int first = word * TILES_PER_WORD;
  columns = clip_span(columns, first, first + TILES_PER_WORD);
  if (span_is_empty(columns)) return 0;
  return UINT64_MAX >> (TILES_PER_WORD - (columns.end - columns.begin)) << (columns.begin - first);
}

/* Removes the lowest run of set bits from `*tiles`, which is not 0, and returns its columns. */
static inline tarn_span tiles_take_run(uint64_t *tiles, int word) {
  int begin = __builtin_ctzll(*tiles), first = word * TILES_PER_WORD;
  uint64_t carried = *tiles + (UINT64_C(1) << begin);
  *tiles &= carried;
  return (tarn_span){first + begin, first + (carried ? __builtin_ctzll(carried) : TILES_PER_WORD)};
}

#endif
