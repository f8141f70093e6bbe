/* Laying a colour over one pixel. As a number, a pixel has red lowest and alpha highest. */
#ifndef TARN_KERNELS_BOTTLE_PIXEL_H
#define TARN_KERNELS_BOTTLE_PIXEL_H

#include <stdint.h>
#include <string.h>

enum { OPAQUE = 256 };

#define PIXEL_ALPHA 0xff000000u
#define EVEN_BYTES 0x00ff00ffu

static inline uint32_t pixel_of(uint32_t rgb) {
  return PIXEL_ALPHA | (rgb & 0xff) << 16 | (rgb & 0xff00) | (rgb >> 16 & 0xff);
}

/* `weight` of OPAQUE is all `top`. It does two channels in each multiplication. */
static inline uint32_t mix_pixels(uint32_t under, uint32_t top, uint32_t weight) {
  uint32_t rest = OPAQUE - weight, half = 0x00800080;
  uint32_t even = (top & EVEN_BYTES) * weight + (under & EVEN_BYTES) * rest + half;
  uint32_t odd = (top >> 8 & EVEN_BYTES) * weight + (under >> 8 & EVEN_BYTES) * rest + half;
  return (even >> 8 & EVEN_BYTES) | (odd & ~EVEN_BYTES);
}

/* Alpha is not premultiplied, so over a translucent pixel the colour counts for more. */
static inline void lay_over(uint8_t *at, uint32_t colour, int opacity) {
  uint32_t under, weight = (uint32_t)opacity;
  memcpy(&under, at, sizeof under);
  uint32_t mixed = mix_pixels(under, colour, weight);
  if (under < PIXEL_ALPHA && weight) {
    uint32_t own = weight * 255, total = own + (under >> 24) * (OPAQUE - weight);
    uint32_t channels = under >> 24 ? mix_pixels(under, colour, (own * OPAQUE + total / 2) / total) : colour;
    mixed = (mixed & PIXEL_ALPHA) | (channels & ~PIXEL_ALPHA);
  }
  memcpy(at, &mixed, sizeof mixed);
}

#endif
