#include "pond/activity.h"

#include <stdlib.h>
#include <string.h>

enum {
  /* When steps come a few at a time, more surveys pay for themselves: with this reach, only one
   * band above and below must wake, and far more of the awake water stays in the cache. */
  SHORT_REACH = BAND_ROWS - 1,
  /* While most of the pond is awake, moving tiles are sampled, in one survey of this many. Each look
   * may take a line from another core's cache. */
  BUSY_SURVEY_PERIOD = 4
};
static constexpr uint64_t EVERY_EIGHTH_TILE = 0x0101'0101'0101'0101;

static_assert(ACTIVITY_REACH < RIPPLE_COLUMN, "a survey wakes at most one column to each side");

tarn_status tarn_activity_init(pond_activity *activity, const pond_grid *grid) {
  *activity = (pond_activity){.columns = grid->columns};
  if (!tiles_init(&activity->awake, grid) || !tiles_init(&activity->moving, grid)) return TARN_ERROR_MEMORY;
  activity->awake_in_band = calloc(activity->awake.bands, sizeof(int));
  return activity->awake_in_band ? TARN_OK : TARN_ERROR_MEMORY;
}

void tarn_activity_free(pond_activity *activity) {
  tiles_free(&activity->awake);
  tiles_free(&activity->moving);
  free(activity->awake_in_band);
}

void tarn_activity_copy(pond_activity *copy, const pond_activity *activity) {
  tiles_copy(&copy->awake, &activity->awake);
  tiles_copy(&copy->moving, &activity->moving);
  memcpy(copy->awake_in_band, activity->awake_in_band, sizeof(int) * activity->awake.bands);
  copy->awake_tiles = activity->awake_tiles;
  copy->awake_bands = activity->awake_bands;
  copy->safe_steps = activity->safe_steps;
  copy->surveys = activity->surveys;
}

static void sleep_all(pond_activity *activity) {
  tarn_span bands = activity->awake_bands;
  tiles_clear(&activity->awake, bands);
  memset(activity->awake_in_band + bands.begin, 0, sizeof(int) * (bands.end - bands.begin));
  activity->awake_tiles = 0;
  activity->awake_bands = (tarn_span){0, 0};
}

void tarn_activity_clear(pond_activity *activity) {
  tiles_clear(&activity->moving, activity->awake_bands);
  sleep_all(activity);
}

/* Wakes the same tiles of one word in each of these bands. */
static void wake_tiles(pond_activity *activity, tarn_span bands, int word, uint64_t tiles) {
  bands = clip_span(bands, 0, activity->awake.bands);
  tarn_span *all = &activity->awake_bands;
  *all = span_is_empty(*all) ? bands
                             : (tarn_span){smaller(all->begin, bands.begin), larger(all->end, bands.end)};
  for (int band = bands.begin; band < bands.end; band++) {
    uint64_t *awake = tiles_at(&activity->awake, band, word);
    if (!(tiles & ~*awake)) continue;
    int woken = __builtin_popcountll(tiles & ~*awake);
    *awake |= tiles;
    activity->awake_in_band[band] += woken;
    activity->awake_tiles += woken;
  }
}

/* The last row reached may be the upper of a pair, which is stepped with the row after it. */
static tarn_span bands_within(int first_row, int last_row, int reach) {
  return (tarn_span){band_of_row(larger(first_row - reach, 0)), band_of_row(last_row + reach + 1) + 1};
}

void tarn_activity_wake(pond_activity *activity, int y, tarn_span cells) {
  tarn_span bands = bands_within(y, y, ACTIVITY_REACH);
  tarn_span columns = {(cells.begin - ACTIVITY_REACH) / RIPPLE_COLUMN,
                       (cells.end + ACTIVITY_REACH) / RIPPLE_COLUMN + 1};
  columns = clip_span(columns, 0, activity->columns);
  for (int word = columns.begin / TILES_PER_WORD; word * TILES_PER_WORD < columns.end; word++)
    wake_tiles(activity, bands, word, tiles_of_columns(columns, word));
}

