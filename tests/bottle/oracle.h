/* What the bottle's tests measure against. It shares no code and no method with the core: it clips
 * a polygon in the bottle's own frame, and takes the area by the shoelace formula. */
#ifndef TARN_TESTS_BOTTLE_ORACLE_H
#define TARN_TESTS_BOTTLE_ORACLE_H

#include <tarn/bottle.h>

#include "check.h"

double random_real(double least, double most);
/* Any of the ready-made shapes, or a jagged one with steps, waists and bulges. */
tarn_outline random_outline(void);

/* The share of the outline's area that lies below `level`. */
double oracle_fill(const tarn_outline *outline, double angle, double level);
double oracle_capacity(const tarn_outline *outline, double angle);
double oracle_area(const tarn_outline *outline);

#endif
