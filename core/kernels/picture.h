/* The picture's kernels: a run of one row's pixels from the heights around it. */
#ifndef TARN_KERNELS_PICTURE_H
#define TARN_KERNELS_PICTURE_H

#include "kernels/dispatch.h"

/* A pixel as one word, on the little-endian machines that Tarn runs on: red is the low byte. */
typedef uint32_t rgba;
#define RGBA_OPAQUE 0xff000000U

/* The light's rule, which docs/pictures.md spells out. */
enum {
  LIGHT_GAIN_BITS = 7, /* a gain of 1 << LIGHT_GAIN_BITS changes nothing */
  LIGHT_SLOPE_MAX = 160,
  LIGHT_SHADE_MAX = 22,
  LIGHT_FOCUS_MIN = -20,
  LIGHT_FOCUS_MAX = 44,
  LIGHT_SKY_MAX = 26,
  LIGHT_GLINT_FROM = 44,
  LIGHT_GLINT_MAX = 112
};

typedef struct picture_row {
  const int16_t *above, *heights, *below; /* by x; each has a zero at -1 and at `width` */
  const rgba *backdrop;                   /* all of it, with no gap between rows */
  rgba *pixels;                           /* by x */
  int y, width, height, refraction;
} picture_row;

typedef struct picture_kernels {
  /* Looks up pixels `begin` to `end - 1` in the backdrop. */
  void (*refract)(const picture_row *row, int begin, int end);
  /* Lights those pixels. Flat water leaves them as they are. */
  void (*light)(const picture_row *row, int begin, int end);
} picture_kernels;

DECLARE_KERNELS(picture)

static inline int clamp_int(int value, int least, int most) {
  if (value < least) return least;
  return value > most ? most : value;
}

#endif
