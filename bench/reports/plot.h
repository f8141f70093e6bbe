/* Bar and line charts, as SVG figures. Texts must need no escaping. */
#ifndef TARN_BENCH_PLOT_H
#define TARN_BENCH_PLOT_H

#include "reports/reports.h"

enum { MOST_PLOT_LINES = BENCH_LIST_CAPACITY + 1, MOST_PLOT_POINTS = BENCH_LIST_CAPACITY };

typedef struct plot_line {
  const char *name, *colour;
  bool dashed;
  estimate values[MOST_PLOT_POINTS]; /* a median of 0 is a gap */
} plot_line;

typedef struct plot_data {
  phrase title, subtitle;
  phrase labels[MOST_PLOT_POINTS]; /* along the x axis */
  int point_count;
  plot_line lines[MOST_PLOT_LINES];
  int line_count;
} plot_data;

/* A bar for the first value of each line, as a multiple. */
void write_bar_chart(FILE *out, const plot_data *plot);
void write_line_chart(FILE *out, const plot_data *plot);

#endif
