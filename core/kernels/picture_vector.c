/* The picture's kernels for every instruction set. picture_scalar.c has the rule, and draws what is
 * left of a run after its whole vectors. */
#include "kernels/picture.h"
#include "kernels/picture_lanes.h"

/* Places are worked out for this many pixels and then fetched, so no load waits on a fresh store. */
enum { BATCH = 256 };
/* Look-ups wander between rows, which hides from the CPU that the backdrop is read in order. */
enum { ROWS_AHEAD = 16, CACHE_LINE_PIXELS = 16 };

static const int16_t lane_numbers[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                         16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

static void find_places(const picture_row *shared, int begin, int count, uint32_t *places) {
  const picture_row row = *shared;
  /* If clang can hoist a shift's count out of a loop, it shifts a wasm vector one lane at a time. */
  const volatile int refraction = row.refraction;
  const rgba *coming = row.backdrop + clamp_int(row.y + ROWS_AHEAD, 0, row.height - 1) * row.width;
  lanes columns = lanes_load(lane_numbers) + lanes_of(begin);
  for (int done = 0; done < count; done += LANES, columns += lanes_of(LANES)) {
    int x = begin + done, shift = refraction;
    for (int i = 0; i < LANES; i += CACHE_LINE_PIXELS) {
      __builtin_prefetch(coming + x + i, 0, 2);
      __builtin_prefetch(row.pixels + x + i, 1);
    }
    lanes dx = (lanes_load(row.heights + x - 1) - lanes_load(row.heights + x + 1)) >> shift;
    lanes dy = (lanes_load(row.above + x) - lanes_load(row.below + x)) >> shift;
    zipped from = lanes_zip(lanes_clamp(columns + dx, 0, row.width - 1),
                            lanes_clamp(lanes_of(row.y) + dy, 0, row.height - 1));
    lanes_store(places + done, lanes_index(from.first, row.width));
    lanes_store(places + done + LANES / 2, lanes_index(from.second, row.width));
  }
}

/* Plain loads, which beat the gather instructions. */
static void fetch(const rgba *restrict backdrop, const uint32_t *places, int count, rgba *restrict pixels) {
  for (int i = 0; i < count; i += 4, places += 4, pixels += 4) {
    rgba four[4] = {backdrop[places[0]], backdrop[places[1]], backdrop[places[2]], backdrop[places[3]]};
    memcpy(pixels, four, sizeof four);
  }
}

static void refract(const picture_row *row, int begin, int end) {
  alignas(lanes) uint32_t places[BATCH];
  int x = begin;
  while (end - x >= LANES) {
    int count = end - x < BATCH ? (end - x) / LANES * LANES : BATCH;
    find_places(row, x, count, places);
    fetch(row->backdrop, places, count, row->pixels + x);
    x += count;
  }
  if (x < end) tarn_picture_kernels_scalar.refract(row, x, end);
}

static inline unsigned_lanes lit_channels(unsigned_lanes channels, lanes gain, lanes shine) {
  lanes scaled = (lanes)(channels * (unsigned_lanes)gain >> LIGHT_GAIN_BITS);
  return (unsigned_lanes)lanes_min(scaled + shine, lanes_of(255));
}

/* A pixel is two lanes, so red and blue are the low bytes, and green and alpha the high ones. */
static inline void light_pixels(rgba *pixels, lanes gain, lanes shine) {
  typedef rgba pixel_lanes [[gnu::vector_size(sizeof(lanes))]];
  unsigned_lanes both = (unsigned_lanes)lanes_load(pixels);
  both = lit_channels(both & 0xff, gain, shine) | lit_channels(both >> 8, gain, shine) << 8;
  lanes_store(pixels, (lanes)((pixel_lanes)both | RGBA_OPAQUE));
}

static void light(const picture_row *shared, int begin, int end) {
  const picture_row row = *shared;
  int x = begin;
  for (; x + LANES <= end; x += LANES) {
    lanes left = lanes_load(row.heights + x - 1), right = lanes_load(row.heights + x + 1);
    lanes up = lanes_load(row.above + x), down = lanes_load(row.below + x);
    lanes facing = lanes_clamp(down - up + ((right - left) >> 1), -LIGHT_SLOPE_MAX, LIGHT_SLOPE_MAX);
    lanes corners = lanes_load(row.above + x - 1) + lanes_load(row.above + x + 1) +
                    lanes_load(row.below + x - 1) + lanes_load(row.below + x + 1);
    lanes crest = lanes_load(row.heights + x) - (corners >> 2);
    lanes gain = lanes_of(1 << LIGHT_GAIN_BITS) +
                 lanes_clamp(facing >> 1, -LIGHT_SHADE_MAX, LIGHT_SHADE_MAX) +
                 lanes_clamp(crest, LIGHT_FOCUS_MIN, LIGHT_FOCUS_MAX);
    lanes glint = lanes_clamp(facing - lanes_of(LIGHT_GLINT_FROM), 0, LIGHT_GLINT_MAX);
    lanes shine = lanes_clamp(facing >> 1, 0, LIGHT_SKY_MAX) + (glint * glint >> 6);
    zipped gains = lanes_zip(gain, gain), shines = lanes_zip(shine, shine);
    light_pixels(row.pixels + x, gains.first, shines.first);
    light_pixels(row.pixels + x + LANES / 2, gains.second, shines.second);
  }
  if (x < end) tarn_picture_kernels_scalar.light(shared, x, end);
}

const picture_kernels VECTOR_KERNELS(picture) = {refract, light};
