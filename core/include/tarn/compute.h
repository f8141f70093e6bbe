/* How work is done: on which instruction set, and on whose threads. Neither changes a pond. */
#ifndef TARN_COMPUTE_H
#define TARN_COMPUTE_H

#include <tarn/status.h>

TARN_BEGIN_API

typedef enum tarn_kernel {
  TARN_KERNEL_AUTO, /* the fastest that this CPU can run */
  TARN_KERNEL_SCALAR,
  TARN_KERNEL_SSE2,
  TARN_KERNEL_AVX2,
  TARN_KERNEL_AVX512,
  TARN_KERNEL_NEON,
  TARN_KERNEL_WASM,
  TARN_KERNEL_COUNT
} tarn_kernel;

const char *tarn_kernel_name(tarn_kernel kernel);
tarn_status tarn_kernel_from_name(const char *name, tarn_kernel *kernel);
bool tarn_kernel_available(tarn_kernel kernel);
/* Turns TARN_KERNEL_AUTO into the kernel that it stands for here. */
tarn_kernel tarn_kernel_resolve(tarn_kernel kernel);

typedef void tarn_task(void *argument, int index);

/* A job system: tarn_pool_jobs(), or your own. `run` calls task(argument, i) once for each i below
 * `count`, in any order and on any threads, and returns when all are done. Tasks never wait for
 * each other. */
typedef struct tarn_jobs {
  void (*run)(void *context, tarn_task *task, void *argument, int count);
  void *context;
  int threads; /* how many tasks it can run at once */
} tarn_jobs;

/* All zeros is the fastest kernel on the calling thread. */
typedef struct tarn_compute {
  tarn_kernel kernel;
  tarn_jobs jobs;
} tarn_compute;

/* Runs the tasks on the job system, or on the calling thread when there is none or one task. */
void tarn_jobs_run(const tarn_jobs *jobs, tarn_task *task, void *argument, int count);

/* The CPUs that this process may use, given its affinity and its cgroup's quota. */
int tarn_usable_cpus(void);

/* Persistent threads that sleep when idle. The caller of `run` counts as one of them. Several
 * threads may call `run` at once; one that finds the pool busy does its own tasks. */
typedef struct tarn_pool tarn_pool;

/* `threads` 0 means tarn_usable_cpus(). */
tarn_status tarn_pool_create(int threads, tarn_pool **pool);
void tarn_pool_destroy(tarn_pool *pool);
tarn_jobs tarn_pool_jobs(tarn_pool *pool);

TARN_END_API

#endif
