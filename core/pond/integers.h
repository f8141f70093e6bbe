/* Small integer helpers that the pond's files share. */
#ifndef TARN_POND_INTEGERS_H
#define TARN_POND_INTEGERS_H

#include <tarn/pond.h>

/* Adding more than this to a height changes nothing more. */
enum { HEIGHT_RANGE = TARN_HEIGHT_MAX - TARN_HEIGHT_MIN };

static inline int smaller(int a, int b) {
  return a < b ? a : b;
}

static inline int larger(int a, int b) {
  return a > b ? a : b;
}

static inline int divide_up(int value, int divisor) {
  return (value + divisor - 1) / divisor;
}

static inline int16_t clamp_height(int height) {
  return (int16_t)smaller(larger(height, TARN_HEIGHT_MIN), TARN_HEIGHT_MAX);
}

static inline tarn_span clip_span(tarn_span span, int begin, int end) {
  return (tarn_span){larger(span.begin, begin), smaller(span.end, end)};
}

static inline bool span_is_empty(tarn_span span) {
  return span.begin >= span.end;
}

#endif
