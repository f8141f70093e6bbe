#include "pond/pass.h"

enum {
  BLOCK_BYTES = 24 << 10,  /* of both planes, to stay in a level 1 cache */
  NEAR_BYTES = 512 << 10,  /* a level 2 cache */
  CACHED_BYTES = 14 << 20, /* more awake water than this is taken to come from memory */
  COLUMN_BYTES = 2 * sizeof(int16_t) * RIPPLE_COLUMN, /* of one row, in both planes */
  SHORT_ROW_COLUMNS = 32,
  MOST_BLOCK_COLUMNS = 32,
  MOST_BLOCK_ROWS = 64,
  /* Fewer steps than these do not repay small blocks, or fetching the next block ahead. */
  LEAST_STEPS_IN_CACHE = 4,
  SHORT_PASS_BLOCK_ROWS = 32,
  FRICTION_PERIOD = 256, /* steps */
  MOST_WORDS = TARN_POND_MAX_SIZE / RIPPLE_COLUMN / TILES_PER_WORD
};

/* The columns that blocks must cover in the first step, to reach the right edge in the last. */
static int leaning_columns(const pond_pass *pass) {
  return pass->pond->grid.columns + pass->steps - 1;
}

/* Large blocks mean fewer calls, but a block is stepped wherever any of its bands is awake. */
static void size_blocks(pond_pass *pass) {
  int columns = pass->pond->grid.columns, leaning = leaning_columns(pass);
  bool busy = activity_is_busy(&pass->pond->activity);
  pass->in_cache = busy && pass->steps >= LEAST_STEPS_IN_CACHE;
  pass->block_rows = busy ? SHORT_PASS_BLOCK_ROWS : BAND_ROWS;
  pass->block_columns = leaning;
  if (!pass->in_cache) return;
  if (columns > MOST_BLOCK_COLUMNS)
    columns = pass->block_columns = divide_up(leaning, divide_up(leaning, MOST_BLOCK_COLUMNS));
  pass->block_rows = smaller(BLOCK_BYTES / (COLUMN_BYTES * columns) & ~1, MOST_BLOCK_ROWS);
}

/* The hardware fetches long rows from a cache in time, but not short ones, nor any from memory. */
static bool rows_arrive_late(const pond_pass *pass) {
  const pond_activity *activity = &pass->pond->activity;
  bool short_rows = !pass->in_cache && activity->columns <= SHORT_ROW_COLUMNS && activity_is_busy(activity);
  return activity->awake_tiles > (short_rows ? NEAR_BYTES : CACHED_BYTES) / (COLUMN_BYTES * BAND_ROWS);
}

void tarn_pass_plan(pond_pass *pass, const tarn_pond *pond, int steps) {
  pass->pond = pond;
  pass->steps = steps;
  size_blocks(pass);
  bool fetching = rows_arrive_late(pass);
  for (int step = 0; step < steps; step++) {
    int now = pond->now_plane ^ (step & 1);
    uint64_t number = pond->steps_taken + step;
    pass->arithmetic[step] = (ripple_step){.next = pond->grid.planes[!now],
                                           .now = pond->grid.planes[now],
                                           .pitch = pond->grid.pitch,
                                           .rows = pond->terrain.rows,
                                           .pull = pond->terrain.pull + 1,
                                           .damping = pond->damping,
                                           .carry = pond->damping == 0 && number % 2 == 1,
                                           .friction = number % FRICTION_PERIOD == 0,
                                           .fetching = fetching && step == 0};
  }
}

int tarn_pass_band_top(const pond_pass *pass, int band) {
  /* A pair starts with a row that is flush in `now`. */
  return band * BAND_ROWS - grid_indent(pass->pond->now_plane, 0);
}

/* Drops the pairs that reach into a spare row. Their other row is the outer ring's. */
static tarn_span pairs_in_pond(tarn_span rows, int height) {
  if (rows.begin < 0) rows.begin &= 1;
  if (rows.end > height) rows.end = height - ((rows.end - height) & 1);
  return rows;
}

/* One word of tiles over some rows: the awake ones, by the cheapest rules that suffice there. */
typedef struct tile_word {
  uint64_t by_rules[RIPPLE_BORDER + 1];
  uint64_t walled;
} tile_word;

static inline tile_word sort_tiles(const tarn_pond *pond, tarn_span rows, int word) {
  const pond_terrain *terrain = &pond->terrain;
  uint64_t awake = tiles_over_rows(&pond->activity.awake, (tarn_span){rows.begin + 1, rows.end}, word);
  if (!awake) return (tile_word){};
  uint64_t border = terrain->absorbing ? tarn_terrain_border_tiles(terrain, rows, word) : 0;
  uint64_t slow = terrain->was_ever_slow ? tiles_over_rows(&terrain->slow, rows, word) : 0;
  return (tile_word){{awake & ~slow & ~border, awake & slow & ~border, awake & border},
                     tiles_over_rows(&terrain->walled, rows, word)};
}

