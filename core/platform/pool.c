/* Each thread starts on its own share of the tasks, so a band of water returns to the same cache
 * run after run, and then takes what others have not begun. A run never waits for a worker to
 * arrive, only for tasks that have been started. */
#include <tarn/compute.h>

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
  MOST_THREADS = 1024,
  CACHE_LINE = 64,
  /* About what it costs to sleep and be woken, so spinning at most doubles the price of a wait. */
  SPIN_NANOSECONDS = 60000,
  SPINS_PER_YIELD = 64
};

typedef struct member {
  alignas(CACHE_LINE) atomic_int next_task;
  int end_task;
  tarn_pool *pool;
  pthread_t thread;
} member;

/* Somewhere to sleep until a condition on the pool's atomics holds. */
typedef struct bed {
  pthread_cond_t woken;
  atomic_int sleepers;
} bed;

struct tarn_pool {
  atomic_uint run_number; /* odd while a run is open to workers */
  atomic_int working;     /* workers that may be reading the run */
  atomic_bool busy, stopping;
  tarn_task *task;
  void *argument;
  int threads;
  pthread_mutex_t lock; /* only orders sleeping with waking */
  bed for_work, for_workers;
  member members[]; /* the caller of `run` is the first */
};

typedef bool condition(tarn_pool *pool, unsigned last_run);

static bool has_news(tarn_pool *pool, unsigned last_run) {
  unsigned run = pool->run_number;
  return (run % 2 == 1 && run != last_run) || pool->stopping;
}

static bool workers_have_left(tarn_pool *pool, [[maybe_unused]] unsigned last_run) {
  return pool->working == 0;
}

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

static bool spin_until(tarn_pool *pool, condition *holds, unsigned last_run) {
  int64_t deadline = nanoseconds() + SPIN_NANOSECONDS;
  do {
    for (int spin = 0; spin < SPINS_PER_YIELD; spin++) {
      if (holds(pool, last_run)) return true;
      relax();
    }
    sched_yield(); /* the thread that we wait for may need this core */
  } while (nanoseconds() < deadline);
  return false;
}

static void wait_until(tarn_pool *pool, bed *place, condition *holds, unsigned last_run) {
  if (holds(pool, last_run) || spin_until(pool, holds, last_run)) return;
  pthread_mutex_lock(&pool->lock);
  place->sleepers++;
  while (!holds(pool, last_run)) pthread_cond_wait(&place->woken, &pool->lock);
  place->sleepers--;
  pthread_mutex_unlock(&pool->lock);
}

static void wake(tarn_pool *pool, bed *place) {
  if (place->sleepers == 0) return;
  pthread_mutex_lock(&pool->lock);
  pthread_mutex_unlock(&pool->lock);
  pthread_cond_broadcast(&place->woken);
}

static void take_tasks(tarn_pool *pool, int own_share) {
  for (int i = 0; i < pool->threads; i++) {
    member *share = &pool->members[(own_share + i) % pool->threads];
    while (share->next_task < share->end_task) {
      int index = share->next_task++;
      if (index < share->end_task) pool->task(pool->argument, index);
    }
  }
}

static void *work(void *argument) {
  member *self = argument;
  tarn_pool *pool = self->pool;
  unsigned last_run = 0;
  for (;;) {
    wait_until(pool, &pool->for_work, has_news, last_run);
    if (pool->stopping) return nullptr;
    pool->working++;
    last_run = pool->run_number;
    if (last_run % 2 == 1) take_tasks(pool, (int)(self - pool->members));
    if (--pool->working == 0) wake(pool, &pool->for_workers);
  }
}

static void run(void *context, tarn_task *task, void *argument, int count) {
  tarn_pool *pool = context;
  if (pool->threads == 1 || atomic_exchange(&pool->busy, true)) {
    for (int index = 0; index < count; index++) task(argument, index);
    return;
  }
  pool->task = task;
  pool->argument = argument;
  for (int i = 0; i < pool->threads; i++) {
    member *share = &pool->members[i];
    atomic_store_explicit(&share->next_task, (int)((int64_t)count * i / pool->threads), memory_order_relaxed);
    share->end_task = (int)((int64_t)count * (i + 1) / pool->threads);
  }
  pool->run_number++;
  wake(pool, &pool->for_work);
  take_tasks(pool, 0);
  pool->run_number++;
  wait_until(pool, &pool->for_workers, workers_have_left, 0);
  pool->busy = false;
}

/* Workers block every signal, so that handlers run on the program's own threads. */
static bool start_workers(tarn_pool *pool, int threads) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  for (pool->threads = 1; pool->threads < threads; pool->threads++) {
    member *worker = &pool->members[pool->threads];
    worker->pool = pool;
    if (pthread_create(&worker->thread, nullptr, work, worker) != 0) break;
  }
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  return pool->threads == threads;
}

tarn_status tarn_pool_create(int threads, tarn_pool **pool) {
  *pool = nullptr;
  if (threads < 0 || threads > MOST_THREADS) return TARN_ERROR_ARGUMENT;
  if (threads == 0) threads = tarn_usable_cpus();
  size_t size = sizeof(tarn_pool) + (size_t)threads * sizeof(member);
  tarn_pool *made = aligned_alloc(CACHE_LINE, size);
  if (!made) return TARN_ERROR_MEMORY;
  memset(made, 0, size);
  pthread_mutex_init(&made->lock, nullptr);
  pthread_cond_init(&made->for_work.woken, nullptr);
  pthread_cond_init(&made->for_workers.woken, nullptr);
  if (!start_workers(made, threads)) {
    tarn_pool_destroy(made);
    return TARN_ERROR_THREAD;
  }
  *pool = made;
  return TARN_OK;
}

void tarn_pool_destroy(tarn_pool *pool) {
  if (!pool) return;
  pool->stopping = true;
  wake(pool, &pool->for_work);
  for (int i = 1; i < pool->threads; i++) pthread_join(pool->members[i].thread, nullptr);
  pthread_cond_destroy(&pool->for_workers.woken);
  pthread_cond_destroy(&pool->for_work.woken);
  pthread_mutex_destroy(&pool->lock);
  free(pool);
}

tarn_jobs tarn_pool_jobs(tarn_pool *pool) {
  return (tarn_jobs){.run = run, .context = pool, .threads = pool->threads};
}
