#include "bottle/pen.h"

#include <math.h>

void tarn_pen_place(pen *drawing, const canvas *on, tarn_pose pose, double scale) {
  point up = tarn_up_at(pose.angle);
  drawing->on = on;
  drawing->origin = (point){pose.x, pose.y};
  drawing->up = (point){up.x * scale, up.y * scale};
  drawing->count = 0;
}

void tarn_pen_to(pen *drawing, double x, double y) {
  point offset = turned((point){x, y}, drawing->up);
  if (drawing->count < CANVAS_CORNERS_MAX)
    drawing->corners[drawing->count++] = (point){drawing->origin.x + offset.x, drawing->origin.y + offset.y};
}

void tarn_pen_arc(pen *drawing, point centre, point radii, double from, double to) {
  /* Enough pieces to stay within a tenth of a pixel of the curve. */
  double pixels = greater(radii.x, radii.y) * hypot(drawing->up.x, drawing->up.y) * drawing->on->scale;
  int pieces = (int)clamped(fabs(to - from) / 50 * sqrt(greater(pixels, 2)) + 1, 2, 128);
  point along = tarn_up_at(from), step = tarn_up_at((from - to) / pieces);
  for (int i = 0; i <= pieces; i++, along = turned(along, step))
    tarn_pen_to(drawing, centre.x + radii.x * along.x, centre.y - radii.y * along.y);
}

void tarn_pen_ellipse(pen *drawing, point centre, point radii) {
  tarn_pen_arc(drawing, centre, radii, 0, 360);
}

void tarn_pen_rounded_box(pen *drawing, interval across, interval up, double radius) {
  radius = lesser(radius, lesser(across.high - across.low, up.high - up.low) / 2);
  for (int corner = 0; corner < 4; corner++) {
    point centre = {corner < 2 ? across.high - radius : across.low + radius,
                    corner == 1 || corner == 2 ? up.high - radius : up.low + radius};
    tarn_pen_arc(drawing, centre, (point){radius, radius}, 90 * corner, 90 * (corner + 1));
  }
}

void tarn_pen_star(pen *drawing, int points, double dent) {
  for (int i = 0; i < 2 * points; i++) {
    point along = tarn_up_at(180.0 * i / points);
    double radius = i % 2 ? dent : 1;
    tarn_pen_to(drawing, radius * along.x, radius * along.y);
  }
}

void tarn_pen_fill(pen *drawing, uint32_t colour, double opacity) {
  tarn_canvas_fill(drawing->on, (polygon){drawing->corners, drawing->count},
                   &(paint){.band_count = 1, .colours = {colour}, .opacity = opacity});
  drawing->count = 0;
}
