/* Where the heights lie in memory.
 *
 * There are two planes, which take turns as `now` and `before`. A plane holds rows of slots, and
 * they are laid like bricks: every other row is indented by one slot, and a row that is indented in
 * one plane is flush in the other. A row is still one run of memory, but the step then finds three
 * of a cell's four neighbours in aligned vectors (kernels/ripple.h).
 *
 * Slots that hold no cell are zero, and so are the spare rows above and below. An indented row's
 * last cell, which is wall, may lie in the next row's first slot, so never write to it. */
#ifndef TARN_POND_GRID_H
#define TARN_POND_GRID_H

#include "kernels/ripple.h"

typedef struct pond_grid {
  int width, height;
  int columns;     /* of RIPPLE_COLUMN slots, across a row */
  ptrdiff_t pitch; /* slots from one row to the next */
  int16_t *planes[2];
  void *memory;
  size_t awaiting_huge_pages; /* bytes */
} pond_grid;

/* All heights start at zero, and memory that is never used is never touched. */
tarn_status tarn_grid_init(pond_grid *grid, int width, int height);
void tarn_grid_free(pond_grid *grid);

/* A large grid starts on small pages, because clearing huge ones would cost a lone drop more than
 * all its steps. Call this before much of the grid is used. */
void tarn_grid_use_huge_pages(pond_grid *grid);

static inline int grid_indent(int plane, int y) {
  return (plane + y) & 1;
}

static inline int16_t *grid_slots(const pond_grid *grid, int plane, int y) {
  return grid->planes[plane] + y * grid->pitch;
}

/* Row `y`, to be indexed by x. */
static inline int16_t *grid_cells(const pond_grid *grid, int plane, int y) {
  return grid_slots(grid, plane, y) + grid_indent(plane, y);
}

#endif
