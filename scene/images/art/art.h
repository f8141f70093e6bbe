/* Tools for the art that Tarn draws itself. It uses only arithmetic that IEEE 754 fixes, and so not
 * libm's sine, which makes it the same on every machine. */
#ifndef TARN_IMAGES_ART_H
#define TARN_IMAGES_ART_H

#include <math.h>
#include <string.h>

#include "image.h"

/* A shader runs for every pixel of a shape, and is only fast when vectorised within that loop. */
#define SHADER [[gnu::always_inline]] static inline

enum { GRAIN_SIZE = 128 };

/* Channels from 0 to 1, premultiplied by alpha. */
typedef struct colour {
  float red, green, blue, alpha;
} colour;

typedef struct vector {
  float x, y;
} vector;

typedef struct canvas {
  tarn_image image; /* premultiplied while it is drawn */
  float unit;       /* pixels for each pixel of a 1280 x 720 picture */
  float *grain;     /* GRAIN_SIZE rows of mottling, about -1 to 1, as wide as the image */
  uint64_t seed;
} canvas;

/* Each returns false if memory runs out. */
bool tarn_art_pebbles(canvas *art);
bool tarn_art_underwater(canvas *art);
bool tarn_art_lilies(canvas *art);
void tarn_art_flower(canvas *art, vector centre, float radius, colour tips);

float tarn_art_random(canvas *art, float least, float most);

SHADER colour rgb(int red, int green, int blue) {
  return (colour){(float)red / 255, (float)green / 255, (float)blue / 255, 1};
}

SHADER float at_least(float value, float least) {
  return value > least ? value : least;
}

SHADER float saturate(float value) {
  return at_least(value < 1 ? value : 1, 0);
}

/* Rises smoothly from 0 at `from` to 1 at `to`. */
SHADER float ramp(float from, float to, float value) {
  float t = saturate((value - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

/* How far the value is from the nearest whole number. For values above -1024. */
SHADER float off_whole(float value) {
  return fabsf(value + 1024 - (float)(int)(value + 1024.5F));
}

/* The cosine of an angle in turns, to about 2%. */
SHADER float wave(float turns) {
  return 1 - 2 * ramp(0, 0.5F, off_whole(turns));
}

SHADER float length(vector v) {
  return sqrtf(v.x * v.x + v.y * v.y);
}

SHADER vector difference(vector a, vector b) {
  return (vector){a.x - b.x, a.y - b.y};
}

/* The unit vector at an angle in turns. */
SHADER vector heading(float turns) {
  vector rough = {wave(turns), wave(turns - 0.25F)};
  return (vector){rough.x / length(rough), rough.y / length(rough)};
}

/* `v` in the frame whose x axis is the unit vector `axis`. */
SHADER vector along(vector v, vector axis) {
  return (vector){v.x * axis.x + v.y * axis.y, v.y * axis.x - v.x * axis.y};
}

/* How far a direction points at the sun, which is above the top left corner as in the water's light. */
SHADER float sunward(vector v) {
  return -0.55F * v.x - 0.83F * v.y;
}

SHADER colour mix(colour a, colour b, float share) {
  return (colour){a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                  a.blue + (b.blue - a.blue) * share, a.alpha + (b.alpha - a.alpha) * share};
}

SHADER colour brighten(colour c, float gain, float shine) {
  return (colour){c.red * gain + shine, c.green * gain + shine, c.blue * gain + shine, c.alpha};
}

SHADER colour shadow(float strength) {
  return (colour){0, 0.02F * strength, 0.03F * strength, strength};
}

SHADER colour unpack(uint32_t pixel) {
  const float scale = 1.0F / 255;
  return (colour){(float)(int)(pixel & 0xff) * scale, (float)(int)(pixel >> 8 & 0xff) * scale,
                  (float)(int)(pixel >> 16 & 0xff) * scale, (float)(int)(pixel >> 24) * scale};
}

SHADER uint32_t pack_channel(float value) {
  return (uint32_t)(int)(saturate(value) * 255 + 0.5F);
}

SHADER uint32_t pack(colour c) {
  return pack_channel(c.red) | pack_channel(c.green) << 8 | pack_channel(c.blue) << 16 |
         pack_channel(c.alpha) << 24;
}

SHADER colour over(colour top, colour under) {
  float rest = 1 - top.alpha;
  return (colour){top.red + under.red * rest, top.green + under.green * rest, top.blue + under.blue * rest,
                  top.alpha + under.alpha * rest};
}

static inline uint32_t *canvas_row(const canvas *art, int y) {
  return (uint32_t *)image_pixel(&art->image, 0, y);
}

static inline int pixel_within(float place, int size) {
  return (int)at_least(place < (float)size ? place : (float)size, 0);
}

/* The colour of a shape at an offset from its centre. */
typedef colour shader(const void *shape, vector at, float grain);

/* An ellipse outside which a shape is transparent. */
typedef struct bounds {
  vector centre, axis;
  float half_length, half_width;
} bounds;

static inline bounds disc(vector centre, float radius) {
  return (bounds){centre, {1, 0}, radius, radius};
}

/* Lays a shape over the canvas. */
SHADER void paint_shape(const canvas *art, bounds oval, shader *shade, const void *shape) {
  const tarn_image *image = &art->image;
  vector centre = oval.centre, axis = oval.axis;
  float a = oval.half_length, b = oval.half_width, reach = length((vector){a * axis.y, b * axis.x});
  /* Any ellipse is an upright one whose rows have slid sideways. */
  float slimness = a * b / (reach * reach), slant = (a * a - b * b) * axis.x * axis.y / (reach * reach);
  int bottom = pixel_within(centre.y + reach + 1, image->height);
  for (int y = pixel_within(centre.y - reach + 1, image->height); y < bottom; y++) {
    float down = (float)y - centre.y, half = slimness * sqrtf(at_least(reach * reach - down * down, 0));
    int left = pixel_within(centre.x + slant * down - half + 1, image->width);
    /* Whole vectors cost less than a few pixels left over. */
    int right = pixel_within((float)(left + ((int)(2 * half) | 3) + 1), image->width);
    uint32_t *restrict pixels = canvas_row(art, y);
    const float *grain = art->grain + (size_t)(y % GRAIN_SIZE) * image->width;
    for (int x = left; x < right; x++)
      pixels[x] = pack(over(shade(shape, (vector){(float)x - centre.x, down}, grain[x]), unpack(pixels[x])));
  }
}

#endif
