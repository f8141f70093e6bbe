/* The server's log: one line on stderr for each event, from any thread. */
#ifndef TARN_WORLDS_LOG_H
#define TARN_WORLDS_LOG_H

#include <stdatomic.h>
#include <stdint.h>

/* Control characters and bad UTF-8 are replaced, so a user's text cannot forge a line. */
[[gnu::format(printf, 1, 2)]] void log_line(const char *format, ...);

/* Keeps a recurring event to one line in ten seconds: `if (log_due(&limit)) log_line(...)`.
 * Start from zeros. */
typedef struct log_limit {
  _Atomic int64_t quiet_until;
} log_limit;

bool log_due(log_limit *limit);

#endif
