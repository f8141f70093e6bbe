/* Fills polygons row by row. Edges leave the change in coverage in the few cells that they cross,
 * and between those cells a row is one run of one colour, which a vector kernel lays down. */
#include <math.h>

#include "bottle/canvas.h"
#include "kernels/bottle_pixel.h"

enum { TILE_WIDTH = 2048 };

/* A run of edges that all go down, or all go up, followed from its top. Coordinates are pixels. */
typedef struct chain {
  const point *next, *last; /* the corner that it is heading for, and its lowest one */
  int step;                 /* from one corner to the next: also the sign of its winding */
  double x, y, slope;
} chain;

typedef struct cell_range {
  int begin, end;
} cell_range;

typedef struct raster {
  int width;
  int chain_count, range_count;
  point corners[CANVAS_CORNERS_MAX + 1];
  chain chains[CANVAS_CORNERS_MAX];
  cell_range ranges[CANVAS_CORNERS_MAX]; /* that this row's chains have touched, from the left */
  float cells[TILE_WIDTH + 1];
} raster;

static void aim(chain *moving) {
  double drop = moving->next->y - moving->y;
  moving->slope = drop > 0 ? (moving->next->x - moving->x) / drop : 0;
}

/* Moves on from a corner that it has reached. False if that was its last. */
static bool turn_corner(chain *moving) {
  moving->x = moving->next->x;
  moving->y = moving->next->y;
  if (moving->next == moving->last) return false;
  moving->next += moving->step;
  aim(moving);
  return true;
}

/* Keeps a chain if it reaches into the rows, and starts it at the first of them. */
static void add_chain(raster *state, const point *top, const point *bottom, int first_row) {
  if (bottom->y <= first_row || bottom->y <= top->y) return;
  chain added = {.next = top, .last = bottom, .step = bottom > top ? 1 : -1};
  do turn_corner(&added);
  while (added.next->y <= first_row);
  if (added.y < first_row) {
    added.x += (first_row - added.y) * added.slope;
    added.y = first_row;
  }
  state->chains[state->chain_count++] = added;
}

static void find_chains(raster *state, int count, int first_row) {
  const point *corners = state->corners;
  state->chain_count = 0;
  for (int begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && corners[end + 1].y >= corners[end].y) end++;
    add_chain(state, &corners[begin], &corners[end], first_row);
    begin = end;
    while (end < count && corners[end + 1].y <= corners[end].y) end++;
    add_chain(state, &corners[end], &corners[begin], first_row);
  }
}

/* The mean distance from an edge that spans `left` to `right`, to `x`, counting only what is left of `x`. */
static double mean_reach(double left, double right, double x) {
  if (x >= right) return x - (left + right) / 2;
  return x <= left ? 0 : (x - left) * (x - left) / (2 * (right - left));
}

/* A piece of an edge within one row. What lies left of the tile counts wholly in its first cell. */
static inline void add_piece(raster *state, double from, double to, double drop, cell_range *touched) {
  double left = lesser(from, to), right = greater(from, to);
  int begin = (int)clamped(left, 0, state->width), end = (int)clamped(right + 1, 0, state->width);
  if (begin < touched->begin) touched->begin = begin;
  if (end > touched->end) touched->end = end;
  double covered = 0;
  if (left >= begin && right <= begin + 1 && begin < end) {
    covered = begin + 1 - (left + right) / 2;
    state->cells[begin] += (float)(drop * covered);
    end = begin + 1;
  } else {
    double reach = mean_reach(left, right, begin);
    for (int cell = begin; cell < end; cell++) {
      double next_reach = mean_reach(left, right, cell + 1);
      state->cells[cell] += (float)(drop * (next_reach - reach - covered));
      covered = next_reach - reach;
      reach = next_reach;
    }
  }
  state->cells[end] += (float)(drop * (1 - covered));
}

/* Takes a chain down to `bottom`. False if it ends on the way. */
static inline bool descend(raster *state, chain *moving, double bottom) {
  cell_range touched = {TILE_WIDTH, 0};
  bool going = true;
  while (going && moving->y < bottom) {
    double y = lesser(moving->next->y, bottom), x = moving->x + (y - moving->y) * moving->slope;
    add_piece(state, moving->x, x, (y - moving->y) * moving->step, &touched);
    moving->x = x;
    moving->y = y;
    if (y == moving->next->y) going = turn_corner(moving);
  }
  int at = state->range_count++;
  for (; at > 0 && state->ranges[at - 1].begin > touched.begin; at--)
    state->ranges[at] = state->ranges[at - 1];
  state->ranges[at] = touched;
  return going;
}

