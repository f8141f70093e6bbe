/* Lily pads in drifts along the banks, which leave the middle of the pond open. */
#include "art/art.h"

enum { VEINS = 15 };

/* Places are fractions of the picture, and radii are in the canvas's units. */
typedef struct planting {
  float x, y, radius;
} planting;

static const planting pads[] = {
    /* bottom left */
    {0.030F, 0.600F, 58},
    {0.215F, 0.930F, 70},
    {0.075F, 0.850F, 92},
    {0.165F, 0.690F, 74},
    {0.285F, 0.770F, 42},
    {0.098F, 0.470F, 30},
    {0.335F, 0.935F, 31},
    /* top right */
    {0.975F, 0.330F, 56},
    {0.935F, 0.095F, 84},
    {0.800F, 0.060F, 54},
    {0.850F, 0.265F, 66},
    {0.735F, 0.195F, 33},
    {0.915F, 0.470F, 28},
    /* the middle, which is all that an upright phone shows */
    {0.575F, 0.865F, 56},
    {0.492F, 0.945F, 27},
    {0.415F, 0.105F, 44},
    {0.482F, 0.060F, 22},
    /* strays */
    {0.860F, 0.860F, 38},
    {0.812F, 0.935F, 21},
    {0.135F, 0.170F, 30}};

static const struct {
  planting place;
  uint8_t tips[3];
} flowers[] = {{{0.150F, 0.775F, 66}, {238, 84, 146}},
               {{0.872F, 0.190F, 54}, {255, 214, 226}},
               {{0.545F, 0.815F, 38}, {244, 110, 160}}};

typedef struct pad {
  vector centre, notch; /* the notch's direction */
  float radius;
  float notch_width; /* at the rim, in radii */
  float phase;       /* of its waviness */
  colour heart, leaf, rim;
} pad;

/* The angle of a vector in turns, from -0.5 to 0.5. */
SHADER float turns_of(vector v) {
  float balance = (fabsf(v.x) - fabsf(v.y)) / (fabsf(v.x) + fabsf(v.y) + 1e-6F);
  float acute = 0.125F - balance * (0.15625F - 0.03125F * balance * balance);
  float angle = v.x < 0 ? 0.5F - acute : acute;
  return v.y < 0 ? -angle : angle;
}

/* How many pixels a point is inside the pad's outline. */
SHADER float depth_inside(const pad *leaf, vector place, float angle, float distance) {
  float waviness = 0.018F * wave(3 * angle + leaf->phase) + 0.011F * wave(8 * angle + 5 * leaf->phase) +
                   0.03F * wave(2 * angle);
  float from_rim = leaf->radius * (0.97F + waviness) - distance;
  /* The notch flares at the rim, which rounds the two lobes. */
  float outward = place.x * (1 / leaf->radius), flare = at_least(outward - 0.72F, 0);
  float half_notch = leaf->radius * (leaf->notch_width * (outward - 0.08F) + 2.2F * flare * flare);
  float from_notch = at_least(fabsf(place.y) - half_notch, 0.08F * leaf->radius - place.x);
  return from_rim < from_notch ? from_rim : from_notch;
}

/* From 1 on a vein to 0 beside it. Each runs out from the heart and forks halfway. */
SHADER float vein_at(float spoke, float outward, float distance) {
  float fork = 0.62F * at_least(outward - 0.52F, 0), pixels_per_spoke = distance * (6.28F / VEINS);
  float away = fabsf(off_whole(spoke) - fork) * pixels_per_spoke;
  return saturate(1.35F - 0.55F * outward - 0.85F * away) * (1 - 0.62F * outward);
}

