/* A river bed: gravel, with pebbles and a few cobbles heaped on it. */
#include "art/art.h"

#include <stdlib.h>

typedef struct pebble {
  vector axis;
  float radius;   /* along the axis */
  float slimness; /* its length over its width */
  vector lopside; /* how far it is from an ellipse */
  colour stone;
  float mottling;
  float band, band_place; /* a vein of quartz: how white, and where along the axis */
} pebble;

/* Pebbles in one layer barely overlap. */
typedef struct layer {
  float least_radius, most_radius; /* in the canvas's units */
  float tries;                     /* for each pebble that would fit */
  float brightness;                /* lower layers lie in shade */
} layer;

static const layer gravel = {5, 10, 4, 0.7F}, pebbles = {10, 21, 5, 0.92F}, cobbles = {19, 36, 0.55F, 1.04F};

static const uint8_t stones[][3] = {{214, 196, 164}, {196, 170, 128}, {168, 160, 148}, {128, 132, 138},
                                    {92, 100, 112},  {186, 128, 88},  {204, 152, 92},  {236, 228, 210},
                                    {150, 104, 84},  {134, 138, 108}, {176, 156, 130}, {148, 140, 130},
                                    {72, 76, 84},    {222, 184, 140}, {184, 176, 162}, {160, 134, 104}};

/* The point's place on the pebble: its outline is the unit circle. */
SHADER vector on_pebble(const pebble *stone, vector at) {
  vector place = along(at, stone->axis);
  float u = place.x * (1 / stone->radius), v = place.y * (stone->slimness / stone->radius);
  return (vector){u + stone->lopside.x * (v * v - 0.3F), v * (1 + stone->lopside.y * u)};
}

SHADER colour shade_pebble(const void *shape, vector at, float grain) {
  const pebble *stone = shape;
  vector place = on_pebble(stone, at), sun = along((vector){-0.55F, -0.83F}, stone->axis);
  float outward = place.x * place.x + place.y * place.y;
  float dome = sqrtf(saturate(1 - outward)), facing = place.x * sun.x + place.y * sun.y;
  float light = saturate(0.72F * dome + 0.5F * facing), sheen = saturate(light * 5 - 3.5F);
  float vein = saturate(1 - fabsf(place.x + 0.5F * place.y - 0.3F * dome - stone->band_place) * 14);
  colour surface = mix(stone->stone, rgb(240, 236, 224), vein * stone->band);
  surface = brighten(surface, (0.42F + 0.76F * light) * (1 + grain * stone->mottling), sheen * sheen * 0.07F);

  vector cast = {place.x + 0.17F * sun.x, place.y + 0.17F * sun.y};
  float shade = saturate(1.55F - (cast.x * cast.x + cast.y * cast.y));
  return mix(shadow(0.8F * shade * shade), surface, saturate((1 - outward) * stone->radius * 0.36F + 0.5F));
}

static pebble random_pebble(canvas *art, float radius, float brightness) {
  const size_t kinds = sizeof stones / sizeof *stones;
  const uint8_t *kind = stones[(size_t)tarn_art_random(art, 0, 4096) % kinds];
  pebble stone = {.radius = radius};
  stone.axis = heading(tarn_art_random(art, 0, 1));
  stone.slimness = tarn_art_random(art, 1.08F, 1.55F);
  stone.lopside.x = tarn_art_random(art, -0.2F, 0.2F);
  stone.lopside.y = tarn_art_random(art, -0.2F, 0.2F);
  stone.stone = brighten(rgb(kind[0], kind[1], kind[2]), brightness * tarn_art_random(art, 0.88F, 1.08F), 0);
  stone.mottling = tarn_art_random(art, 0.03F, 0.17F);
  stone.band = saturate(tarn_art_random(art, -5, 0.7F));
  stone.band_place = tarn_art_random(art, -0.5F, 0.3F);
  return stone;
}

/* Squares so small that each holds at most one pebble's centre. An empty one has radius 0. */
typedef struct ground {
  struct plot {
    vector centre;
    float radius;
  } *plots;
  int columns, rows;
  float side;
} ground;

static bool claim_room(ground *bed, vector centre, float radius) {
  enum { NEAR = 3 };
  int column = (int)(centre.x / bed->side), row = (int)(centre.y / bed->side);
  for (int y = row > NEAR ? row - NEAR : 0; y <= row + NEAR && y < bed->rows; y++) {
    for (int x = column > NEAR ? column - NEAR : 0; x <= column + NEAR && x < bed->columns; x++) {
      const struct plot *other = &bed->plots[y * bed->columns + x];
      vector gap = difference(other->centre, centre);
      float room = 0.76F * (other->radius + radius);
      if (other->radius > 0 && gap.x * gap.x + gap.y * gap.y < room * room) return false;
    }
  }
  bed->plots[row * bed->columns + column] = (struct plot){centre, radius};
  return true;
}

/* If the layer `wraps`, what crosses its top or bottom comes in again at the other. */
static bool scatter(canvas *art, const layer *heap, bool wraps) {
  float width = (float)art->image.width, height = (float)art->image.height;
  float least = heap->least_radius * art->unit, most = heap->most_radius * art->unit;
  ground bed = {.columns = (int)(width / least) + 2, .rows = (int)(height / least) + 2, .side = least};
  bed.plots = calloc((size_t)bed.columns * bed.rows, sizeof *bed.plots);
  if (!bed.plots) return false;
  int tries = (int)(heap->tries * width * height / (4 * least * most));
  for (int i = 0; i < tries; i++) {
    /* The large ones come first, and smaller ones fill the gaps. */
    float left = 1 - (float)i / (float)tries, radius = least + (most - least) * left * left;
    vector centre;
    centre.x = tarn_art_random(art, 0, width);
    centre.y = tarn_art_random(art, 0, height);
    if (!claim_room(&bed, centre, radius)) continue;
    pebble stone = random_pebble(art, radius, heap->brightness);
    for (int copy = wraps ? -1 : 0; copy <= (wraps ? 1 : 0); copy++) {
      bounds oval = {{centre.x, centre.y + (float)copy * height},
                     stone.axis,
                     1.32F * radius,
                     1.36F * radius / stone.slimness};
      paint_shape(art, oval, shade_pebble, &stone);
    }
  }
  free(bed.plots);
  return true;
}

static void spread_silt(canvas *art) {
  int width = art->image.width;
  for (int y = 0; y < art->image.height; y++) {
    uint32_t *pixels = canvas_row(art, y);
    const float *grain = art->grain + (size_t)(y % GRAIN_SIZE) * width;
    for (int x = 0; x < width; x++) pixels[x] = pack(brighten(rgb(84, 74, 56), 1 + 0.3F * grain[x], 0));
  }
}

/* So little gravel stays in sight that one strip of it can be repeated. */
static bool spread_gravel(canvas *art) {
  canvas strip = *art;
  strip.image.height = pixel_within(90 * art->unit, art->image.height);
  spread_silt(&strip);
  if (!scatter(&strip, &gravel, true)) return false;
  for (int y = strip.image.height; y < art->image.height; y++)
    memcpy(canvas_row(art, y), canvas_row(art, y - strip.image.height), art->image.stride);
  return true;
}

bool tarn_art_pebbles(canvas *art) {
  return spread_gravel(art) && scatter(art, &pebbles, false) && scatter(art, &cobbles, false) &&
         tarn_art_underwater(art);
}
