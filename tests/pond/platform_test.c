/* The thread pool and the count of usable CPUs, which WebAssembly does without. */
#include "check.h"

#ifndef __wasm__

#include <pthread.h>
#include <sched.h>

#include "platform/cgroup.h"

enum { MOST_TASKS = 70, RUNS = 300 };

static void count_call(void *argument, int index) {
  ((int *)argument)[index]++;
}

static void *check_many_runs(void *pool) {
  tarn_jobs jobs = tarn_pool_jobs(pool);
  for (int run = 0; run < RUNS; run++) {
    int calls[MOST_TASKS] = {}, count = run % MOST_TASKS;
    jobs.run(jobs.context, count_call, calls, count);
    for (int i = 0; i < MOST_TASKS; i++) CHECK_EQUAL(calls[i], i < count);
  }
  return nullptr;
}

TEST(each_task_runs_once_on_any_number_of_threads) {
  const int sizes[] = {0, 1, 2, 3, 16};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    tarn_pool *pool = nullptr;
    CHECK_OK(tarn_pool_create(sizes[i], &pool));
    CHECK_EQUAL(tarn_pool_jobs(pool).threads, sizes[i] ? sizes[i] : tarn_usable_cpus());
    check_many_runs(pool);
    tarn_pool_destroy(pool);
  }
}

TEST(several_threads_may_share_a_pool) {
  tarn_pool *pool = nullptr;
  CHECK_OK(tarn_pool_create(3, &pool));
  pthread_t callers[3];
  for (int i = 0; i < 3; i++) CHECK_EQUAL(pthread_create(&callers[i], nullptr, check_many_runs, pool), 0);
  for (int i = 0; i < 3; i++) pthread_join(callers[i], nullptr);
  tarn_pool_destroy(pool);
}

static void meet(void *barrier, [[maybe_unused]] int index) {
  pthread_barrier_wait(barrier);
}

/* Real tasks never wait for each other. These do, so the run ends only if every worker wakes. */
TEST(idle_workers_wake_for_a_run) {
  tarn_pool *pool = nullptr;
  CHECK_OK(tarn_pool_create(4, &pool));
  tarn_jobs jobs = tarn_pool_jobs(pool);
  pthread_barrier_t barrier;
  CHECK_EQUAL(pthread_barrier_init(&barrier, nullptr, 4), 0);
  for (long pause = 0; pause < 40; pause++) {
    nanosleep(&(struct timespec){.tv_nsec = pause * pause * 1000}, nullptr);
    tarn_jobs_run(&jobs, meet, &barrier, 4);
  }
  pthread_barrier_destroy(&barrier);
  tarn_pool_destroy(pool);
}

TEST(a_senseless_number_of_threads_is_refused) {
  tarn_pool *pool = nullptr;
  CHECK_STATUS(tarn_pool_create(-1, &pool), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_pool_create(1000000, &pool), TARN_ERROR_ARGUMENT);
  tarn_pool_destroy(pool);
}

TEST(usable_cpus_follow_the_affinity) {
  cpu_set_t all, one;
  CHECK_EQUAL(sched_getaffinity(0, sizeof all, &all), 0);
  CPU_ZERO(&one);
  for (int cpu = 0; CPU_COUNT(&one) == 0; cpu++)
    if (CPU_ISSET(cpu, &all)) CPU_SET(cpu, &one);
  CHECK_EQUAL(sched_setaffinity(0, sizeof one, &one), 0);
  CHECK_EQUAL(tarn_usable_cpus(), 1);
  CHECK_EQUAL(sched_setaffinity(0, sizeof all, &all), 0);
}

#define SAMPLE(name) TEST_DIRECTORY "/pond/cgroups/" name

TEST(the_quota_is_the_tightest_of_a_group_and_its_ancestors) {
  CHECK_NEAR(tarn_cgroup_cpu_quota(SAMPLE("v2-nested")), 2.5, 0);
  CHECK_NEAR(tarn_cgroup_cpu_quota(SAMPLE("v1-container")), 0.5, 0);
  CHECK_NEAR(tarn_cgroup_cpu_quota(SAMPLE("unlimited")), 0, 0);
  CHECK_NEAR(tarn_cgroup_cpu_quota(SAMPLE("missing")), 0, 0);
}

#endif
