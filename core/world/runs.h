/* A value for every cell, such as "is wall", coded as pairs of varints: a value, and how many cells
 * have it, counting row by row. */
#ifndef TARN_WORLD_RUNS_H
#define TARN_WORLD_RUNS_H

#include "stream/wire.h"
#include "world/shapes.h"

/* Gives the value at (x, y), and returns where in the row its run ends. */
typedef int run_source(const void *source, int x, int y, int *value);

int tarn_wall_runs(const void *pond, int x, int y, int *value);
int tarn_speed_runs(const void *pond, int x, int y, int *value);

void tarn_runs_write(run_source *next, const void *source, int width, int height, tarn_buffer *out);

/* Reads the runs of a whole pond, whose values are from `least` to `most`, and paints them. With no
 * painter it only checks them. */
tarn_status tarn_runs_paint(wire_reader *in, int least, int most, tarn_pond *pond, span_painter *paint);

#endif
