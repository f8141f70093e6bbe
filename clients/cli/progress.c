#include "progress.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include <tarn/world.h>

#include "common.h"

static constexpr double TERMINAL_INTERVAL = 0.2;
static constexpr double LOG_INTERVAL = 5;

progress progress_start(uint64_t first_tick, uint64_t last_tick) {
  double now = monotonic_seconds();
  return (progress){first_tick, last_tick, now, now, isatty(STDERR_FILENO)};
}

static double seconds_of_water(const progress *self, uint64_t tick) {
  return (double)(tick - self->first_tick) / TARN_TICKS_PER_SECOND;
}

void progress_erase(const progress *self) {
  if (self->in_terminal) fputs("\r\033[K", stderr);
}

void progress_update(progress *self, uint64_t tick) {
  double now = monotonic_seconds();
  if (now - self->shown < (self->in_terminal ? TERMINAL_INTERVAL : LOG_INTERVAL)) return;
  self->shown = now;
  double done = seconds_of_water(self, tick), speed = done / (now - self->started);
  progress_erase(self);
  fprintf(stderr, "%s: %.1f s", program_invocation_name, done);
  if (self->last_tick != UINT64_MAX && done > 0) {
    double all = seconds_of_water(self, self->last_tick);
    fprintf(stderr, " of %.1f (%.0f%%), %.1fx real time, %.0f s to go", all, 100 * done / all, speed,
            (all - done) / speed);
  }
  if (!self->in_terminal) fputc('\n', stderr);
}

void progress_finish(const progress *self, uint64_t tick, const char *outcome) {
  double done = seconds_of_water(self, tick), elapsed = monotonic_seconds() - self->started;
  progress_erase(self);
  warn_user("%s: %.1f s of water in %.2f s, %.1fx real time", outcome, done, elapsed, done / elapsed);
}
