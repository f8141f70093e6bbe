/* The views that show numbers as colours: height, and intensity averaged over time. */
#ifndef TARN_PICTURE_CHART_H
#define TARN_PICTURE_CHART_H

#include <tarn/pond.h>

#include "kernels/picture.h"

enum { CHART_COLOURS = 1024 };

typedef struct chart {
  rgba by_height[CHART_COLOURS], by_mean_square[CHART_COLOURS];
  float *mean_squares; /* by cell; nullptr until the intensity view is first drawn */
  int samples;         /* frames in the mean; 0 starts it afresh */
  uint64_t sampled_step;
  float weight; /* of the frame being drawn */
} chart;

void tarn_chart_init(chart *colours);
/* Readies the mean for one more frame. */
tarn_status tarn_chart_begin_sample(chart *colours, const tarn_pond *pond);

void tarn_chart_height(const chart *colours, const picture_row *row, tarn_span span);
/* Also adds the heights to the mean. */
void tarn_chart_intensity(const chart *colours, const picture_row *row, tarn_span span);

#endif
