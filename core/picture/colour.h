/* Whole-pixel arithmetic, two channels to a multiplication. */
#ifndef TARN_PICTURE_COLOUR_H
#define TARN_PICTURE_COLOUR_H

#include "kernels/picture.h"

static inline rgba rgba_of(int red, int green, int blue) {
  return RGBA_OPAQUE | (rgba)blue << 16 | (rgba)green << 8 | (rgba)red;
}

static inline uint32_t rgba_alpha(rgba pixel) {
  return pixel >> 24;
}

/* (a * (255 - share) + b * share) / 255 in each channel, rounded to the nearest. */
static inline rgba rgba_mix(rgba a, rgba b, uint32_t share) {
  const uint32_t mask = 0x00ff00ff, half = 0x00800080;
  uint32_t even = (a & mask) * (255 - share) + (b & mask) * share + half;
  uint32_t odd = (a >> 8 & mask) * (255 - share) + (b >> 8 & mask) * share + half;
  return ((even + (even >> 8 & mask)) >> 8 & mask) | ((odd + (odd >> 8 & mask)) & ~mask);
}

/* A pixel with straight alpha over an opaque one. */
static inline rgba rgba_over(rgba top, rgba bottom) {
  return rgba_mix(bottom, top, rgba_alpha(top)) | RGBA_OPAQUE;
}

/* A number from 0 to 15 that looks random, to vary the tiles of a pattern. */
static inline uint32_t tile_shade(int column, int row) {
  uint32_t bits = column * 0x9e3779b1U + row * 0x85ebca6bU;
  return (bits ^ bits >> 15) * 0x2c1b3c6dU >> 28;
}

#endif
