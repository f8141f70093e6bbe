#include "log.h"

#include <stdarg.h>
#include <stdio.h>
#include <tarn/problem.h>
#include <time.h>

#include "clock.h"

static constexpr nanoseconds QUIET_TIME = 10 * SECOND;

void log_line(const char *format, ...) {
  tarn_problem line;
  char raw[sizeof line.text];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(raw, sizeof raw, format, arguments);
  va_end(arguments);
  tarn_fail(&line, "%s", raw); /* which makes it safe */

  char when[sizeof "2000-01-01T00:00:00Z"];
  time_t now = time(nullptr);
  struct tm utc;
  strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
  fprintf(stderr, "%s %s\n", when, line.text);
}

bool log_due(log_limit *limit) {
  nanoseconds now = clock_now();
  int64_t until = atomic_load(&limit->quiet_until);
  return now >= until && atomic_compare_exchange_strong(&limit->quiet_until, &until, now + QUIET_TIME);
}
