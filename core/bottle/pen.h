/* Draws shapes in one colour, in a frame that may be moved, turned and scaled. */
#ifndef TARN_BOTTLE_PEN_H
#define TARN_BOTTLE_PEN_H

#include "bottle/canvas.h"

enum { WHITE = 0xffffff };

typedef struct pen {
  const canvas *on;
  point origin, up; /* the length of `up` is the scale */
  int count;
  point corners[CANVAS_CORNERS_MAX];
} pen;

/* Starts a pen whose (0, 0) is at the pose. */
void tarn_pen_place(pen *drawing, const canvas *on, tarn_pose pose, double scale);
void tarn_pen_to(pen *drawing, double x, double y);
/* Part of an ellipse, between two angles counter-clockwise from straight down. */
void tarn_pen_arc(pen *drawing, point centre, point radii, double from, double to);
void tarn_pen_ellipse(pen *drawing, point centre, point radii);
void tarn_pen_rounded_box(pen *drawing, interval across, interval up, double radius);
/* Points of radius 1 with dents of radius `dent` between them; the first points up. */
void tarn_pen_star(pen *drawing, int points, double dent);
/* Fills the shape so far, and starts a new one. */
void tarn_pen_fill(pen *drawing, uint32_t colour, double opacity);

#endif
