/* Time is counted in nanoseconds, on the monotonic clock (as uv_hrtime() does) or on a test's own. */
#ifndef TARN_WORLDS_CLOCK_H
#define TARN_WORLDS_CLOCK_H

#include <stdint.h>

typedef int64_t nanoseconds;

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)
#define NEVER INT64_MAX

nanoseconds clock_now(void);
/* The Unix time, in milliseconds, of a moment on the monotonic clock. */
double clock_unix_ms(nanoseconds moment);

/* Beats come 60 a second, counted from the clock's zero. All rooms tick on them, so that a network
 * thread wakes once for many rooms, and no error adds up. */
int64_t clock_beat(nanoseconds moment);
nanoseconds clock_beat_time(int64_t beat);

#endif