SHADER colour shade_pad(const void *shape, vector at, float grain) {
  const pad *leaf = shape;
  vector place = along(at, leaf->notch);
  float distance = length(at) + 1e-3F, angle = turns_of(place), outward = distance * (1 / leaf->radius);
  float inside = depth_inside(leaf, place, angle, distance);
  float spoke = angle * VEINS + 0.5F + 0.1F * outward * wave(1.3F * outward + 2 * angle + leaf->phase);

  colour skin = mix(leaf->heart, leaf->leaf, ramp(0, 0.75F, outward + 0.12F * grain));
  skin = mix(skin, rgb(206, 228, 132),
             0.55F * vein_at(spoke, outward, distance) + ramp(0.08F, 0, outward) * 0.6F);
  skin = mix(skin, leaf->rim, 0.8F * ramp(3.5F, 0.5F, inside + 1.5F * grain));

  /* The leaf swells between its veins, is a shallow dish, and turns up at the rim. */
  vector out = {at.x / distance, at.y / distance};
  float quilting = wave(spoke - 0.25F) * sunward((vector){-out.y, out.x}) * outward * (1.15F - outward);
  float lip = ramp(7, 1, inside) * (1 + 0.6F * wave(5 * angle + leaf->phase));
  float light = 0.26F * quilting + sunward(out) * (0.15F * outward - 0.13F * lip) + 0.045F * grain;
  float gloss = saturate(light * 3.2F);
  return mix(shadow(0.4F * ramp(-4, 1, inside)), brighten(skin, 0.97F + light, 0.13F * gloss * gloss),
             saturate(inside + 0.5F));
}

/* What a pad casts on the floor. It must stay under half opaque, or it would be wall. */
SHADER colour shade_floor(const void *shape, vector at, [[maybe_unused]] float grain) {
  const pad *leaf = shape;
  return shadow(ramp(1.2F * leaf->radius, 0.75F * leaf->radius, length(at)));
}

static void weaken_shadows(const canvas *art) {
  for (int y = 0; y < art->image.height; y++) {
    uint32_t *pixels = canvas_row(art, y);
    for (int x = 0; x < art->image.width; x++) pixels[x] = (pixels[x] >> 24) * 124 / 256 << 24;
  }
}

static vector place_of(const canvas *art, const planting *plant) {
  return (vector){plant->x * (float)art->image.width, plant->y * (float)art->image.height};
}

static pad random_pad(canvas *art, const planting *plant) {
  pad leaf = {.centre = place_of(art, plant), .radius = plant->radius * art->unit};
  leaf.notch = heading(tarn_art_random(art, 0, 1));
  leaf.notch_width = tarn_art_random(art, 0.07F, 0.2F);
  leaf.phase = tarn_art_random(art, 0, 1);
  /* Small leaves are young, and yellower. */
  float youth = saturate(tarn_art_random(art, 0.7F, 1.3F) - plant->radius / 80);
  leaf.heart = mix(rgb(104, 162, 72), rgb(160, 190, 82), youth);
  leaf.leaf = mix(rgb(40, 108, 62), rgb(104, 152, 58), youth);
  leaf.rim = mix(rgb(176, 200, 92), rgb(156, 76, 60), tarn_art_random(art, 0, 1));
  return leaf;
}

bool tarn_art_lilies(canvas *art) {
  enum { PADS = sizeof pads / sizeof *pads };
  pad leaves[PADS];
  for (int i = 0; i < PADS; i++) {
    leaves[i] = random_pad(art, &pads[i]);
    vector below = {leaves[i].centre.x + 13 * art->unit, leaves[i].centre.y + 20 * art->unit};
    paint_shape(art, disc(below, 1.2F * leaves[i].radius), shade_floor, &leaves[i]);
  }
  weaken_shadows(art);
  for (int i = 0; i < PADS; i++) {
    pad leaf = leaves[i];
    paint_shape(art, disc(leaf.centre, 1.04F * leaf.radius + 4), shade_pad, &leaf);
  }
  for (size_t i = 0; i < sizeof flowers / sizeof *flowers; i++) {
    const uint8_t *tips = flowers[i].tips;
    tarn_art_flower(art, place_of(art, &flowers[i].place), flowers[i].place.radius * art->unit,
                    rgb(tips[0], tips[1], tips[2]));
  }
  return true;
}
