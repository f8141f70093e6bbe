#include "pond/pass.h"

enum {
  BLOCK_BYTES = 28 << 10,  /* of both planes, to stay in a level 1 cache */
  CACHED_BYTES = 14 << 20, /* more awake water than this is taken to come from memory */
  COLUMN_BYTES = 2 * sizeof(int16_t) * RIPPLE_COLUMN, /* of one row, in both planes */
  MOST_BLOCK_COLUMNS = 32,
  MOST_BLOCK_ROWS = 64,
  /* Fewer steps than these do not repay small blocks, or fetching the next block ahead. */
  LEAST_STEPS_IN_CACHE = 4,
  SHORT_PASS_BLOCK_ROWS = 32,
  FRICTION_PERIOD = 256 /* steps */
};

/* Large blocks mean fewer calls, but a block is stepped wherever any of its bands is awake. */
static void size_blocks(pond_pass *pass) {
  int columns = pass->pond->grid.columns, leaning_columns = columns + pass->steps - 1;
  bool busy = activity_is_busy(&pass->pond->activity);
  pass->prefetching = busy && pass->steps >= LEAST_STEPS_IN_CACHE;
  pass->block_rows = busy ? SHORT_PASS_BLOCK_ROWS : BAND_ROWS;
  pass->block_columns = leaning_columns;
  if (!pass->prefetching) return;
  if (columns > MOST_BLOCK_COLUMNS)
    columns = pass->block_columns =
        divide_up(leaning_columns, divide_up(leaning_columns, MOST_BLOCK_COLUMNS));
  pass->block_rows = smaller(BLOCK_BYTES / (COLUMN_BYTES * columns) & ~1, MOST_BLOCK_ROWS);
}

void tarn_pass_plan(pond_pass *pass, const tarn_pond *pond, int steps) {
  pass->pond = pond;
  pass->steps = steps;
  size_blocks(pass);
  bool from_memory = pond->activity.awake_tiles > CACHED_BYTES / (COLUMN_BYTES * BAND_ROWS);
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
                                           .from_memory = from_memory && step == 0};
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

/* Steps each run of `tiles`, which are columns of one word. */
static void step_runs(const pond_pass *pass, int step, ripple_area block, int word, uint64_t tiles,
                      ripple_rules rules) {
  while (tiles) {
    tarn_span columns = tiles_take_run(&tiles, word);
    ripple_area area = block;
    area.left = columns.begin;
    area.right = columns.end;
    area.walled >>= columns.begin - word * TILES_PER_WORD;
    if (area.ahead) area.ahead += columns.begin * (pass->block_rows / 2) * RIPPLE_PREFETCH_BYTES;
    pass->pond->kernels->step(&pass->arithmetic[step], &area, rules);
  }
}

/* Steps each awake tile by the cheapest rules that suffice there. */
static void step_awake_tiles(const pond_pass *pass, int step, tarn_span rows, tarn_span columns,
                             const char *ahead) {
  const pond_terrain *terrain = &pass->pond->terrain;
  const tile_map *awake = &pass->pond->activity.awake;
  for (int word = columns.begin / TILES_PER_WORD; word * TILES_PER_WORD < columns.end; word++) {
    uint64_t tiles =
        tiles_over_rows(awake, (tarn_span){rows.begin + 1, rows.end}, word) & tiles_of_columns(columns, word);
    if (!tiles) continue;
    ripple_area block = {.top = rows.begin,
                         .bottom = rows.end,
                         .walled = tiles_over_rows(&terrain->walled, rows, word),
                         .ahead = ahead};
    uint64_t border = terrain->absorbing ? tarn_terrain_border_tiles(terrain, rows, word) : 0;
    uint64_t slow = terrain->was_ever_slow ? tiles_over_rows(&terrain->slow, rows, word) : 0;
    step_runs(pass, step, block, word, tiles & ~slow & ~border, RIPPLE_OPEN);
    step_runs(pass, step, block, word, tiles & slow & ~border, RIPPLE_SLOW);
    step_runs(pass, step, block, word, tiles & border, RIPPLE_BORDER);
  }
}

static void step_block(const pond_pass *pass, int step, tarn_span rows, tarn_span columns,
                       const char *ahead) {
  const tarn_pond *pond = pass->pond;
  rows = pairs_in_pond(rows, pond->grid.height);
  columns = clip_span(columns, 0, pond->grid.columns);
  if (span_is_empty(rows) || span_is_empty(columns)) return;
  const pond_backlog *backlog = &pond->backlog;
  int plane = pond->now_plane ^ (~step & 1);
  if (backlog->count)
    tarn_backlog_add_to_rows(backlog, step, TARN_FIELD_BEFORE, &pond->grid, plane, rows, columns);
  step_awake_tiles(pass, step, rows, columns, ahead);
  if (backlog->count)
    tarn_backlog_add_to_rows(backlog, step + 1, TARN_FIELD_NOW, &pond->grid, plane, rows, columns);
}

/* Only a block's first step would wait for memory, so each step fetches a part of the next block. */
static const char *part_to_prefetch(const pond_pass *pass, int step, int next_block) {
  const pond_grid *grid = &pass->pond->grid;
  if (!pass->prefetching || next_block + pass->block_rows >= grid->height) return NULL;
  int in_before = step & 1;
  const int16_t *rows = grid_slots(grid, pass->pond->now_plane ^ in_before, next_block + !in_before);
  return (const char *)rows +
         step / 2 * (pass->block_rows / 2) * (grid->pitch / RIPPLE_COLUMN) * RIPPLE_PREFETCH_BYTES;
}

/* Takes every step on the block that starts at this row and column. */
static void take_steps(const pond_pass *pass, pass_shape shape, int top, int left) {
  int bottom = top + pass->block_rows, right = left + pass->block_columns;
  for (int step = 0; step < pass->steps; step++) {
    tarn_span rows =
        clip_span((tarn_span){top - step, bottom - step}, shape.rows.begin + shape.top_slope * step,
                  shape.rows.end + shape.bottom_slope * step);
    step_block(pass, step, rows, (tarn_span){left - step, right - step},
               part_to_prefetch(pass, step, bottom));
  }
}

void tarn_pass_sweep(const pond_pass *pass, pass_shape shape) {
  int last_top = shape.rows.end + (shape.bottom_slope + 1) * (pass->steps - 1);
  int last_left = pass->pond->grid.columns + pass->steps - 1;
  for (int top = shape.rows.begin; top < last_top; top += pass->block_rows)
    for (int left = 0; left < last_left; left += pass->block_columns) take_steps(pass, shape, top, left);
}

void tarn_pass_sweep_up(const pond_pass *pass, tarn_span rows) {
  tarn_span columns = {0, pass->pond->grid.columns};
  for (int end = rows.end; end > rows.begin; end -= pass->block_rows)
    step_block(pass, 0, (tarn_span){larger(end - pass->block_rows, rows.begin), end}, columns, NULL);
}
