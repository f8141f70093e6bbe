/* A pond's life, its settings and its terrain. */
#include <stdlib.h>
#include <string.h>

#include "pond/state.h"

static bool is_valid_size(int size) {
  return size >= TARN_POND_MIN_SIZE && size <= TARN_POND_MAX_SIZE;
}

tarn_status tarn_pond_create(int width, int height, const tarn_compute *compute, tarn_pond **pond) {
  *pond = nullptr;
  tarn_compute chosen = compute ? *compute : (tarn_compute){};
  if (!is_valid_size(width) || !is_valid_size(height)) return TARN_ERROR_SIZE;
  if (!tarn_kernel_available(chosen.kernel)) return TARN_ERROR_KERNEL;
  tarn_pond *made = calloc(1, sizeof *made);
  if (!made) return TARN_ERROR_MEMORY;
  made->damping = TARN_DAMPING_DEFAULT;
  made->kernels = ripple_kernels_for(chosen.kernel);
  made->jobs = chosen.jobs;
  tarn_status status = tarn_grid_init(&made->grid, width, height);
  if (status == TARN_OK) status = tarn_terrain_init(&made->terrain, &made->grid);
  if (status == TARN_OK) status = tarn_activity_init(&made->activity, &made->grid);
  if (status == TARN_OK)
    *pond = made;
  else
    tarn_pond_destroy(made);
  return status;
}

void tarn_pond_destroy(tarn_pond *pond) {
  if (!pond) return;
  tarn_backlog_free(&pond->backlog);
  tarn_activity_free(&pond->activity);
  tarn_terrain_free(&pond->terrain);
  tarn_grid_free(&pond->grid);
  free(pond);
}

/* Overwrites some columns of a band with those of `source`, or with zeros if it is nullptr. */
static void overwrite_columns(tarn_pond *pond, const tarn_pond *source, int band, tarn_span columns) {
  tarn_span rows = rows_of_band(band, pond->grid.height);
  int first = columns.begin * RIPPLE_COLUMN;
  size_t bytes = sizeof(int16_t) * RIPPLE_COLUMN * (columns.end - columns.begin);
  for (int plane = 0; plane < 2; plane++) {
    for (int y = rows.begin; y < rows.end; y++) {
      int16_t *slots = grid_slots(&pond->grid, plane, y) + first;
      if (source)
        memcpy(slots, grid_slots(&source->grid, plane, y) + first, bytes);
      else
        memset(slots, 0, bytes);
    }
  }
}

/* Sleeping tiles are zero already, so only those awake in either pond are touched. */
static void overwrite_heights(tarn_pond *pond, const tarn_pond *source) {
  const tile_map *awake = &pond->activity.awake;
  for (int band = 0; band < awake->bands; band++) {
    for (int word = 0; word < awake->words; word++) {
      uint64_t tiles = *tiles_at(awake, band, word);
      if (source) tiles |= *tiles_at(&source->activity.awake, band, word);
      while (tiles) overwrite_columns(pond, source, band, tiles_take_run(&tiles, word));
    }
  }
}

tarn_status tarn_pond_copy(tarn_pond *copy, const tarn_pond *pond) {
  if (copy == pond) return TARN_OK;
  if (copy->grid.width != pond->grid.width || copy->grid.height != pond->grid.height)
    return TARN_ERROR_ARGUMENT;
  pond_catch_up(copy);
  pond_catch_up(pond);
  tarn_status status = tarn_terrain_copy(&copy->terrain, &pond->terrain);
  if (status != TARN_OK) return status;
  pond_ready_pages(copy, &pond->activity);
  overwrite_heights(copy, pond);
  tarn_activity_copy(&copy->activity, &pond->activity);
  copy->now_plane = pond->now_plane;
  copy->damping = pond->damping;
  copy->steps_taken = pond->steps_taken;
  return TARN_OK;
}

void tarn_pond_calm(tarn_pond *pond) {
  pond_catch_up(pond);
  overwrite_heights(pond, nullptr);
  tarn_activity_clear(&pond->activity);
}

int tarn_pond_width(const tarn_pond *pond) {
  return pond->grid.width;
}

int tarn_pond_height(const tarn_pond *pond) {
  return pond->grid.height;
}

uint64_t tarn_pond_steps_taken(const tarn_pond *pond) {
  return pond->steps_taken + pond->backlog.steps;
}

void tarn_pond_set_steps_taken(tarn_pond *pond, uint64_t steps) {
  pond_catch_up(pond);
  pond->steps_taken = steps;
}

tarn_status tarn_pond_set_damping(tarn_pond *pond, int damping) {
  if (damping < 0 || damping > TARN_DAMPING_MAX) return TARN_ERROR_ARGUMENT;
  pond_catch_up(pond);
  pond->damping = damping;
  return TARN_OK;
}

int tarn_pond_damping(const tarn_pond *pond) {
  return pond->damping;
}

tarn_status tarn_pond_set_absorbing(tarn_pond *pond, bool absorbing) {
  pond_catch_up(pond);
  pond->terrain.absorbing = absorbing;
  return TARN_OK;
}

bool tarn_pond_absorbing(const tarn_pond *pond) {
  return pond->terrain.absorbing;
}

tarn_status tarn_pond_set_wall(tarn_pond *pond, int y, tarn_span span, bool wall) {
  span = pond_inner_span(pond, y, span);
  if (span_is_empty(span)) return TARN_OK;
  pond_catch_up(pond);
  tarn_status status = tarn_terrain_set_wall(&pond->terrain, y, span, wall);
  if (status != TARN_OK || !wall) return status;
  tarn_span moving = tarn_pond_moving_span(pond, y);
  span = clip_span(span, moving.begin, moving.end);
  for (int plane = 0; plane < 2 && !span_is_empty(span); plane++)
    memset(grid_cells(&pond->grid, plane, y) + span.begin, 0, sizeof(int16_t) * (span.end - span.begin));
  return TARN_OK;
}

tarn_status tarn_pond_set_speed(tarn_pond *pond, int y, tarn_span span, int speed) {
  if (speed < TARN_SPEED_MIN || speed > TARN_SPEED_FULL) return TARN_ERROR_ARGUMENT;
  span = clip_span(span, 0, pond->grid.width);
  if (y < 0 || y >= pond->grid.height || span_is_empty(span)) return TARN_OK;
  pond_catch_up(pond);
  return tarn_terrain_set_speed(&pond->terrain, y, span, speed);
}

int tarn_pond_wall_run(const tarn_pond *pond, int x, int y, bool *wall) {
  const uint32_t *water = terrain_water(&pond->terrain, y);
  *wall = !bit_at(water, x);
  return find_bit(water, (tarn_span){x, pond->grid.width}, *wall);
}

int tarn_pond_speed_run(const tarn_pond *pond, int x, int y, int *speed) {
  return tarn_terrain_speed_run(&pond->terrain, x, y, speed);
}
