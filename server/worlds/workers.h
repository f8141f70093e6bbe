/* A queue of jobs, and the threads that do them in order. */
#ifndef TARN_WORLDS_WORKERS_H
#define TARN_WORLDS_WORKERS_H

#include <stddef.h>
#include <sys/queue.h>

/* The first member of whatever the job needs, so that queueing allocates nothing. */
typedef struct job {
  void (*run)(struct job *job);
  STAILQ_ENTRY(job) link;
} job;

typedef struct workers workers;

/* With no threads, jobs wait for workers_drain(). nullptr on failure. */
workers *workers_create(const char *name, int threads, size_t most_waiting);
/* False if too many jobs wait, or the workers have stopped. */
bool workers_add(workers *workers, job *job);
/* Does the waiting jobs on the calling thread, and returns whether there were any. */
bool workers_drain(workers *workers);
/* Finishes the jobs that wait, and takes no more. Both accept nullptr. */
void workers_stop(workers *workers);
void workers_destroy(workers *workers);

#endif