/* Steps each run of the `wanted` tiles. */
static inline void step_tiles(const pond_pass *pass, int step, tarn_span rows, int word,
                              const tile_word *tiles, uint64_t wanted, const char *ahead) {
  for (ripple_rules rules = RIPPLE_OPEN; wanted && rules <= RIPPLE_BORDER; rules++) {
    uint64_t runs = tiles->by_rules[rules] & wanted;
    wanted &= ~runs;
    while (runs) {
      tarn_span columns = tiles_take_run(&runs, word);
      ripple_area area = {rows.begin,
                          rows.end,
                          columns.begin,
                          columns.end,
                          tiles->walled >> (columns.begin - word * TILES_PER_WORD),
                          ahead};
      if (ahead) area.ahead += columns.begin * (pass->block_rows / 2) * RIPPLE_PREFETCH_BYTES;
      pass->pond->kernels->step(&pass->arithmetic[step], &area, rules);
    }
  }
}

/* `sorted` is nullptr, or the words of tiles over at least these rows. */
[[gnu::always_inline]] static inline void step_block(const pond_pass *pass, int step, tarn_span rows,
                                                     tarn_span columns, const tile_word *sorted,
                                                     const char *ahead) {
  const tarn_pond *pond = pass->pond;
  rows = pairs_in_pond(rows, pond->grid.height);
  columns = clip_span(columns, 0, pond->grid.columns);
  if (span_is_empty(rows) || span_is_empty(columns)) return;
  const pond_backlog *backlog = &pond->backlog;
  int plane = pond->now_plane ^ (~step & 1);
  if (backlog->count)
    tarn_backlog_add_to_rows(backlog, step, TARN_FIELD_BEFORE, &pond->grid, plane, rows, columns);
  for (int word = (unsigned)columns.begin / TILES_PER_WORD; word * TILES_PER_WORD < columns.end; word++) {
    tile_word tiles = sorted ? sorted[word] : sort_tiles(pond, rows, word);
    step_tiles(pass, step, rows, word, &tiles, tiles_of_columns(columns, word), ahead);
  }
  if (backlog->count)
    tarn_backlog_add_to_rows(backlog, step + 1, TARN_FIELD_NOW, &pond->grid, plane, rows, columns);
}

/* Only a block's first step would wait for memory, so each step fetches a part of the next block. */
static const char *part_to_prefetch(const pond_pass *pass, int step, int next_block) {
  const pond_grid *grid = &pass->pond->grid;
  if (!pass->in_cache || next_block + pass->block_rows >= grid->height) return nullptr;
  int in_before = step & 1;
  const int16_t *rows = grid_slots(grid, pass->pond->now_plane ^ in_before, next_block + !in_before);
  return (const char *)rows +
         step / 2 * (pass->block_rows / 2) * (grid->pitch / RIPPLE_COLUMN) * RIPPLE_PREFETCH_BYTES;
}

/* Takes every step on the block that starts at this row and column. */
static void take_steps(const pond_pass *pass, pass_shape shape, int top, int left, const tile_word *sorted) {
  int bottom = top + pass->block_rows, right = left + pass->block_columns;
  for (int step = 0; step < pass->steps; step++) {
    tarn_span rows =
        clip_span((tarn_span){top - step, bottom - step}, shape.rows.begin + shape.top_slope * step,
                  shape.rows.end + shape.bottom_slope * step);
    step_block(pass, step, rows, (tarn_span){left - step, right - step}, sorted,
               part_to_prefetch(pass, step, bottom));
  }
}

/* Sorts the tiles once for all the steps of a row of blocks. That may wake more than each step needs. */
static const tile_word *sort_ahead(const pond_pass *pass, int top, tile_word sorted[MOST_WORDS]) {
  if (!pass->in_cache) return nullptr;
  const tarn_pond *pond = pass->pond;
  tarn_span rows =
      clip_span((tarn_span){top - pass->steps + 1, top + pass->block_rows}, 0, pond->grid.height);
  for (int word = 0; word < pond->activity.awake.words; word++) sorted[word] = sort_tiles(pond, rows, word);
  return sorted;
}

void tarn_pass_sweep(const pond_pass *pass, pass_shape shape) {
  int last_top = shape.rows.end + (shape.bottom_slope + 1) * (pass->steps - 1);
  tile_word words[MOST_WORDS];
  for (int top = shape.rows.begin; top < last_top; top += pass->block_rows) {
    const tile_word *sorted = sort_ahead(pass, top, words);
    for (int left = 0; left < leaning_columns(pass); left += pass->block_columns)
      take_steps(pass, shape, top, left, sorted);
  }
}

void tarn_pass_sweep_up(const pond_pass *pass, tarn_span rows) {
  tarn_span columns = {0, pass->pond->grid.columns};
  for (int end = rows.end; end > rows.begin; end -= pass->block_rows)
    step_block(pass, 0, (tarn_span){larger(end - pass->block_rows, rows.begin), end}, columns, nullptr,
               nullptr);
}
