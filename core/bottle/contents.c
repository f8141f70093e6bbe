/* The polygons of a bottle's liquid. */
#include <math.h>

#include "bottle/wave.h"

enum { ROUNDS_MAX = 30 };

#define RIM_DEPTH 0.07

static double area_of(const tarn_polygon *shape) {
  polygon whole = polygon_of(shape);
  return shape->count ? tarn_polygon_area_below(whole, tarn_polygon_heights(whole).high) : 0;
}

/* The modes keep the volume between upright walls. Between others, the level must give a little.
 * Returns false if the liquid has too many corners. */
static bool keep_volume(const still_pool *pool, const wave *surface, double *level, tarn_polygon *liquid) {
  interval known = {*level - surface->reach, *level + surface->reach};
  double length = pool->surface.high - pool->surface.low, excess_before = INFINITY;
  for (int round = 0; round < ROUNDS_MAX; round++) {
    double excess = area_of(liquid) - pool->area;
    if (fabs(excess) <= 1e-6 * pool->whole_area) break;
    *(excess > 0 ? &known.high : &known.low) = *level;
    *level -= excess / length;
    if (*level <= known.low || *level >= known.high || fabs(excess) > excess_before / 2)
      *level = mix(known.low, known.high, 0.5);
    excess_before = fabs(excess);
    if (!tarn_wave_cut(pool->inside, surface, *level, BELOW_WAVE, liquid)) return false;
  }
  return true;
}

/* Cuts the liquid from the bottle's inside, and returns the level that the waves swing about. */
static double find_liquid(const tarn_bottle *bottle, const still_pool *pool, wave *surface,
                          tarn_polygon *liquid) {
  double level = pool->level;
  bool exact = bottle->waves == TARN_WAVES_SLOSH && surface->reach > 0;
  if (tarn_wave_cut(pool->inside, surface, level, BELOW_WAVE, liquid) &&
      (!exact || keep_volume(pool, surface, &level, liquid)))
    return level;
  *surface = (wave){.step = 1};
  tarn_wave_cut(pool->inside, surface, pool->level, BELOW_WAVE, liquid);
  return pool->level;
}

void tarn_find_contents(const tarn_bottle *bottle, tarn_contents *contents, tarn_polygon *rim) {
  still_pool pool;
  tarn_still_pool(bottle, &pool);
  wave surface = tarn_wave_of(bottle, &pool);
  double level = find_liquid(bottle, &pool, &surface, &contents->liquid);
  /* Layers are measured in the liquid, so they keep their volumes where a trough dips into them. */
  bool sloshing = bottle->waves == TARN_WAVES_SLOSH && contents->liquid.count;
  polygon measured = sloshing ? polygon_of(&contents->liquid) : pool.inside;
  double volume = 0, whole = sloshing ? tarn_bottle_volume(bottle) : bottle->capacity;
  contents->layer_count = bottle->layer_count;
  for (int layer = 0; layer < bottle->layer_count; layer++) {
    volume += bottle->layers[layer].volume;
    contents->tops[layer] = layer == bottle->layer_count - 1
                                ? level
                                : tarn_polygon_level(measured, volume / greater(whole, 1),
                                                     sloshing ? pool.area : pool.whole_area);
  }
  if (rim && !tarn_wave_cut(polygon_of(&contents->liquid), &surface, level - RIM_DEPTH, ABOVE_WAVE, rim))
    rim->count = 0;
}

tarn_status tarn_bottle_contents(const tarn_bottle *bottle, tarn_contents *contents) {
  tarn_status status = tarn_bottle_check(bottle);
  contents->layer_count = contents->liquid.count = 0;
  if (status == TARN_OK) tarn_find_contents(bottle, contents, nullptr);
  return status;
}

static point at_height(point from, point to, double y) {
  return (point){mix(from.x, to.x, (y - from.y) / (to.y - from.y)), y};
}

tarn_status tarn_contents_layer(const tarn_contents *contents, int layer, tarn_polygon *shape) {
  const tarn_polygon *liquid = &contents->liquid;
  shape->count = 0;
  if (layer < 0 || layer >= contents->layer_count || layer >= TARN_LAYERS_MAX ||
      liquid->count > TARN_POLYGON_MAX / 2)
    return TARN_ERROR_ARGUMENT;
  double low = layer ? contents->tops[layer - 1] : -INFINITY;
  double high = layer < contents->layer_count - 1 ? contents->tops[layer] : INFINITY;
  for (int i = 0; i < liquid->count && low < high; i++) {
    point from = liquid->corners[i], to = liquid->corners[(i + 1) % liquid->count];
    if (greater(from.y, to.y) < low || lesser(from.y, to.y) > high) continue;
    double from_y = clamped(from.y, low, high), to_y = clamped(to.y, low, high);
    if (from_y != from.y) shape->corners[shape->count++] = at_height(from, to, from_y);
    shape->corners[shape->count++] = to_y != to.y ? at_height(from, to, to_y) : to;
  }
  return TARN_OK;
}
