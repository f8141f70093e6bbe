/* Runs of one colour, with the same bytes as bottle_pixel.h gives. A run ends with a vector that
 * overlaps the one before, and so needs no tail. */
#include "kernels/bottle.h"
#include "kernels/bottle_pixel.h"
#include "kernels/vector_f32.h"

typedef uint16_t vh [[gnu::vector_size(sizeof(vu))]];

static inline vu load_pixels(const uint8_t *from) {
  vu pixels;
  memcpy(&pixels, from, sizeof pixels);
  return pixels;
}

static inline void store_pixels(uint8_t *to, vu pixels) {
  memcpy(to, &pixels, sizeof pixels);
}

/* Stores that straddle cache lines are slow, so only the first and the last may. */
static void fill(uint8_t *first, uint8_t *last, vu colour) {
  store_pixels(first, colour);
  size_t to_aligned = (sizeof colour - (uintptr_t)first % sizeof colour) & ~(size_t)3;
  for (uint8_t *at = first + to_aligned; at < last; at += sizeof colour) store_pixels(at, colour);
  store_pixels(last, colour);
}

/* The colour's share of each channel, and the weight of what lies under it. */
typedef struct tint {
  vh even, odd;
  uint16_t rest;
} tint;

static inline vu tinted(vu under, tint by) {
  vh even = ((vh)under & 0xff) * by.rest + by.even, odd = ((vh)under >> 8) * by.rest + by.odd;
  return (vu)(even >> 8 | (odd & 0xff00));
}

static void blend(uint8_t *first, uint8_t *last, vu colour, uint16_t weight) {
  tint by = {((vh)colour & 0xff) * weight + 128, ((vh)colour >> 8) * weight + 128, OPAQUE - weight};
  vu ending = tinted(load_pixels(last), by);
  for (uint8_t *at = first; at < last; at += sizeof colour) store_pixels(at, tinted(load_pixels(at), by));
  store_pixels(last, ending);
}

static bool all_opaque(const uint8_t *first, const uint8_t *last) {
  vu common = load_pixels(last);
  for (const uint8_t *at = first; at < last; at += sizeof common) common &= load_pixels(at);
  return vu_all_set((vu)((common & PIXEL_ALPHA) == PIXEL_ALPHA));
}

void BOTTLE_KERNEL(span)(uint8_t *pixels, int count, uint32_t colour, int opacity) {
  uint8_t *last = count >= FLOAT_LANES ? pixels + 4 * (count - FLOAT_LANES) : nullptr;
  if (last && opacity == OPAQUE)
    fill(pixels, last, colour + (vu){});
  else if (last && all_opaque(pixels, last))
    blend(pixels, last, colour + (vu){}, (uint16_t)opacity);
  else
    tarn_bottle_kernels_scalar.span(pixels, count, colour, opacity);
}
