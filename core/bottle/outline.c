/* Liquid in any outline. */
#include "bottle/outline.h"

#include "bottle/rectangle.h"
#include "kernels/bottle.h"

enum { POUR_ANGLE_HALVINGS = 40 };

tarn_status tarn_outline_check(const tarn_outline *outline) {
  if (outline->count < 2 || outline->count > TARN_OUTLINE_MAX || outline->points[0].height != 0)
    return TARN_ERROR_OUTLINE;
  for (int i = 0; i < outline->count; i++) {
    tarn_outline_point at = outline->points[i], below = outline->points[i ? i - 1 : 0];
    bool rises = at.height >= below.height && at.height <= ASPECT_MAX;
    bool open = at.half_width >= (i ? ASPECT_MIN : 0) && at.half_width <= ASPECT_MAX;
    if (!rises || !open) return TARN_ERROR_OUTLINE;
  }
  return outline_lip(outline).height >= ASPECT_MIN ? TARN_OK : TARN_ERROR_OUTLINE;
}

double tarn_outline_area(const tarn_outline *outline) {
  double area = 0;
  for (const tarn_outline_point *at = outline->points + 1; at < outline->points + outline->count; at++)
    area += ((double)at->half_width + at[-1].half_width) * ((double)at->height - at[-1].height);
  return area;
}

polygon tarn_outline_turn(const tarn_outline *outline, double angle, point corners[OUTLINE_CORNERS_MAX]) {
  point up = tarn_up_at(angle);
  double centre = outline_lip(outline).height / 2.0;
  for (int i = 0; i < outline->count; i++) {
    tarn_outline_point at = outline->points[i];
    corners[i] = turned((point){at.half_width, at.height - centre}, up);
    corners[2 * outline->count - 1 - i] = turned((point){-at.half_width, at.height - centre}, up);
  }
  return (polygon){corners, 2 * outline->count};
}

point tarn_outline_spout(polygon inside) {
  point right = inside.corners[inside.count / 2 - 1], left = inside.corners[inside.count / 2];
  return left.y <= right.y ? left : right;
}

double tarn_outline_held(polygon inside) {
  return greater(tarn_polygon_area_below(inside, tarn_outline_spout(inside).y), 0);
}

static tarn_status check(const tarn_outline *outline, double fill, double angle) {
  tarn_status status = tarn_outline_check(outline);
  return status != TARN_OK ? status : tarn_rectangle_check(1, fill, angle);
}

static bool is_rectangle(const tarn_outline *outline) {
  return outline->count == 2 && outline->points[0].half_width == 0.5f &&
         outline->points[1].half_width == 0.5f;
}

tarn_status tarn_outline_level(const tarn_outline *outline, double fill, double angle, double *level) {
  tarn_status status = check(outline, fill, angle);
  if (status != TARN_OK) return status;
  point corners[OUTLINE_CORNERS_MAX];
  *level =
      is_rectangle(outline)
          ? tarn_rectangle_surface(outline_lip(outline).height, fill, tarn_up_at(angle)).level
          : tarn_polygon_level(tarn_outline_turn(outline, angle, corners), fill, tarn_outline_area(outline));
  return TARN_OK;
}

static double capacity_at(const tarn_outline *outline, double angle) {
  if (is_rectangle(outline))
    return tarn_rectangle_surface(outline_lip(outline).height, 0, tarn_up_at(angle)).capacity;
  point corners[OUTLINE_CORNERS_MAX];
  return lesser(tarn_outline_held(tarn_outline_turn(outline, angle, corners)) / tarn_outline_area(outline),
                1);
}

tarn_status tarn_outline_capacity(const tarn_outline *outline, double angle, double *capacity) {
  tarn_status status = check(outline, 0, angle);
  if (status == TARN_OK) *capacity = capacity_at(outline, angle);
  return status;
}

/* The capacity never rises from 0 to 180 degrees, since the whole surface is on one side of the lip. */
static double find_pour_angle(const tarn_outline *outline, double fill) {
  interval known = {0, 180};
  for (int round = 0; round < POUR_ANGLE_HALVINGS; round++) {
    double middle = mix(known.low, known.high, 0.5);
    *(capacity_at(outline, middle) > fill ? &known.low : &known.high) = middle;
  }
  return known.low;
}

tarn_status tarn_outline_pour_angle(const tarn_outline *outline, double fill, double *angle) {
  tarn_status status = check(outline, fill, 0);
  if (status != TARN_OK) return status;
  *angle = is_rectangle(outline) ? tarn_rectangle_pour_angle(outline_lip(outline).height, fill)
                                 : find_pour_angle(outline, fill);
  return TARN_OK;
}
