/* How far a long run of ticks has come, on stderr: one line that changes in a terminal, and a new
 * line now and then in a log. */
#ifndef TARN_CLI_PROGRESS_H
#define TARN_CLI_PROGRESS_H

#include <stdint.h>

typedef struct progress {
  uint64_t first_tick, last_tick; /* the last is UINT64_MAX if nobody knows it */
  double started, shown;
  bool in_terminal;
} progress;

progress progress_start(uint64_t first_tick, uint64_t last_tick);
void progress_update(progress *self, uint64_t tick);
/* Clears the terminal's line. */
void progress_erase(const progress *self);
/* Says how long it all took. `outcome` is such as "wrote 600 frames". */
void progress_finish(const progress *self, uint64_t tick, const char *outcome);

#endif
