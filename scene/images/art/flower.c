/* A water lily from above: whorls of pointed petals round a crown of stamens. */
#include "art/art.h"

typedef struct petal {
  vector axis;
  float half_length, half_width;
  colour base, tip;
  float shade; /* of the shadow that it casts */
} petal;

typedef struct whorl {
  int count;
  float from, to, width; /* in the flower's radii */
} whorl;

static const whorl petals[] = {
    {11, 0.1F, 1.0F, 0.17F}, {11, 0.08F, 0.86F, 0.16F}, {8, 0.06F, 0.68F, 0.15F}, {7, 0.04F, 0.5F, 0.125F}};
static const whorl stamens[] = {{26, 0.06F, 0.3F, 0.024F}, {18, 0.03F, 0.22F, 0.024F}, {9, 0, 0.13F, 0.026F}};

/* Half of the petal's width, from its base at -1 to its tip at 1; negative beyond them. */
SHADER float half_width_at(const petal *leaf, float lengthwise) {
  return leaf->half_width * (1 - lengthwise * lengthwise) * (1 + 0.22F * lengthwise);
}

SHADER colour shade_petal(const void *shape, vector at, float grain) {
  const petal *leaf = shape;
  vector place = along(at, leaf->axis), cast = along(difference(at, (vector){1, 1.6F}), leaf->axis);
  float lengthwise = place.x * (1 / leaf->half_length), sideways = place.y * (1 / leaf->half_width);
  float inside = half_width_at(leaf, lengthwise) - fabsf(place.y);
  float shaded = half_width_at(leaf, cast.x * (1 / leaf->half_length)) - fabsf(cast.y);

  colour skin = mix(leaf->base, leaf->tip, ramp(-0.5F, 1.05F, lengthwise + 0.25F * sideways * sideways));
  skin = mix(skin, leaf->base, 0.55F * ramp(1.8F, 0.3F, inside));
  /* A petal is a little boat, so the side away from the sun is the lit one. */
  float light = -0.09F * sideways * sunward((vector){-leaf->axis.y, leaf->axis.x}) +
                0.015F * wave(2.5F * sideways) + 0.01F * grain;
  colour gloom = mix(shadow(1), brighten(leaf->tip, 0.3F, 0), 0.8F);
  return mix(mix(shadow(0), gloom, leaf->shade * ramp(-3, 1.5F, shaded)), brighten(skin, 0.99F + light, 0),
             saturate(inside + 0.5F));
}

static void paint_whorl(canvas *art, vector centre, float radius, const whorl *ring, petal leaf) {
  float first = tarn_art_random(art, 0, 1);
  /* Every other petal first, so that they lie over and under one another. */
  for (int pass = 0; pass < 2; pass++) {
    for (int i = pass; i < ring->count; i += 2) {
      leaf.axis = heading(first + ((float)i + tarn_art_random(art, -0.12F, 0.12F)) / (float)ring->count);
      leaf.half_length = radius * (ring->to * tarn_art_random(art, 0.93F, 1.04F) - ring->from) / 2;
      leaf.half_width = radius * ring->width;
      float out = radius * ring->from + leaf.half_length;
      vector middle = {centre.x + leaf.axis.x * out, centre.y + leaf.axis.y * out};
      bounds oval = {middle, leaf.axis, 1.1F * leaf.half_length + 5, leaf.half_width + 5};
      paint_shape(art, oval, shade_petal, &leaf);
    }
  }
}

void tarn_art_flower(canvas *art, vector centre, float radius, colour tips) {
  for (size_t i = 0; i < sizeof petals / sizeof *petals; i++)
    paint_whorl(art, centre, radius, &petals[i],
                (petal){.base = rgb(255, 246, 244), .tip = tips, .shade = 0.3F});
  for (size_t i = 0; i < sizeof stamens / sizeof *stamens; i++)
    paint_whorl(art, centre, radius, &stamens[i],
                (petal){.base = rgb(250, 170, 20), .tip = rgb(255, 232, 84), .shade = 0.1F});
}
