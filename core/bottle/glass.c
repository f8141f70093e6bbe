/* Glass for any outline: a wall, a lip, and stripes of light and shade that make it look round. */
#include <math.h>

#include "bottle/bottle_picture.h"

enum { GLEAM_PIECES = 40 };

#define SHADE 0x0a0830

/* A pen whose origin is the middle of the bottle's floor. */
static void place_at_floor(pen *drawing, const canvas *on, const tarn_bottle *bottle) {
  point offset =
      turned((point){0, -outline_lip(&bottle->outline).height / 2.0}, tarn_up_at(bottle->pose.angle));
  tarn_pen_place(drawing, on,
                 (tarn_pose){bottle->pose.x + offset.x, bottle->pose.y + offset.y, bottle->pose.angle}, 1);
}

/* From top to bottom, between two shares of the half-width: -1 is the left wall and 1 the right. */
static void trace_stripe(pen *drawing, const tarn_outline *outline, double left, double right) {
  for (int i = 0; i < outline->count; i++)
    tarn_pen_to(drawing, right * outline->points[i].half_width, outline->points[i].height);
  for (int i = outline->count - 1; i >= 0; i--)
    tarn_pen_to(drawing, left * outline->points[i].half_width, outline->points[i].height);
}

static double half_width_at(const tarn_outline *outline, double height) {
  const tarn_outline_point *above = outline->points + 1;
  while (above < outline->points + outline->count - 1 && above->height <= height) above++;
  double rise = above->height - above[-1].height;
  return mix(above[-1].half_width, above->half_width, rise > 0 ? (height - above[-1].height) / rise : 1);
}

/* A stripe about `middle` that has rounded ends. */
static void trace_gleam(pen *drawing, const tarn_outline *outline, double middle, double half,
                        interval heights) {
  for (int i = 0; i < 2 * GLEAM_PIECES; i++) {
    point along = tarn_up_at(180.0 * i / GLEAM_PIECES);
    double height = mix(heights.low, heights.high, 0.5 - along.y / 2);
    double share = middle + half * clamped(2.2 * along.x, -1, 1);
    tarn_pen_to(drawing, share * half_width_at(outline, height), height);
  }
}

void tarn_draw_glass_back(const canvas *on, const tarn_bottle *bottle) {
  pen drawing;
  place_at_floor(&drawing, on, bottle);
  trace_stripe(&drawing, &bottle->outline, -1, 1);
  tarn_pen_fill(&drawing, GLASS_COLOUR, 0.11);
}

void tarn_draw_glass_shine(const canvas *on, const tarn_bottle *bottle) {
  static const struct {
    double left, right, opacity;
  } shades[] = {{0.3, 1, 0.05}, {0.55, 1, 0.07}, {0.8, 1, 0.1}, {-1, -0.84, 0.09}};
  const tarn_outline *outline = &bottle->outline;
  pen drawing;
  place_at_floor(&drawing, on, bottle);
  for (size_t i = 0; i < sizeof shades / sizeof *shades; i++) {
    trace_stripe(&drawing, outline, shades[i].left, shades[i].right);
    tarn_pen_fill(&drawing, SHADE, shades[i].opacity);
  }
  double height = outline_lip(outline).height, margin = lesser(0.26, height / 8);
  trace_gleam(&drawing, outline, -0.64, 0.085, (interval){margin, height - margin});
  tarn_pen_fill(&drawing, WHITE, 0.36);
  trace_gleam(&drawing, outline, 0.7, 0.035, (interval){1.4 * margin, 0.55 * height});
  tarn_pen_fill(&drawing, WHITE, 0.2);
}

/* Outwards from the edge that ends at point `i`. Before the first point that is the floor. */
static point normal_before(const tarn_outline *outline, int i) {
  for (; i > 0; i--) {
    double out = outline->points[i].half_width - outline->points[i - 1].half_width;
    double up = outline->points[i].height - outline->points[i - 1].height, length = hypot(out, up);
    if (length > 0) return (point){up / length, -out / length};
  }
  return (point){0, -1};
}

/* From the left of the lip, under the bottle, to the right of it, or back; `gap` outside the outline. */
static void trace_around(pen *drawing, const tarn_outline *outline, double gap, double side) {
  for (int at = 0; at < 2 * outline->count; at++) {
    int i = at < outline->count ? outline->count - 1 - at : at - outline->count;
    point before = normal_before(outline, i), after = normal_before(outline, i + (i < outline->count - 1));
    double mitre = gap / greater(1 + before.x * after.x + before.y * after.y, 0.5);
    double x = outline->points[i].half_width + (before.x + after.x) * mitre;
    tarn_pen_to(drawing, at < outline->count ? -side * x : side * x,
                outline->points[i].height + (before.y + after.y) * mitre);
  }
}

void tarn_draw_glass_wall(const canvas *on, const tarn_bottle *bottle, uint32_t colour) {
  pen drawing;
  place_at_floor(&drawing, on, bottle);
  trace_around(&drawing, &bottle->outline, GLASS_WALL, 1);
  trace_around(&drawing, &bottle->outline, 0, -1);
  tarn_pen_fill(&drawing, colour, 0.3);
  trace_around(&drawing, &bottle->outline, GLASS_WALL, 1);
  trace_around(&drawing, &bottle->outline, GLASS_WALL * 0.55, -1);
  tarn_pen_fill(&drawing, colour, 0.75);

  tarn_outline_point lip = outline_lip(&bottle->outline);
  double reach = lip.half_width + 2 * GLASS_WALL;
  tarn_pen_rounded_box(&drawing, (interval){-reach, reach}, (interval){lip.height - 0.1, lip.height + 0.03},
                       0.06);
  tarn_pen_fill(&drawing, colour, 0.82);
  tarn_pen_rounded_box(&drawing, (interval){0.06 - reach, 0.2 * reach},
                       (interval){lip.height - 0.04, lip.height}, 0.02);
  tarn_pen_fill(&drawing, WHITE, 0.85);
}
