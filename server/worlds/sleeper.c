#include "sleeper.h"

#include <time.h>

void sleeper_init(sleeper *sleeper, sleeper_work *work, void *context) {
  *sleeper = (struct sleeper){.work = work, .context = context};
  pthread_mutex_init(&sleeper->lock, nullptr);
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&sleeper->changed, &monotonic);
  pthread_condattr_destroy(&monotonic);
}

/* Called with the lock, which is let go during the work. */
static bool work_if_due(sleeper *sleeper, nanoseconds now) {
  if (sleeper->stopping || (!sleeper->poked && now < sleeper->due)) return false;
  sleeper->poked = false;
  pthread_mutex_unlock(&sleeper->lock);
  nanoseconds due = sleeper->work(sleeper->context, now);
  pthread_mutex_lock(&sleeper->lock);
  sleeper->due = due;
  return true;
}

static void *keep_working(void *argument) {
  sleeper *sleeper = argument;
  pthread_mutex_lock(&sleeper->lock);
  while (!sleeper->stopping) {
    if (work_if_due(sleeper, clock_now())) continue;
    struct timespec due = {.tv_sec = sleeper->due / SECOND, .tv_nsec = sleeper->due % SECOND};
    if (sleeper->due == NEVER)
      pthread_cond_wait(&sleeper->changed, &sleeper->lock);
    else
      pthread_cond_timedwait(&sleeper->changed, &sleeper->lock, &due);
  }
  pthread_mutex_unlock(&sleeper->lock);
  return nullptr;
}

bool sleeper_start(sleeper *sleeper, const char *name) {
  sleeper->has_thread = pthread_create(&sleeper->thread, nullptr, keep_working, sleeper) == 0;
  if (sleeper->has_thread) pthread_setname_np(sleeper->thread, name);
  return sleeper->has_thread;
}

bool sleeper_run(sleeper *sleeper, nanoseconds now) {
  pthread_mutex_lock(&sleeper->lock);
  bool worked = work_if_due(sleeper, now);
  pthread_mutex_unlock(&sleeper->lock);
  return worked;
}

static void raise_flag(sleeper *sleeper, bool *flag) {
  pthread_mutex_lock(&sleeper->lock);
  *flag = true;
  pthread_cond_signal(&sleeper->changed);
  pthread_mutex_unlock(&sleeper->lock);
}

void sleeper_poke(void *argument) {
  sleeper *sleeper = argument;
  raise_flag(sleeper, &sleeper->poked);
}

void sleeper_stop(sleeper *sleeper) {
  raise_flag(sleeper, &sleeper->stopping);
  if (sleeper->has_thread) pthread_join(sleeper->thread, nullptr);
  sleeper->has_thread = false;
}

void sleeper_destroy(sleeper *sleeper) {
  sleeper_stop(sleeper);
  pthread_cond_destroy(&sleeper->changed);
  pthread_mutex_destroy(&sleeper->lock);
}
