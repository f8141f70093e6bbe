/* The outlines that come ready made. A squat one has its curves flattened to fit. */
#include <tarn/bottle_geometry.h>

#include "bottle/rectangle.h"

static void add(tarn_outline *outline, double half_width, double height) {
  outline->points[outline->count++] = (tarn_outline_point){(float)height, (float)half_width};
}

/* Part of an ellipse, between two angles from straight down. */
static void add_arc(tarn_outline *outline, point centre, point radii, double from, double to, int pieces) {
  for (int i = 0; i <= pieces; i++) {
    point along = tarn_up_at(mix(from, to, (double)i / pieces));
    add(outline, centre.x + radii.x * along.x, centre.y - radii.y * along.y);
  }
}

static tarn_outline finished(tarn_outline *outline, double aspect) {
  if (tarn_rectangle_check(aspect, 0, 0) != TARN_OK) return (tarn_outline){};
  add(outline, outline->points[outline->count - 1].half_width, aspect);
  return *outline;
}

tarn_outline tarn_outline_rectangle(double aspect) {
  tarn_outline outline = {};
  add(&outline, 0.5, 0);
  return finished(&outline, aspect);
}

tarn_outline tarn_outline_tube(double aspect) {
  tarn_outline outline = {};
  double bowl = lesser(0.5, aspect);
  add_arc(&outline, (point){0, bowl}, (point){0.5, bowl}, 0, 90, 14);
  return finished(&outline, aspect);
}

tarn_outline tarn_outline_bottle(double aspect) {
  tarn_outline outline = {};
  double scale = lesser(1, aspect / 1.2), neck = aspect - 0.34 * scale;
  add_arc(&outline, (point){0.22, 0.28 * scale}, (point){0.28, 0.28 * scale}, 0, 90, 8);
  /* Two arcs of 60 degrees make the shoulder. */
  double sine = tarn_up_at(60).x;
  add_arc(&outline, (point){0.16, neck - 0.48 * sine * scale}, (point){0.34, 0.34 * scale}, 90, 150, 6);
  outline.count--;
  add_arc(&outline, (point){0.40, neck}, (point){0.14, 0.14 * scale}, -30, -90, 4);
  return finished(&outline, aspect);
}

tarn_outline tarn_outline_flask(double aspect) {
  tarn_outline outline = {};
  double scale = lesser(1, aspect / 1.4);
  add_arc(&outline, (point){0.36, 0.14 * scale}, (point){0.14, 0.14 * scale}, 0, 112.5, 10);
  add_arc(&outline, (point){0.56, aspect * 0.74}, (point){0.4, 0.4 * scale}, -67.5, -90, 3);
  return finished(&outline, aspect);
}
