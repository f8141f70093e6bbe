#include "workers.h"

#include <pthread.h>
#include <stdlib.h>

struct workers {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  STAILQ_HEAD(, job) queue;
  size_t waiting, most_waiting;
  bool stopped;
  int thread_count;
  pthread_t threads[];
};

static job *take_job(workers *workers, bool wait) {
  pthread_mutex_lock(&workers->lock);
  while (wait && !workers->waiting && !workers->stopped) pthread_cond_wait(&workers->changed, &workers->lock);
  job *next = STAILQ_FIRST(&workers->queue);
  if (next) {
    STAILQ_REMOVE_HEAD(&workers->queue, link);
    workers->waiting--;
  }
  pthread_mutex_unlock(&workers->lock);
  return next;
}

static void *work(void *workers) {
  for (job *next; (next = take_job(workers, true));) next->run(next);
  return nullptr;
}

workers *workers_create(const char *name, int threads, size_t most_waiting) {
  workers *workers = calloc(1, sizeof *workers + threads * sizeof(pthread_t));
  if (!workers) return nullptr;
  pthread_mutex_init(&workers->lock, nullptr);
  pthread_cond_init(&workers->changed, nullptr);
  STAILQ_INIT(&workers->queue);
  workers->most_waiting = most_waiting;
  for (; workers->thread_count < threads; workers->thread_count++) {
    pthread_t *thread = &workers->threads[workers->thread_count];
    if (pthread_create(thread, nullptr, work, workers) != 0) {
      workers_destroy(workers);
      return nullptr;
    }
    pthread_setname_np(*thread, name);
  }
  return workers;
}

bool workers_add(workers *workers, job *job) {
  pthread_mutex_lock(&workers->lock);
  bool accepted = !workers->stopped && workers->waiting < workers->most_waiting;
  if (accepted) {
    STAILQ_INSERT_TAIL(&workers->queue, job, link);
    workers->waiting++;
    pthread_cond_signal(&workers->changed);
  }
  pthread_mutex_unlock(&workers->lock);
  return accepted;
}

bool workers_drain(workers *workers) {
  bool any = false;
  for (job *next; (next = take_job(workers, false)); any = true) next->run(next);
  return any;
}

void workers_stop(workers *workers) {
  if (!workers) return;
  pthread_mutex_lock(&workers->lock);
  workers->stopped = true;
  pthread_cond_broadcast(&workers->changed);
  pthread_mutex_unlock(&workers->lock);
  while (workers->thread_count > 0) pthread_join(workers->threads[--workers->thread_count], nullptr);
  workers_drain(workers);
}

void workers_destroy(workers *workers) {
  if (!workers) return;
  workers_stop(workers);
  pthread_cond_destroy(&workers->changed);
  pthread_mutex_destroy(&workers->lock);
  free(workers);
}
