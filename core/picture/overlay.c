#include "picture/overlay.h"

#include <stdlib.h>
#include <string.h>

#include "picture/colour.h"

/* A cell's mark is 0 for open water, WALL, or from 1 to SLOWEST for ever slower water. */
enum { SLOWEST = 96, WALL = 255 };
/* A mark shows up to REACH cells away. The marks have a margin that wide, so reading needs no checks. */
enum { SHADOW_X = 2, SHADOW_Y = 3, REACH = 5 };
/* Blocks of this many pixels are skipped if nothing shows in them. */
enum { BLOCK = 16 };

struct overlay {
  int width, height, blocks;
  ptrdiff_t stride; /* of the marks */
  uint8_t *marks, *fresh_marks;
  rgba *pixels;  /* straight alpha */
  bool *showing; /* by row and block */
  bool *stale;   /* the same: blocks near a mark that has changed */
};

overlay *tarn_overlay_create(int width, int height) {
  overlay *layer = malloc(sizeof *layer);
  if (!layer) return nullptr;
  int blocks = (width + BLOCK - 1) / BLOCK;
  *layer = (overlay){.width = width, .height = height, .blocks = blocks, .stride = width + 2 * REACH};
  layer->marks = calloc(height + 2 * REACH, layer->stride);
  layer->fresh_marks = malloc(width);
  layer->pixels = malloc((size_t)width * height * sizeof(rgba));
  layer->showing = calloc(height, blocks);
  layer->stale = calloc(height, blocks);
  if (layer->marks && layer->fresh_marks && layer->pixels && layer->showing && layer->stale) return layer;
  tarn_overlay_destroy(layer);
  return nullptr;
}

void tarn_overlay_destroy(overlay *layer) {
  if (!layer) return;
  free(layer->marks);
  free(layer->fresh_marks);
  free(layer->pixels);
  free(layer->showing);
  free(layer->stale);
  free(layer);
}

static uint8_t *marks_row(const overlay *layer, int y) {
  return layer->marks + (y + REACH) * layer->stride + REACH;
}

static tarn_span block_span(const overlay *layer, int block) {
  return (tarn_span){block * BLOCK, clamp_int((block + 1) * BLOCK, 0, layer->width)};
}

static int speed_mark(int speed) {
  if (speed == TARN_SPEED_FULL) return 0;
  return 1 + (SLOWEST - 1) * (TARN_SPEED_FULL - speed) / (TARN_SPEED_FULL - TARN_SPEED_MIN);
}

/* The outer ring, which is always wall, gets no mark. */
static void read_marks(const tarn_pond *pond, int y, int width, const bool *covered, uint8_t *marks) {
  for (int x = 0, end, speed; x < width; x = end) {
    end = tarn_pond_speed_run(pond, x, y, &speed);
    memset(marks + x, speed_mark(speed), end - x);
  }
  bool wall;
  for (int x = 1, end; x < width - 1; x = end) {
    end = tarn_pond_wall_run(pond, x, y, &wall);
    for (int i = x; wall && i < end; i++) marks[i] = covered && covered[i] ? 0 : WALL;
  }
  marks[0] = marks[width - 1] = 0;
}

static void make_stale_around(overlay *layer, int block, int y) {
  int first = block > 0 ? block - 1 : 0, last = clamp_int(block + 1, 0, layer->blocks - 1);
  for (int row = y > REACH ? y - REACH : 0; row <= y + REACH && row < layer->height; row++)
    for (int i = first; i <= last; i++) layer->stale[row * layer->blocks + i] = true;
}

static void take_marks(overlay *layer, int y) {
  uint8_t *marks = marks_row(layer, y);
  const uint8_t *fresh = layer->fresh_marks;
  uint8_t differences = 0;
  for (int x = 0; x < layer->width; x++) differences |= marks[x] ^ fresh[x];
  if (!differences) return;
  for (int block = 0; block < layer->blocks; block++) {
    tarn_span span = block_span(layer, block);
    if (memcmp(marks + span.begin, fresh + span.begin, span.end - span.begin) != 0)
      make_stale_around(layer, block, y);
  }
  memcpy(marks, fresh, layer->width);
}

static int wall_share_of_row(const uint8_t *mark) {
  return (mark[-1] == WALL) + 2 * (mark[0] == WALL) + (mark[1] == WALL);
}

/* How much of the cell's surroundings is wall, from 0 to 16. */
static int wall_share(const uint8_t *mark, ptrdiff_t stride) {
  return wall_share_of_row(mark - stride) + 2 * wall_share_of_row(mark) + wall_share_of_row(mark + stride);
}

