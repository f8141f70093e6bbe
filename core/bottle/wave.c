#include "bottle/wave.h"

#include <math.h>

/* Of the surface's length: a wave that is any steeper would break. */
#define HEIGHT_MAX 0.3

static void add_modes(const tarn_bottle *bottle, wave *made) {
  for (int i = 0; i <= WAVE_PIECES; i++) {
    double first = cos(M_PI * i / WAVE_PIECES), cosine = first, before = 1;
    for (int mode = 0; mode < TARN_SLOSH_MODES; mode++) {
      made->heights[i] += bottle->wave_height[mode] * cosine;
      double next = 2 * first * cosine - before;
      before = cosine;
      cosine = next;
    }
  }
}

/* Waves shrink smoothly to fit a thin top layer or a nearly full bottle, and lie low at the lip. */
static wave sloshing(const tarn_bottle *bottle, const still_pool *pool, wave made) {
  double size = 0, length = made.step * WAVE_PIECES;
  for (int mode = 0; mode < TARN_SLOSH_MODES; mode++) size += fabsf(bottle->wave_height[mode]);
  double top_layer = pool->whole_area * bottle->layers[bottle->layer_count - 1].volume / bottle->capacity;
  double room = lesser(HEIGHT_MAX * length, lesser(top_layer, pool->whole_area - pool->area) / length);
  if (size <= 0 || room <= 0) return made;
  add_modes(bottle, &made);
  double scale = (1 - 0.8 * bottle->outflow.strength) * room / hypot(room, size);
  for (int i = 0; i <= WAVE_PIECES; i++) made.heights[i] *= scale;
  made.reach = size * scale;
  return made;
}

static wave sine(const tarn_bottle *bottle, wave made) {
  bool filling = bottle->inflow.strength >= bottle->outflow.strength;
  double k = filling ? 10 : 5, w = (filling ? 10 : 6) * (tarn_up_at(bottle->pose.angle).x < 0 ? -1 : 1);
  made.reach = filling ? 0.06 * bottle->inflow.strength : 0.03 * bottle->outflow.strength;
  for (int i = 0; i <= WAVE_PIECES; i++)
    made.heights[i] = made.reach * sin(k * made.step * (i - WAVE_PIECES / 2.0) + w * bottle->seconds);
  return made;
}

wave tarn_wave_of(const tarn_bottle *bottle, const still_pool *pool) {
  wave flat = {.left = pool->surface.low, .step = (pool->surface.high - pool->surface.low) / WAVE_PIECES};
  if (!(flat.step > 1e-6) || pool->area <= 0) return (wave){.step = 1};
  return bottle->waves == TARN_WAVES_SINE ? sine(bottle, flat) : sloshing(bottle, pool, flat);
}

/* Sutherland and Hodgman's clipping, along a bent line. */
typedef struct cutter {
  const wave *surface;
  double level, side;
  tarn_polygon *kept;
  bool overflowed;
} cutter;

static void keep(cutter *cut, point corner) {
  cut->overflowed |= cut->kept->count == TARN_POLYGON_MAX / 2;
  if (!cut->overflowed) cut->kept->corners[cut->kept->count++] = corner;
}

/* In steps from the wave's left end, and at most one step past either end. */
static double place_of(const wave *surface, double x) {
  return clamped((x - surface->left) / surface->step, -1, WAVE_PIECES + 1);
}

/* Above 0 on the side that is kept. */
static double depth_at(const cutter *cut, point at) {
  double place = clamped(place_of(cut->surface, at.x), 0, WAVE_PIECES);
  int piece = place < WAVE_PIECES ? (int)place : WAVE_PIECES - 1;
  double height = mix(cut->surface->heights[piece], cut->surface->heights[piece + 1], place - piece);
  return (cut->level + height - at.y) * cut->side;
}

/* The wave's bends that lie strictly between two x, in order: first, first + step, and so on. */
typedef struct bends {
  int first, step, count;
} bends;

static bends bends_between(const wave *surface, double from, double to) {
  int low = (int)floor(place_of(surface, lesser(from, to))) + 1;
  int high = (int)ceil(place_of(surface, greater(from, to))) - 1;
  int count = surface->reach > 0 && from != to ? high - low + 1 : 0;
  return from < to ? (bends){low, 1, count} : (bends){high, -1, count};
}

static void follow_wave(cutter *cut, double from, double to) {
  bends between = bends_between(cut->surface, from, to);
  for (int bend = between.first; between.count-- > 0; bend += between.step)
    keep(cut,
         (point){cut->surface->left + bend * cut->surface->step, cut->level + cut->surface->heights[bend]});
}

/* For a stretch of an edge over which the wave is straight. */
static void cut_stretch(cutter *cut, point from, point to) {
  double from_depth = depth_at(cut, from), to_depth = depth_at(cut, to);
  if ((from_depth > 0) == (to_depth > 0)) return;
  double share = from_depth / (from_depth - to_depth);
  point crossing = {mix(from.x, to.x, share), mix(from.y, to.y, share)};
  if (to_depth > 0 && cut->kept->count)
    follow_wave(cut, cut->kept->corners[cut->kept->count - 1].x, crossing.x);
  keep(cut, crossing);
}

static void cut_edge(cutter *cut, point from, point to) {
  double reach = cut->surface->reach;
  bool near = greater(from.y, to.y) >= cut->level - reach && lesser(from.y, to.y) <= cut->level + reach;
  bends between = near ? bends_between(cut->surface, from.x, to.x) : (bends){};
  point reached = from;
  for (int bend = between.first; between.count-- > 0; bend += between.step) {
    double x = cut->surface->left + bend * cut->surface->step;
    point next = {x, mix(from.y, to.y, clamped((x - from.x) / (to.x - from.x), 0, 1))};
    cut_stretch(cut, reached, next);
    reached = next;
  }
  cut_stretch(cut, reached, to);
  if (depth_at(cut, to) > 0) keep(cut, to);
}

bool tarn_wave_cut(polygon shape, const wave *surface, double level, wave_side side, tarn_polygon *kept) {
  cutter cut = {surface, level, side, kept, false};
  kept->count = 0;
  for (int i = 0; i < shape.count; i++)
    cut_edge(&cut, shape.corners[i], shape.corners[(i + 1) % shape.count]);
  /* If it began on the wrong side, the last exit is yet to be joined to the first entry. */
  if (kept->count && depth_at(&cut, shape.corners[0]) <= 0)
    follow_wave(&cut, kept->corners[kept->count - 1].x, kept->corners[0].x);
  return !cut.overflowed;
}
