/* Draws a band of rows: finds the blocks where the water is not flat, or was not in the last picture,
 * and paints those alone. */
#include <string.h>

#include "picture/painter.h"

/* Zeros before and after each row of heights. A block's worth lets a scan read whole blocks. */
enum { MARGIN = PAINT_BLOCK, LINES = 3 };

/* A copy of one row of the pond. */
typedef struct line {
  int16_t *heights; /* zero outside `filled` */
  tarn_span filled;
  block_set rippled; /* the blocks that hold a height, or lie beside one */
} line;

static size_t line_size(int width) {
  return (size_t)(width + PAINT_BLOCK - 1) / PAINT_BLOCK * PAINT_BLOCK + 2 * MARGIN;
}

size_t tarn_band_scratch_size(int width) {
  return LINES * line_size(width);
}

static bool has_block(const block_set *set, unsigned block) {
  return set->words[block / 64] >> block % 64 & 1;
}

static bool block_is_flat(const int16_t *heights) {
  if (heights[-1] | heights[PAINT_BLOCK]) return false;
  int16_t any = 0;
  for (int x = 0; x < PAINT_BLOCK; x++) any |= heights[x];
  return any == 0;
}

static void zero_heights(int16_t *heights, int begin, int end) {
  if (begin < end) memset(heights + begin, 0, (end - begin) * sizeof *heights);
}

/* A row outside the pond is flat. */
static void read_line(const tarn_painter *painter, int y, line *into) {
  tarn_span old = into->filled, span = {0, 0};
  if (y >= 0 && y < painter->height) span = tarn_pond_moving_span(painter->pond, y);
  if (span.begin >= span.end) span = (tarn_span){0, 0};
  zero_heights(into->heights, old.begin, clamp_int(span.begin, old.begin, old.end));
  zero_heights(into->heights, clamp_int(span.end, old.begin, old.end), old.end);
  into->filled = span;
  into->rippled = (block_set){};
  if (span.end == 0) return;

  tarn_pond_read_row(painter->pond, TARN_FIELD_NOW, y, span, into->heights + span.begin);
  unsigned first = (span.begin - 1) / PAINT_BLOCK,
           last = clamp_int(span.end, 0, painter->width - 1) / PAINT_BLOCK;
  for (unsigned block = first; block <= last; block++)
    if (!block_is_flat(into->heights + block * PAINT_BLOCK))
      into->rippled.words[block / 64] |= 1ULL << block % 64;
}

static void paint_water(const tarn_painter *painter, const picture_row *row, tarn_span span, bool rippled) {
  if (painter->look.view == TARN_VIEW_HEIGHT) {
    tarn_chart_height(&painter->colours, row, span);
  } else if (painter->look.view == TARN_VIEW_INTENSITY) {
    tarn_chart_intensity(&painter->colours, row, span);
  } else if (rippled) {
    painter->kernels->refract(row, span.begin, span.end);
    if (painter->look.light) painter->kernels->light(row, span.begin, span.end);
  } else {
    memcpy(row->pixels + span.begin, row->backdrop + (size_t)row->y * row->width + span.begin,
           (span.end - span.begin) * sizeof(rgba));
  }
}

/* Paints each run of blocks in the set. */
static void paint_blocks(const tarn_painter *painter, const picture_row *row, const block_set *set,
                         bool rippled) {
  uint64_t any = 0;
  for (int i = 0; i < BLOCK_WORDS; i++) any |= set->words[i];
  if (!any) return;
  int blocks = (row->width + PAINT_BLOCK - 1) / PAINT_BLOCK;
  for (int block = 0; block < blocks; block++) {
    int first = block;
    while (block < blocks && has_block(set, block)) block++;
    if (block == first) continue;
    tarn_span span = {first * PAINT_BLOCK, clamp_int(block * PAINT_BLOCK, 0, row->width)};
    paint_water(painter, row, span, rippled);
    if (painter->shows_marks) tarn_overlay_blend(painter->marks, row->y, span, row->pixels);
  }
}

static void draw_row(tarn_painter *painter, int y, const line *above, const line *here, const line *below) {
  /* The intensity of flat water goes on fading. */
  bool everywhere = painter->redraw_all || painter->look.view == TARN_VIEW_INTENSITY;
  block_set rippled, flattened;
  for (int i = 0; i < BLOCK_WORDS; i++) {
    rippled.words[i] = above->rippled.words[i] | here->rippled.words[i] | below->rippled.words[i];
    flattened.words[i] = (everywhere ? UINT64_MAX : painter->rippled[y].words[i]) & ~rippled.words[i];
  }
  painter->rippled[y] = rippled;

  picture_row row = {.above = above->heights,
                     .heights = here->heights,
                     .below = below->heights,
                     .backdrop = painter->scene.pixels,
                     .pixels = image_row(&painter->target, y),
                     .y = y,
                     .width = painter->width,
                     .height = painter->height,
                     .refraction = painter->look.refraction};
  paint_blocks(painter, &row, &rippled, true);
  paint_blocks(painter, &row, &flattened, false);
}

void tarn_band_draw(void *argument, int band) {
  tarn_painter *painter = argument;
  int first = painter->height * band / painter->bands, end = painter->height * (band + 1) / painter->bands;
  int16_t *scratch = painter->band_heights + band * tarn_band_scratch_size(painter->width);
  line lines[LINES];
  for (int i = 0; i < LINES; i++)
    lines[i] =
        (line){.heights = scratch + i * line_size(painter->width) + MARGIN, .filled = {0, painter->width}};

  /* Row y is kept in line (y + 1) % LINES. */
  read_line(painter, first - 1, &lines[first % LINES]);
  read_line(painter, first, &lines[(first + 1) % LINES]);
  for (int y = first; y < end; y++) {
    read_line(painter, y + 1, &lines[(y + 2) % LINES]);
    draw_row(painter, y, &lines[y % LINES], &lines[(y + 1) % LINES], &lines[(y + 2) % LINES]);
  }
}