/* Flagstones of slightly different shades, laid in courses. */
static rgba stone_colour(int x, int y) {
  enum { LENGTH = 22, COURSE = 11 };
  int row = y / COURSE, along = x + row % 2 * LENGTH / 2;
  bool joint = y % COURSE == 0 || along % LENGTH == 0;
  uint32_t shade = joint ? 84 : 3 * tile_shade(along / LENGTH, row);
  return rgba_mix(rgba_of(226, 215, 192), rgba_of(140, 126, 108), shade);
}

/* Bevels the edges of a wall by the light from the top left. */
static rgba bevelled(rgba stone, const uint8_t *mark, ptrdiff_t stride) {
  int bevel = wall_share(mark + stride + 1, stride) - wall_share(mark - stride - 1, stride);
  if (bevel >= 0) return rgba_mix(stone, rgba_of(255, 252, 240), bevel * 15);
  return rgba_mix(stone, rgba_of(104, 96, 88), -bevel * 13);
}

/* Frosted glass, denser where the water is slower, with a bright rim where the speed changes. */
static int glass_alpha(const uint8_t *mark, ptrdiff_t stride) {
  const uint8_t around[] = {mark[-1], mark[1], mark[-stride], mark[stride]};
  int rim = 0;
  for (size_t i = 0; i < sizeof around; i++) rim += around[i] != *mark && around[i] != WALL;
  if (*mark == 0 || *mark == WALL) return rim * 18;
  return 20 + *mark / 2 + rim * 36;
}

/* `top` over `bottom`, both with straight alpha. */
static rgba stack(rgba top, int top_alpha, rgba bottom, int bottom_alpha) {
  int alpha = top_alpha + bottom_alpha * (255 - top_alpha) / 255;
  if (alpha == 0) return 0;
  return (rgba_mix(bottom, top, top_alpha * 255 / alpha) & ~RGBA_OPAQUE) | (rgba)alpha << 24;
}

static rgba overlay_pixel(const uint8_t *mark, ptrdiff_t stride, int x, int y) {
  int shadow = 6 * wall_share(mark - SHADOW_Y * stride - SHADOW_X, stride);
  rgba pixel = stack(rgba_of(2, 10, 18), shadow, rgba_of(205, 240, 245), glass_alpha(mark, stride));
  /* Softening the outline hides its stair steps. */
  int share = wall_share(mark, stride);
  int stone = clamp_int(*mark == WALL ? 120 + share * 12 : (share - 3) * 24, 0, 255);
  return stone ? stack(bevelled(stone_colour(x, y), mark, stride), stone, pixel, (int)rgba_alpha(pixel))
               : pixel;
}

static void repaint_block(overlay *layer, int block, int y) {
  tarn_span span = block_span(layer, block);
  const uint8_t *marks = marks_row(layer, y);
  rgba *pixels = layer->pixels + (size_t)y * layer->width, any = 0;
  for (int x = span.begin; x < span.end; x++) {
    pixels[x] = overlay_pixel(marks + x, layer->stride, x, y);
    any |= pixels[x];
  }
  layer->showing[y * layer->blocks + block] = any != 0;
  layer->stale[y * layer->blocks + block] = false;
}

void tarn_overlay_update(overlay *layer, const tarn_pond *pond, const bool *covered) {
  for (int y = 1; y < layer->height - 1; y++) {
    read_marks(pond, y, layer->width, covered ? covered + (size_t)y * layer->width : nullptr,
               layer->fresh_marks);
    take_marks(layer, y);
  }
  for (int y = 0; y < layer->height; y++)
    for (int block = 0; block < layer->blocks; block++)
      if (layer->stale[y * layer->blocks + block]) repaint_block(layer, block, y);
}

void tarn_overlay_blend(const overlay *layer, int y, tarn_span span, rgba *restrict pixels) {
  const rgba *top = layer->pixels + (size_t)y * layer->width;
  const bool *showing = layer->showing + y * layer->blocks;
  for (int block = span.begin / BLOCK; block * BLOCK < span.end; block++) {
    if (!showing[block]) continue;
    int begin = clamp_int(block * BLOCK, span.begin, span.end);
    int end = clamp_int((block + 1) * BLOCK, span.begin, span.end);
    for (int x = begin; x < end; x++) pixels[x] = rgba_over(top[x], pixels[x]);
  }
}
