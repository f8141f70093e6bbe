/* The list of built-in art, and the canvas on which it is drawn. */
#include "art/art.h"

#include <stdlib.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

static const struct {
  const char *name;
  bool (*draw)(canvas *art);
} gallery[] = {{"pebbles", tarn_art_pebbles}, {"lilies", tarn_art_lilies}};

float tarn_art_random(canvas *art, float least, float most) {
  art->seed = art->seed * 6364136223846793005U + 1442695040888963407U;
  return least + (most - least) * (float)(art->seed >> 40) / (1 << 24);
}

/* Adds noise that is smooth over `spacing` pixels, and that wraps round the tile. */
static void add_octave(canvas *art, int spacing, float strength) {
  enum { MOST_KNOTS = GRAIN_SIZE / 2 };
  int count = GRAIN_SIZE / spacing, width = art->image.width;
  float knots[MOST_KNOTS][MOST_KNOTS];
  for (int y = 0; y < count; y++)
    for (int x = 0; x < count; x++) knots[y][x] = tarn_art_random(art, -strength, strength);
  for (int y = 0; y < GRAIN_SIZE; y++) {
    const float *upper = knots[y / spacing], *lower = knots[(y / spacing + 1) % count];
    float down = ramp(0, (float)spacing, (float)(y % spacing));
    for (int x = 0; x < GRAIN_SIZE && x < width; x++) {
      int first = x / spacing, second = (first + 1) % count;
      float left = upper[first] + (lower[first] - upper[first]) * down;
      float right = upper[second] + (lower[second] - upper[second]) * down;
      art->grain[y * width + x] += left + (right - left) * ramp(0, (float)spacing, (float)(x % spacing));
    }
  }
}

static bool make_grain(canvas *art) {
  int width = art->image.width;
  art->grain = calloc((size_t)GRAIN_SIZE * width, sizeof(float));
  if (!art->grain) return false;
  add_octave(art, 16, 0.5F);
  add_octave(art, 4, 0.4F);
  add_octave(art, 2, 0.35F);
  for (int y = 0; y < GRAIN_SIZE; y++)
    for (int x = GRAIN_SIZE; x < width; x++)
      art->grain[y * width + x] = art->grain[y * width + x - GRAIN_SIZE];
  return true;
}

static void straighten_alpha(const tarn_image *image) {
  for (uint8_t *pixel = image->pixels; pixel < image_pixel(image, 0, image->height); pixel += PIXEL_SIZE) {
    int alpha = pixel[ALPHA];
    if (alpha == 0 || alpha == OPAQUE) continue;
    for (int channel = 0; channel < ALPHA; channel++)
      pixel[channel] = pixel[channel] < alpha ? (uint8_t)(pixel[channel] * OPAQUE / alpha) : OPAQUE;
  }
}

/* The two low bits of each colour cannot be seen in the grain, and would be a third of the PNG file. */
static void drop_low_bits(const canvas *art) {
  for (int y = 0, width = art->image.width; y < art->image.height; y++) {
    uint32_t *pixels = canvas_row(art, y);
    for (int x = 0; x < width; x++) pixels[x] &= 0xfffcfcfc;
  }
}

static bool draw_on_canvas(bool (*draw)(canvas *), int width, int height, tarn_image *image,
                           tarn_problem *problem) {
  /* Shapes grow with the picture, but never get so small that they are only specks. */
  float unit = at_least(sqrtf((float)width * (float)height / (USUAL_WIDTH * USUAL_HEIGHT)), 0.4F);
  canvas art = {.unit = unit, .seed = 1};
  if (!tarn_image_create(width, height, &art.image, problem)) return false;
  bool drawn = make_grain(&art) && draw(&art);
  free(art.grain);
  if (!drawn) {
    free(art.image.pixels);
    return tarn_fail(problem, "out of memory for the art");
  }
  straighten_alpha(&art.image);
  drop_low_bits(&art);
  *image = art.image;
  return true;
}

bool tarn_art_draw(const char *name, int width, int height, tarn_image *image, tarn_problem *problem) {
  bool own_size = width == 0 && height == 0;
  for (size_t i = 0; i < sizeof gallery / sizeof *gallery; i++)
    if (strcmp(name, gallery[i].name) == 0)
      return draw_on_canvas(gallery[i].draw, own_size ? USUAL_WIDTH : width, own_size ? USUAL_HEIGHT : height,
                            image, problem);
  return tarn_fail(problem, "there is no art called \"%s\"; there is \"pebbles\" and \"lilies\"", name);
}
