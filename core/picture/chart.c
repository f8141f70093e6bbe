#include "picture/chart.h"

#include <math.h>
#include <stdlib.h>

#include "picture/colour.h"

enum { STOPS = 7, AVERAGED_FRAMES = 64, BATCH = 256 };
/* One table has an entry for every fourth height. The other goes by the top bits of a mean square,
 * which as a float are its logarithm: 32 entries for each doubling from 1/16. */
enum { HEIGHT_SHIFT = 2, FLOAT_SHIFT = 18, FIRST_FLOAT = (127 - 4) << (23 - FLOAT_SHIFT) };

typedef union float_bits {
  float value;
  uint32_t bits;
} float_bits;

/* The height, and the root mean square, at which half of the colours are used up. */
static constexpr float half_height = 260;
static constexpr float half_amplitude = 190;

static const uint8_t trough_to_crest[STOPS][3] = {
    {2, 6, 24}, {4, 22, 60}, {9, 50, 100}, {20, 88, 138}, {58, 150, 188}, {146, 216, 228}, {250, 255, 252}};
static const uint8_t calm_to_loud[STOPS][3] = {{4, 5, 20},     {38, 16, 84},   {112, 28, 118}, {190, 54, 98},
                                               {240, 112, 60}, {252, 190, 84}, {255, 250, 214}};

/* The colour at `place`, from 0 to just under 1, along the stops. */
static rgba gradient(const uint8_t stops[STOPS][3], float place) {
  int scaled = (int)(place * (STOPS - 1) * 256);
  const uint8_t *from = stops[scaled / 256], *to = stops[scaled / 256 + 1];
  return rgba_mix(rgba_of(from[0], from[1], from[2]), rgba_of(to[0], to[1], to[2]), scaled % 256);
}

/* Squeezes any value into -1..1, so that faint waves and strong ones both show. */
static float squeeze(float value, float half) {
  return value / sqrtf(value * value + 3 * half * half);
}

void tarn_chart_init(chart *colours) {
  for (int i = 0; i < CHART_COLOURS; i++) {
    int height = (i - CHART_COLOURS / 2) * (1 << HEIGHT_SHIFT);
    colours->by_height[i] = gradient(trough_to_crest, (1 + squeeze((float)height, half_height)) / 2);
    float_bits mean = {.bits = (uint32_t)(FIRST_FLOAT + i) << FLOAT_SHIFT};
    colours->by_mean_square[i] = gradient(calm_to_loud, squeeze(sqrtf(mean.value), half_amplitude));
  }
}

tarn_status tarn_chart_begin_sample(chart *colours, const tarn_pond *pond) {
  if (!colours->mean_squares)
    colours->mean_squares = calloc((size_t)tarn_pond_width(pond) * tarn_pond_height(pond), sizeof(float));
  if (!colours->mean_squares) return TARN_ERROR_MEMORY;
  uint64_t step = tarn_pond_steps_taken(pond);
  if (step < colours->sampled_step || tarn_pond_is_still(pond)) colours->samples = 0;
  /* A paused pond is drawn again and again, but counts once. */
  bool repeated = colours->samples > 0 && step == colours->sampled_step;
  if (!repeated && colours->samples < AVERAGED_FRAMES) colours->samples++;
  colours->weight = repeated ? 0 : 1 / (float)colours->samples;
  colours->sampled_step = step;
  return TARN_OK;
}

static int batch_size(int x, tarn_span span) {
  return span.end - x < BATCH ? span.end - x : BATCH;
}

/* Working out entries in loops of their own lets compilers vectorise those. */
static void look_up(const rgba *table, const int16_t *entries, int count, rgba *pixels) {
  for (int i = 0; i < count; i++) pixels[i] = table[entries[i]];
}

void tarn_chart_height(const chart *colours, const picture_row *row, tarn_span span) {
  int16_t entries[BATCH];
  for (int x = span.begin; x < span.end; x += BATCH) {
    int count = batch_size(x, span);
    const int16_t *heights = row->heights + x;
    for (int i = 0; i < count; i++)
      entries[i] = (int16_t)clamp_int((heights[i] >> HEIGHT_SHIFT) + CHART_COLOURS / 2, 0, CHART_COLOURS - 1);
    look_up(colours->by_height, entries, count, row->pixels + x);
  }
}

void tarn_chart_intensity(const chart *colours, const picture_row *row, tarn_span span) {
  /* Keeps a fading mean inside the table. */
  const float least = 0.125F, weight = colours->weight;
  int16_t entries[BATCH];
  for (int x = span.begin; x < span.end; x += BATCH) {
    int count = batch_size(x, span);
    const int16_t *heights = row->heights + x;
    float *means = colours->mean_squares + (size_t)row->y * row->width + x;
    for (int i = 0; i < count; i++) {
      float height = heights[i];
      means[i] = means[i] * (1 - weight) + (height * height + least) * weight;
      entries[i] = (int16_t)(((float_bits){means[i]}.bits >> FLOAT_SHIFT) - FIRST_FLOAT);
    }
    look_up(colours->by_mean_square, entries, count, row->pixels + x);
  }
}
