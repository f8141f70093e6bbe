#include "bottle/polygon.h"

#include <math.h>

enum { ROUNDS_MAX = 100 };

point tarn_up_at(double degrees) {
  if (fabs(degrees) > 360) degrees = fmod(degrees, 360);
  int quarters = (int)(degrees / 90 + 4.5) - 4;
  double rest = (degrees - 90 * quarters) * (M_PI / 180), sine = sin(rest), cosine = cos(rest);
  const point by_quarter[] = {{sine, cosine}, {cosine, -sine}, {-sine, -cosine}, {-cosine, sine}};
  return by_quarter[(quarters + 4) % 4];
}

interval tarn_polygon_widths(polygon shape) {
  interval range = {INFINITY, -INFINITY};
  for (int i = 0; i < shape.count; i++) range = widened(range, shape.corners[i].x);
  return range;
}

interval tarn_polygon_heights(polygon shape) {
  interval range = {INFINITY, -INFINITY};
  for (int i = 0; i < shape.count; i++) range = widened(range, shape.corners[i].y);
  return range;
}

typedef struct pool {
  double area, surface;
} pool;

/* Each edge adds the column of liquid over its wet part, and the edges that face down take theirs
 * away. The surface's length is the rate at which the area grows. */
static pool pool_below(polygon shape, double level) {
  pool found = {0, 0};
  for (int i = 0, before = shape.count - 1; i < shape.count; before = i++) {
    point from = shape.corners[before], to = shape.corners[i];
    double deep = level - lesser(from.y, to.y), shallow = level - greater(from.y, to.y);
    if (deep <= 0) continue;
    double run = shallow < 0 ? (to.x - from.x) * deep / (deep - shallow) : to.x - from.x;
    found.area += run * (deep + greater(shallow, 0)) / 2;
    found.surface += run;
  }
  return found;
}

double tarn_polygon_area_below(polygon shape, double level) {
  return pool_below(shape, level).area;
}

/* Newton's method, which falls back on halving wherever it would leave what is known to hold the level. */
double tarn_polygon_level(polygon shape, double fill, double area) {
  interval known = tarn_polygon_heights(shape);
  if (fill <= 0 || fill >= 1) return fill <= 0 ? known.low : known.high;
  double level = mix(known.low, known.high, fill), tolerance = 1e-9 * area * lesser(fill, 1 - fill);
  for (int round = 0; round < ROUNDS_MAX; round++) {
    pool found = pool_below(shape, level);
    double excess = found.area - fill * area;
    if (fabs(excess) <= tolerance) break;
    *(excess > 0 ? &known.high : &known.low) = level;
    level = found.surface > 0 ? level - excess / found.surface : known.low;
    if (level <= known.low || level >= known.high) level = mix(known.low, known.high, 0.5);
  }
  return level;
}

interval tarn_polygon_chord(polygon shape, double level) {
  interval chord = {INFINITY, -INFINITY};
  for (int i = 0, before = shape.count - 1; i < shape.count; before = i++) {
    point from = shape.corners[before], to = shape.corners[i];
    if (from.y == to.y || level < lesser(from.y, to.y) || level > greater(from.y, to.y)) continue;
    chord = widened(chord, mix(from.x, to.x, (level - from.y) / (to.y - from.y)));
  }
  return chord;
}
