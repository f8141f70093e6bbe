#include "clock.h"

#include <time.h>

/* Three beats are a whole number of nanoseconds. */
static constexpr nanoseconds THREE_BEATS = SECOND / 20;

static nanoseconds read_clock(clockid_t which) {
  struct timespec now;
  clock_gettime(which, &now);
  return now.tv_sec * SECOND + now.tv_nsec;
}

nanoseconds clock_now(void) {
  return read_clock(CLOCK_MONOTONIC);
}

double clock_unix_ms(nanoseconds moment) {
  return (double)(moment - clock_now() + read_clock(CLOCK_REALTIME)) / MILLISECOND;
}

int64_t clock_beat(nanoseconds moment) {
  return moment * 3 / THREE_BEATS;
}

nanoseconds clock_beat_time(int64_t beat) {
  return (beat * THREE_BEATS + 2) / 3;
}
