/* A thread that does a piece of work whenever it is poked, or the time that the work named has come. */
#ifndef TARN_WORLDS_SLEEPER_H
#define TARN_WORLDS_SLEEPER_H

#include <pthread.h>

#include "clock.h"

/* Returns when it next wants to run, or NEVER. */
typedef nanoseconds sleeper_work(void *context, nanoseconds now);

typedef struct sleeper {
  sleeper_work *work;
  void *context;
  pthread_t thread;
  bool has_thread;
  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t changed;
  nanoseconds due;
  bool poked, stopping;
} sleeper;

void sleeper_init(sleeper *sleeper, sleeper_work *work, void *context);
bool sleeper_start(sleeper *sleeper, const char *name);
/* In place of a thread: does the work if it is due, and returns whether it was. */
bool sleeper_run(sleeper *sleeper, nanoseconds now);
/* Safe from any thread until sleeper_destroy(). The argument is a sleeper. */
void sleeper_poke(void *argument);
/* Waits for the work under way. It does not run again. */
void sleeper_stop(sleeper *sleeper);
void sleeper_destroy(sleeper *sleeper);

#endif
