/* What the subcommands share: failing, threads, the clock and Ctrl-C. */
#ifndef TARN_CLI_COMMON_H
#define TARN_CLI_COMMON_H

#include <pthread.h>

#include <tarn/problem.h>

#include "options.h"

/* The largest tick that an option takes: over 500 years. */
#define MOST_TICKS 1e12

/* The longest that a loop waits before it asks interrupted() again. */
enum { INTERRUPT_CHECK_MS = 100 };

/* Each exits with the failure's message. */
void require(bool succeeded, const tarn_problem *problem);
void require_ok(tarn_status status);
[[gnu::returns_nonnull]] void *require_memory(void *memory);

/* Prints "PROGRAM: message" on stderr, and goes on. */
[[gnu::format(printf, 1, 2)]] void warn_user(const char *format, ...);

/* The kernel and threads that the user chose. All zeros is the default. */
typedef struct workers {
  tarn_compute compute;
  int64_t threads;
  tarn_pool *pool;
} workers;

option_spec kernel_option(tarn_kernel *kernel);
option_spec threads_option(workers *crew);
void workers_start(workers *crew);
void workers_stop(workers *crew);

pthread_t start_thread(void *(*run)(void *), void *argument);

double monotonic_seconds(void);
/* Returns early for a signal. */
void sleep_until(double seconds);

/* From this call on, a first SIGINT, SIGTERM or SIGHUP only makes interrupted() true. */
void catch_interrupts(void);
bool interrupted(void);

#endif
