/* Polygons in the world's frame, with y up, and the liquid that lies in them. */
#ifndef TARN_BOTTLE_POLYGON_H
#define TARN_BOTTLE_POLYGON_H

#include <tarn/bottle_geometry.h>

typedef tarn_vertex point;

/* Counter-clockwise, in storage that the maker provides. */
typedef struct polygon {
  const point *corners;
  int count;
} polygon;

typedef struct interval {
  double low, high;
} interval;

/* The world's up in the frame of a bottle at this angle: (sine, cosine), exact at right angles. */
point tarn_up_at(double degrees);

/* From a bottle's frame to the world's. */
static inline point turned(point at, point up) {
  return (point){at.x * up.y - at.y * up.x, at.x * up.x + at.y * up.y};
}

/* Cheaper than fmin() and fmax(), which must look for NaNs. */
static inline double lesser(double a, double b) {
  return a < b ? a : b;
}

static inline double greater(double a, double b) {
  return a > b ? a : b;
}

static inline double clamped(double value, double least, double most) {
  return lesser(greater(value, least), most);
}

static inline double mix(double from, double to, double share) {
  return from + (to - from) * share;
}

static inline interval widened(interval range, double value) {
  return (interval){lesser(range.low, value), greater(range.high, value)};
}

interval tarn_polygon_widths(polygon shape);
interval tarn_polygon_heights(polygon shape);
double tarn_polygon_area_below(polygon shape, double level);
/* The level below which lies `fill` of a polygon whose whole area is `area`. */
double tarn_polygon_level(polygon shape, double fill, double area);
/* From the leftmost to the rightmost point at this height; low is above high if there is none. */
interval tarn_polygon_chord(polygon shape, double level);

#endif
