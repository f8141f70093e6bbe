/* Sinks a floor: shallow and golden at the banks, blue in the deep, under a net of sunlight. */
#include "art/art.h"

#include <stdlib.h>

enum { SWELLS = 9, MARGIN = 24 };

/* Where sunlight lands, on a grid coarser than the picture, with a margin all round. */
typedef struct sunlight {
  float *cells;
  int columns, rows;
  float spacing; /* pixels for each cell */
} sunlight;

typedef struct swell {
  vector direction;
  float turns_per_cell, phase, bend;
} swell;

/* Shares a ray among three cells in a line. Two would let the grid of rays show as stripes. */
static void spread(float place, float shares[3]) {
  float past = place - (float)(int)place;
  shares[0] = (1 - past) * (1 - past) / 2;
  shares[2] = past * past / 2;
  shares[1] = 1 - shares[0] - shares[2];
}

static void catch_ray(const sunlight *sun, float x, float y) {
  if (x < 0 || y < 0 || x >= (float)(sun->columns - 2) || y >= (float)(sun->rows - 2)) return;
  float *cell = sun->cells + (int)y * sun->columns + (int)x, across[3], down[3];
  spread(x, across);
  spread(y, down);
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      cell[row * sun->columns + column] += down[row] * across[column];
}

/* Follows one ray for each cell of a row, bent by the slope of the swells. */
static void trace_row(const sunlight *sun, const swell swells[SWELLS], int y) {
  enum { BATCH = 64 };
  for (int first = 0; first < sun->columns; first += BATCH) {
    float shift_x[BATCH] = {}, shift_y[BATCH] = {};
    for (const swell *each = swells; each < swells + SWELLS; each++) {
      float step = each->direction.x * each->turns_per_cell;
      float start = each->phase + each->direction.y * each->turns_per_cell * (float)y + step * (float)first;
      for (int i = 0; i < BATCH; i++) {
        float slope = each->bend * wave(start + step * (float)i);
        shift_x[i] += slope * each->direction.x;
        shift_y[i] += slope * each->direction.y;
      }
    }
    for (int i = 0; i < BATCH; i++) catch_ray(sun, (float)(first + i) + shift_x[i], (float)y + shift_y[i]);
  }
}

/* Averages each cell with the one `step` further on. */
static void soften(const sunlight *sun, int step) {
  for (int i = 0; i + step < sun->columns * sun->rows; i++)
    sun->cells[i] = (sun->cells[i] + sun->cells[i + step]) / 2;
}

static bool trace_sunlight(canvas *art, sunlight *sun) {
  sun->spacing = 2 * art->unit;
  sun->columns = (int)((float)art->image.width / sun->spacing) + 2 * MARGIN;
  sun->rows = (int)((float)art->image.height / sun->spacing) + 2 * MARGIN;
  sun->cells = calloc((size_t)sun->columns * sun->rows, sizeof(float));
  if (!sun->cells) return false;
  swell swells[SWELLS];
  for (int i = 0; i < SWELLS; i++) {
    float wavelength = tarn_art_random(art, 30, 52);
    swells[i] = (swell){.turns_per_cell = 1 / wavelength, .bend = 0.066F * wavelength};
    swells[i].direction = heading(((float)i + tarn_art_random(art, 0, 0.8F)) / (2 * SWELLS));
    swells[i].phase = tarn_art_random(art, 0, 1);
  }
  for (int y = 0; y < sun->rows; y++) trace_row(sun, swells, y);
  for (int pass = 0; pass < 2; pass++) {
    soften(sun, 1);
    soften(sun, sun->columns);
  }
  return true;
}

/* The light on each pixel of a row; 1 is the mean. */
static void sample_row(const sunlight *sun, int y, int width, float *light) {
  float place_y = (float)y / sun->spacing + MARGIN, down = place_y - (float)(int)place_y;
  const float *upper = sun->cells + (int)place_y * sun->columns + MARGIN, *lower = upper + sun->columns;
  float scale = 1 / sun->spacing;
  for (int x = 0; x < width; x++) {
    int cell = (int)((float)x * scale);
    float left = upper[cell] + (lower[cell] - upper[cell]) * down;
    float right = upper[cell + 1] + (lower[cell + 1] - upper[cell + 1]) * down;
    light[x] = left + (right - left) * ((float)x * scale - (float)cell);
  }
}

/* From 0 at the banks to 1 in the pool, for a place from 0 to 1 each way. */
SHADER float depth_at(float x, float y) {
  float across = x - 0.54F + 0.16F * (y - 0.5F), down = y - 0.47F - 0.3F * (x - 0.5F);
  float shore = 0.07F * wave(1.7F * x + 0.9F * y) + 0.05F * wave(2.1F * y - 2.6F * x + 0.3F);
  return saturate(1.0F - 2.3F * across * across - 1.9F * down * down + shore);
}

SHADER colour sink(colour bed, float depth, float light) {
  /* Water takes the red first, and adds a glow of its own. */
  colour filter = mix(rgb(255, 246, 200), rgb(44, 116, 124), depth);
  colour glow = mix(rgb(4, 14, 12), rgb(4, 72, 92), depth * depth);
  float focus = at_least(light - 0.6F, 0);
  focus = focus / (1.9F + focus);
  float gain = 0.88F + 0.7F * focus, sparkle = 0.36F * focus * focus;
  return (colour){(bed.red * gain + sparkle) * filter.red + glow.red + 0.4F * sparkle,
                  (bed.green * gain + sparkle) * filter.green + glow.green + 0.4F * sparkle,
                  (bed.blue * gain + sparkle) * filter.blue + glow.blue, 1};
}

bool tarn_art_underwater(canvas *art) {
  int width = art->image.width, height = art->image.height;
  sunlight sun = {};
  float *light = malloc(width * sizeof *light);
  bool ok = light && trace_sunlight(art, &sun);
  for (int y = 0; ok && y < height; y++) {
    uint32_t *pixels = canvas_row(art, y);
    sample_row(&sun, y, width, light);
    for (int x = 0; x < width; x++) {
      float depth = depth_at((float)x * (1 / (float)width), (float)y / (float)height);
      pixels[x] = pack(sink(unpack(pixels[x]), depth, light[x]));
    }
  }
  free(sun.cells);
  free(light);
  return ok;
}
