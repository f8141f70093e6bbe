/* The parts of a pond, for the files of this folder alone. */
#ifndef TARN_POND_STATE_H
#define TARN_POND_STATE_H

#include "pond/activity.h"
#include "pond/backlog.h"
#include "pond/grid.h"
#include "pond/terrain.h"

struct tarn_pond {
  pond_grid grid;
  pond_terrain terrain;
  pond_activity activity;
  pond_backlog backlog;
  int open_batches;
  int now_plane;
  int damping;
  uint64_t steps_taken; /* without those in the backlog */
  const ripple_kernels *kernels;
  tarn_jobs jobs;
};

void tarn_pond_take_backlog(tarn_pond *pond);

/* Comes before anything that reads heights or changes the rules. Steps are owed only within a
 * batch, where even a reader has the pond to itself. */
static inline void pond_catch_up(const tarn_pond *pond) {
  if (pond->backlog.steps > 0) tarn_pond_take_backlog((tarn_pond *)pond);
}

/* Comes before writing to the tiles that are awake in `activity`. */
static inline void pond_ready_pages(tarn_pond *pond, const pond_activity *activity) {
  if (pond->grid.awaiting_huge_pages && activity_is_widespread(activity))
    tarn_grid_use_huge_pages(&pond->grid);
}

/* Comes before making any of these cells move. */
static inline void pond_wake(tarn_pond *pond, int y, tarn_span cells) {
  tarn_activity_wake(&pond->activity, y, cells);
  pond_ready_pages(pond, &pond->activity);
}

/* A row of a field, to be indexed by x. */
static inline int16_t *pond_cells(const tarn_pond *pond, tarn_field field, int y) {
  return grid_cells(&pond->grid, pond->now_plane ^ (field == TARN_FIELD_BEFORE), y);
}

/* The part of a span of row `y` that lies inside the outer ring. */
static inline tarn_span pond_inner_span(const tarn_pond *pond, int y, tarn_span span) {
  if (y < 1 || y >= pond->grid.height - 1) return (tarn_span){0, 0};
  return clip_span(span, 1, pond->grid.width - 1);
}

#endif
