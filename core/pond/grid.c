#include "pond/grid.h"

#include <stdlib.h>
#if defined(__linux__)
#include <sys/mman.h>
#endif

#include "pond/integers.h"

enum {
  LINE = 64,
  /* A load waits for an earlier store whose address has the same low 12 bits. */
  ALIAS_PERIOD = 4096,
  ALIAS_MARGIN = 256,
  HUGE_PAGE = 2 << 20,
  LARGE_GRID = 8 * HUGE_PAGE
};

static int alias_distance(int bytes) {
  int rest = abs(bytes) % ALIAS_PERIOD;
  return smaller(rest, ALIAS_PERIOD - rest);
}

/* Keeps neighbouring rows from aliasing, or from crowding into the same sets of a cache. */
static int padded_row(int bytes) {
  while (bytes > ALIAS_MARGIN && alias_distance(bytes) < ALIAS_MARGIN) bytes += LINE;
  return bytes;
}

/* The offset between the planes, within a period, that best parts the rows read from those written. */
static int best_stagger(int row_bytes) {
  int best = 0, best_distance = -1;
  for (int stagger = 0; stagger < ALIAS_PERIOD; stagger += LINE) {
    int distance = ALIAS_PERIOD;
    for (int rows = -2; rows <= 2; rows++)
      distance = smaller(distance, alias_distance(stagger + rows * row_bytes));
    if (distance <= best_distance) continue;
    best = stagger;
    best_distance = distance;
  }
  return best;
}

static size_t round_up(size_t value, size_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

#if defined(__linux__)
static size_t alignment_for(size_t bytes) {
  return bytes >= HUGE_PAGE / 2 ? HUGE_PAGE : LINE;
}

void tarn_grid_use_huge_pages(pond_grid *grid) {
  if (grid->awaiting_huge_pages) madvise(grid_slots(grid, 0, -1), grid->awaiting_huge_pages, MADV_HUGEPAGE);
  grid->awaiting_huge_pages = 0;
}
#else
static size_t alignment_for([[maybe_unused]] size_t bytes) {
  return LINE;
}

void tarn_grid_use_huge_pages([[maybe_unused]] pond_grid *grid) {}
#endif

tarn_status tarn_grid_init(pond_grid *grid, int width, int height) {
  int columns = divide_up(width, RIPPLE_COLUMN);
  int row_bytes = padded_row(columns * RIPPLE_COLUMN * (int)sizeof(int16_t));
  size_t plane_bytes = (size_t)row_bytes * (height + 2);
  size_t second_plane = round_up(plane_bytes, ALIAS_PERIOD) + best_stagger(row_bytes);
  *grid = (pond_grid){
      .width = width, .height = height, .columns = columns, .pitch = row_bytes / (int)sizeof(int16_t)};
  size_t alignment = alignment_for(second_plane + plane_bytes),
         bytes = round_up(second_plane + plane_bytes, alignment);
  /* calloc, unlike aligned_alloc and memset, leaves fresh pages untouched. */
  grid->memory = calloc(1, bytes + alignment);
  if (!grid->memory) return TARN_ERROR_MEMORY;
  char *start = (char *)grid->memory + (alignment - (uintptr_t)grid->memory % alignment);
  grid->planes[0] = (int16_t *)(start + row_bytes);
  grid->planes[1] = (int16_t *)(start + second_plane + row_bytes);
  if (alignment == HUGE_PAGE) grid->awaiting_huge_pages = bytes;
  if (bytes < LARGE_GRID) tarn_grid_use_huge_pages(grid);
  return TARN_OK;
}

void tarn_grid_free(pond_grid *grid) {
  free(grid->memory);
}
