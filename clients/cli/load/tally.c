#include "tally.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "../common.h"

enum { MOST_ERRORS_SHOWN = 5 };

void histogram_add(histogram *self, double milliseconds) {
  double bin = milliseconds * HISTOGRAM_BINS_PER_MS;
  size_t index = bin > 0 ? bin < HISTOGRAM_BINS ? (size_t)bin : HISTOGRAM_BINS - 1 : 0;
  atomic_fetch_add_explicit(&self->bins[index], 1, memory_order_relaxed);
}

double histogram_quantile(const histogram *self, double share) {
  uint64_t total = 0, seen = 0;
  for (int bin = 0; bin < HISTOGRAM_BINS; bin++) total += self->bins[bin];
  uint64_t wanted = (uint64_t)ceil((double)total * share);
  int edge = 0;
  while (seen < wanted) seen += self->bins[edge++];
  return (double)edge / HISTOGRAM_BINS_PER_MS;
}

void tally_error(tally *self, const char *format, ...) {
  unsigned long earlier = self->errors++;
  if (earlier == MOST_ERRORS_SHOWN) warn_user("further errors are only counted");
  if (earlier >= MOST_ERRORS_SHOWN) return;
  char text[512];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  tarn_problem printable;
  tarn_fail(&printable, "%s", text);
  warn_user("%s", printable.text);
}
