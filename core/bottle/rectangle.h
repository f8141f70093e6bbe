/* The rectangle's closed forms. */
#ifndef TARN_BOTTLE_RECTANGLE_H
#define TARN_BOTTLE_RECTANGLE_H

#include <tarn/bottle_geometry.h>

#include "bottle/polygon.h"

tarn_status tarn_rectangle_check(double aspect, double fill, double angle);
tarn_surface tarn_rectangle_surface(double aspect, double fill, point up);
double tarn_rectangle_pour_angle(double aspect, double fill);

#endif
