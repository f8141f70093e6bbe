#include "bottle/rectangle.h"

#include <math.h>

#include "kernels/bottle.h"

tarn_status tarn_rectangle_check(double aspect, double fill, double angle) {
  if (!(aspect >= ASPECT_MIN && aspect <= ASPECT_MAX)) return TARN_ERROR_ASPECT;
  if (!(fill >= 0 && fill <= 1)) return TARN_ERROR_FILL;
  return isfinite(angle) ? TARN_OK : TARN_ERROR_ANGLE;
}

/* Seen from its lowest corner, the bottle has one side that rises less and one that rises more.
 * Up to half full, the liquid is a triangle in that corner until it covers the side that rises less,
 * and then a trapezoid. Past half full, the air is the same shape in the highest corner. */
tarn_surface tarn_rectangle_surface(double aspect, double fill, point up) {
  double floor_rise = fabs(up.x), wall_rise = fabs(up.y) * aspect;
  double less = lesser(floor_rise, wall_rise), more = greater(floor_rise, wall_rise), ratio = less / more;
  double smaller = lesser(fill, 1 - fill), side = fill > 0.5 ? -1 : 1;

  /* The midpoint, as a share of each side. */
  double along_less = 0.5, along_more = smaller;
  if (smaller < ratio / 2) {
    along_less = sqrt(smaller / (2 * ratio));
    along_more = along_less * ratio;
  }
  bool lying = floor_rise > wall_rise;
  double x = side * ((lying ? along_more : along_less) - 0.5);
  double y = side * ((lying ? along_less : along_more) - 0.5);
  double held = lying ? ratio / 2 : 1 - ratio / 2;
  return (tarn_surface){.level = x * floor_rise + y * wall_rise + 0.0, /* never -0 */
                        .x = 0.5 + (up.x < 0 ? -x : x),
                        .y = (0.5 + (up.y < 0 ? -y : y)) * aspect,
                        .capacity = up.y > 0 ? held : 0};
}

double tarn_rectangle_pour_angle(double aspect, double fill) {
  return (fill >= 0.5 ? atan(2 * aspect * (1 - fill)) : atan2(aspect, 2 * fill)) * (180 / M_PI);
}