/* Whether any of `count` slots from `first` on, in a band, is not zero. `count` is a multiple of 4. */
static inline bool any_moves(const pond_grid *grid, int band, int first, int count) {
  tarn_span rows = rows_of_band(band, grid->height);
  for (int y = rows.begin; y < rows.end; y++) {
    uint64_t any = 0;
    for (int plane = 0; plane < 2; plane++) {
      for (int slot = 0; slot < count; slot += 4) {
        uint64_t four;
        memcpy(&four, grid_slots(grid, plane, y) + first + slot, sizeof four);
        any |= four;
      }
    }
    if (any) return true;
  }
  return false;
}

/* Those of a word's `tiles` in which one of `count` slots, from `offset` on, is not zero. */
static inline uint64_t that_move(const pond_grid *grid, int band, int word, uint64_t tiles, int offset,
                                 int count) {
  uint64_t moving = 0;
  for (; tiles; tiles &= tiles - 1) {
    int bit = __builtin_ctzll(tiles);
    moving |= (uint64_t)any_moves(grid, band, (word * TILES_PER_WORD + bit) * RIPPLE_COLUMN + offset, count)
              << bit;
  }
  return moving;
}

/* Tiles that moved are taken to move still, if all do that are in `sample`, and the first. With no
 * sample, none is looked at. */
static void find_moving_tiles(pond_activity *activity, const pond_grid *grid, int band, uint64_t sample) {
  for (int word = 0; word < activity->awake.words; word++) {
    uint64_t *moving = tiles_at(&activity->moving, band, word);
    uint64_t first = *moving & -*moving;
    uint64_t doubted = sample ? *moving & (sample | first) : 0;
    uint64_t confirmed = that_move(grid, band, word, doubted, 0, RIPPLE_COLUMN);
    uint64_t trusted = confirmed == doubted ? *moving : confirmed;
    uint64_t unknown = *tiles_at(&activity->awake, band, word) & ~trusted & ~doubted;
    *moving = trusted | that_move(grid, band, word, unknown, 0, RIPPLE_COLUMN);
  }
}

/* A column beside a moving tile wakes only if the side of the tile that faces it moves. */
static void wake_within_reach(pond_activity *activity, const pond_grid *grid, int band, int word, int reach) {
  uint64_t moving = *tiles_at(&activity->moving, band, word);
  if (!moving) return;
  int side = divide_up(reach + 1, 4) * 4; /* one more, for the indent */
  uint64_t leftward = that_move(grid, band, word, moving & ~(moving << 1), 0, side);
  uint64_t rightward = that_move(grid, band, word, moving & ~(moving >> 1), RIPPLE_COLUMN - side, side);
  uint64_t in_pond = tiles_of_columns((tarn_span){0, activity->columns}, word);
  tarn_span bands = bands_within(band * BAND_ROWS, (band + 1) * BAND_ROWS - 1, reach);
  wake_tiles(activity, bands, word, (moving | leftward >> 1 | rightward << 1) & in_pond);

  const uint64_t last = UINT64_C(1) << (TILES_PER_WORD - 1);
  if (leftward & 1 && word > 0) wake_tiles(activity, bands, word - 1, last);
  if (rightward & last && word + 1 < activity->moving.words) wake_tiles(activity, bands, word + 1, 1);
}

static void survey(pond_activity *activity, const pond_grid *grid, int steps) {
  bool busy = activity_is_busy(activity);
  uint64_t sample = UINT64_MAX;
  if (busy) sample = ++activity->surveys % BUSY_SURVEY_PERIOD == 0 ? EVERY_EIGHTH_TILE : 0;
  int reach = busy || steps > SHORT_REACH / 2 ? ACTIVITY_REACH : SHORT_REACH;
  tarn_span bands = activity->awake_bands;
  for (int band = bands.begin; band < bands.end; band++) find_moving_tiles(activity, grid, band, sample);
  sleep_all(activity);
  for (int band = bands.begin; band < bands.end; band++)
    for (int word = 0; word < activity->moving.words; word++)
      wake_within_reach(activity, grid, band, word, reach);
  activity->safe_steps = reach;
}

void tarn_activity_prepare(pond_activity *activity, const pond_grid *grid, int steps) {
  if (activity->safe_steps < steps) survey(activity, grid, steps);
  activity->safe_steps -= steps;
}
