#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "harness/run.h"

static const char erase_line[] = "\r\033[K";

/* A terminal gets one line that changes. A log gets a line a second at most. */
void show_progress(double share, const char *format, ...) {
  static double last_line = -INFINITY;
  bool terminal = isatty(STDERR_FILENO);
  if (!terminal && share >= 0 && bench_seconds() < last_line + 1) return;
  last_line = bench_seconds();
  if (terminal) fputs(erase_line, stderr);
  if (share >= 0) fprintf(stderr, "%3.0f%% ", 100 * fmin(share, 1));
  va_list values;
  va_start(values, format);
  vfprintf(stderr, format, values);
  va_end(values);
  if (!terminal) fputc('\n', stderr);
}

void end_progress(void) {
  if (isatty(STDERR_FILENO)) fputs(erase_line, stderr);
}
