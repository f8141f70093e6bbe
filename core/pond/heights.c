/* Reading and replacing heights. */
#include <string.h>

#include "pond/state.h"

int tarn_pond_height_at(const tarn_pond *pond, int x, int y) {
  if (x < 0 || y < 0 || x >= pond->grid.width || y >= pond->grid.height) return 0;
  pond_catch_up(pond);
  return pond_cells(pond, TARN_FIELD_NOW, y)[x];
}

void tarn_pond_read_row(const tarn_pond *pond, tarn_field field, int y, tarn_span span, int16_t *heights) {
  if (span_is_empty(span)) return;
  pond_catch_up(pond);
  memcpy(heights, pond_cells(pond, field, y) + span.begin, sizeof(int16_t) * (span.end - span.begin));
}

/* Narrows a span to the stretch that holds all its heights other than zero, in steps of a column. */
static tarn_span without_still_ends(const int16_t *heights, tarn_span span) {
  static const int16_t zeros[RIPPLE_COLUMN];
  while (span.end - span.begin > RIPPLE_COLUMN && memcmp(heights + span.begin, zeros, sizeof zeros) == 0)
    span.begin += RIPPLE_COLUMN;
  while (span.end - span.begin > RIPPLE_COLUMN &&
         memcmp(heights + span.end - RIPPLE_COLUMN, zeros, sizeof zeros) == 0)
    span.end -= RIPPLE_COLUMN;
  while (!span_is_empty(span) && heights[span.begin] == 0) span.begin++;
  return span;
}

static void copy_clamped(int16_t *restrict cells, const int16_t *restrict heights, tarn_span span) {
  for (int x = span.begin; x < span.end; x++) cells[x] = clamp_height(heights[x]);
}

void tarn_pond_write_row(tarn_pond *pond, tarn_field field, int y, const int16_t *heights) {
  tarn_span span = pond_inner_span(pond, y, (tarn_span){0, pond->grid.width});
  if (span_is_empty(span)) return;
  pond_catch_up(pond);
  tarn_span moving = without_still_ends(heights, span);
  if (!span_is_empty(moving)) pond_wake(pond, y, moving);
  /* Beyond this span both the old row and the new one are zero. */
  span = pond_inner_span(pond, y, tarn_pond_moving_span(pond, y));
  int16_t *cells = pond_cells(pond, field, y);
  FOR_EACH_RUN(water, terrain_water(&pond->terrain, y), span.begin, span.end, true)
  copy_clamped(cells, heights, water);
}

tarn_span tarn_pond_moving_span(const tarn_pond *pond, int y) {
  pond_catch_up(pond);
  const pond_activity *activity = &pond->activity;
  if (y < 0 || y >= pond->grid.height || activity->awake_in_band[band_of_row(y)] == 0)
    return (tarn_span){0, 0};
  const uint64_t *awake = tiles_at(&activity->awake, band_of_row(y), 0);
  int first_word = 0, last_word = activity->awake.words - 1;
  while (awake[first_word] == 0) first_word++;
  while (awake[last_word] == 0) last_word--;
  int first = first_word * TILES_PER_WORD + __builtin_ctzll(awake[first_word]);
  int end = (last_word + 1) * TILES_PER_WORD - __builtin_clzll(awake[last_word]);
  /* The first slot of an indented row holds the cell before it. */
  return clip_span((tarn_span){first * RIPPLE_COLUMN - 1, end * RIPPLE_COLUMN}, 0, pond->grid.width);
}

bool tarn_pond_is_still(const tarn_pond *pond) {
  return pond->activity.awake_tiles == 0;
}