static void gather_row(raster *state, int row) {
  state->range_count = 0;
  for (int i = state->chain_count - 1; i >= 0; i--) {
    chain *moving = &state->chains[i];
    if (moving->y < row + 1 && !descend(state, moving, row + 1))
      *moving = state->chains[--state->chain_count];
  }
}

typedef struct row_brush {
  const bottle_kernels *kernels;
  uint8_t *pixels;
  uint32_t colour;
  float opacity; /* up to OPAQUE */
} row_brush;

static inline int opacity_at(const row_brush *brush, float cover) {
  float share = fabsf(cover);
  return (int)((share < 1 ? share : 1) * brush->opacity + 0.5f);
}

static inline void paint_run(const row_brush *brush, int begin, int end, float cover) {
  int opacity = opacity_at(brush, cover);
  if (opacity && begin < end)
    brush->kernels->span(brush->pixels + 4 * begin, end - begin, brush->colour, opacity);
}

/* Leaves the cells zero for the next row. */
static void paint_row(raster *state, const row_brush *brush) {
  float cover = 0;
  int x = 0;
  for (const cell_range *range = state->ranges; range < state->ranges + state->range_count; range++) {
    paint_run(brush, x, range->begin, cover);
    for (x = x > range->begin ? x : range->begin;; x++) {
      cover += state->cells[x];
      state->cells[x] = 0;
      if (x >= range->end) break;
      lay_over(brush->pixels + 4 * x, brush->colour, opacity_at(brush, cover));
    }
  }
  paint_run(brush, x, state->width, cover);
}

static double band_bottom(const canvas *on, const paint *with, int band) {
  return band ? (on->corner.y - with->tops[band - 1]) * on->scale : INFINITY;
}

/* The colour of a row, blended where bands meet in it. `band` is the highest that reaches the row. */
static uint32_t row_colour(const canvas *on, const paint *with, int row, int *band) {
  uint32_t colour = pixel_of(with->colours[*band]);
  for (double reached = band_bottom(on, with, *band) - row; reached < 1;) {
    double from = greater(reached, 0);
    reached = band_bottom(on, with, --*band) - row;
    double to = clamped(reached, from, 1);
    if (to > 0)
      colour = mix_pixels(colour, pixel_of(with->colours[*band]), (uint32_t)((1 - from / to) * OPAQUE + 0.5));
  }
  return colour;
}

static void fill_tile(const canvas *on, polygon shape, const paint *with, pixel_box tile) {
  raster state;
  state.width = tile.right - tile.left;
  memset(state.cells, 0, (size_t)(state.width + 1) * sizeof *state.cells);
  for (int i = 0; i <= shape.count; i++) {
    point corner = shape.corners[i < shape.count ? i : 0];
    state.corners[i] =
        (point){(corner.x - on->corner.x) * on->scale - tile.left, (on->corner.y - corner.y) * on->scale};
  }
  find_chains(&state, shape.count, tile.top);
  row_brush brush = {.kernels = on->kernels, .opacity = (float)(lesser(with->opacity, 1) * OPAQUE)};
  for (int row = tile.top, band = with->band_count - 1; row < tile.bottom; row++) {
    brush.pixels = canvas_pixel(on, tile.left, row);
    brush.colour = row_colour(on, with, row, &band);
    gather_row(&state, row);
    paint_row(&state, &brush);
  }
}

void tarn_canvas_fill(const canvas *on, polygon shape, const paint *with) {
  if (shape.count < 3 || with->band_count < 1 || with->opacity <= 0) return;
  pixel_box box = tarn_canvas_box(on, tarn_polygon_widths(shape), tarn_polygon_heights(shape));
  box = box_overlap(box, on->clip);
  for (; !box_is_empty(box); box.left += TILE_WIDTH)
    fill_tile(on, shape, with,
              box_overlap(box, (pixel_box){box.left, box.top, box.left + TILE_WIDTH, box.bottom}));
}
