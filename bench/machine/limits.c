#include "machine/limits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/run.h"
#include "machine/probe.h"

/* The least that a step can do for a cell: two additions with shared pair sums, two shifts, two
 * subtractions and two clamps; and of memory, two heights read and one written. */
enum { OPERATIONS_PER_CELL = 8, TRAFFIC_PER_CELL = 6, BYTES_PER_CELL = 4 };
/* The gap keeps like places in the two arrays from sharing their low address bits. */
enum { PAGE = 4096, ARRAY_GAP = PAGE / 2, SMALLEST_MEMORY_PROBE = 64 << 20, LARGEST_MEMORY_PROBE = 1 << 30 };

enum { STRETCH_BYTES = 128 << 10, BURST_BYTES = 32 << 20, FEWEST_BURSTS = 2, ADD_TURNS = 20000 };

typedef struct stream_job {
  char *memory;
  size_t array_bytes, thread_bytes;
  uint64_t passes;
  bool to_and_fro; /* each pass starts where the last one ended, which is still in a nearer cache */
} stream_job;

static void stream_task(void *argument, int index) {
  const stream_job *job = argument;
  char *first = job->memory + index * job->thread_bytes;
  char *second = first + (job->array_bytes + PAGE - 1) / PAGE * PAGE + ARRAY_GAP;
  const probe_kernels *probe = probe_kernels_for(TARN_KERNEL_AUTO);
  for (uint64_t pass = 0; pass < job->passes; pass += 2) {
    probe->stream(first, second, job->array_bytes);
    for (size_t end = job->array_bytes; end;) {
      size_t bytes = job->to_and_fro && end > STRETCH_BYTES ? STRETCH_BYTES : end;
      end -= bytes;
      probe->stream(second + end, first + end, bytes);
    }
  }
}

static void add_task(void *probe, [[maybe_unused]] int index) {
  ((const probe_kernels *)probe)->add(ADD_TURNS);
}

/* A limit is a ceiling, so a probe's time is that of its best burst. */
static double shortest_burst(bench_run *run, tarn_task *task, void *argument, int threads) {
  tarn_jobs jobs = run_compute(run, TARN_KERNEL_AUTO, threads).jobs;
  double shortest = INFINITY, end = bench_seconds() + (run->settings.quick ? 0.01 : 0.04);
  for (int burst = 0; burst < FEWEST_BURSTS || bench_seconds() < end; burst++) {
    double start = bench_seconds();
    tarn_jobs_run(&jobs, task, argument, threads);
    shortest = fmin(shortest, bench_seconds() - start);
  }
  return shortest;
}

/* With `as_a_step` it may also go to and fro, as a step may, which mixes the levels. */
static double measure_bandwidth(bench_run *run, uint64_t bytes, int threads, bool as_a_step) {
  stream_job job = {.array_bytes = (bytes / threads / 2 / PROBE_BLOCK_BYTES + 1) * PROBE_BLOCK_BYTES};
  job.thread_bytes = 2 * (job.array_bytes / PAGE + 2) * PAGE;
  job.passes = 2 * (BURST_BYTES / 2 / job.array_bytes + 1);
  job.memory = bench_allocate(threads, job.thread_bytes);
  double shortest = shortest_burst(run, stream_task, &job, threads);
  job.to_and_fro = true;
  if (as_a_step) shortest = fmin(shortest, shortest_burst(run, stream_task, &job, threads));
  free(job.memory);
  return 3.0 * (double)job.array_bytes * (double)job.passes * threads / shortest;
}

static double measure_adds(bench_run *run, tarn_kernel kernel) {
  probe_kernels probe = *probe_kernels_for(kernel);
  return (double)ADD_TURNS * PROBE_ADDS_PER_TURN * probe.lanes / shortest_burst(run, add_task, &probe, 1);
}

static uint64_t cache_room(const cpu_cache *cache, int threads) {
  return cache->bytes * ((threads + cache->sharing_cpus - 1) / cache->sharing_cpus);
}

int level_that_holds(const core_kind *core, uint64_t bytes, int threads) {
  int level = 0;
  while (level < core->cache_count && bytes > cache_room(&core->caches[level], threads)) level++;
  return level;
}

/* Well inside the level, and well outside the one before. */
static uint64_t probe_bytes(const machine_info *machine, int level, int threads) {
  const core_kind *core = &machine->kinds[0];
  double inner = level ? (double)cache_room(&core->caches[level - 1], threads) : INFINITY;
  if (level < core->cache_count)
    return (uint64_t)fmin((double)cache_room(&core->caches[level], threads) / 2, 4 * inner);
  double wanted = level ? fmax(3 * inner, SMALLEST_MEMORY_PROBE) : SMALLEST_MEMORY_PROBE;
  return (uint64_t)fmin(wanted, fmin(LARGEST_MEMORY_PROBE, (double)machine->available_memory / 4));
}

static void measure_levels(bench_run *run) {
  const core_kind *core = &run->machine.kinds[0];
  machine_limits *limits = &run->limits;
  limits->threads = run->machine.usable_cpus;
  limits->level_count = core->cache_count + 1;
  for (int i = 0; i < limits->level_count; i++) {
    level_bandwidth *level = &limits->levels[i];
    snprintf(level->name, sizeof level->name, "memory");
    if (i < core->cache_count) snprintf(level->name, sizeof level->name, "L%d", core->caches[i].level);
    level->one_thread = level->all_threads =
        measure_bandwidth(run, probe_bytes(&run->machine, i, 1), 1, false);
    if (limits->threads > 1)
      level->all_threads =
          measure_bandwidth(run, probe_bytes(&run->machine, i, limits->threads), limits->threads, false);
  }
}

ripple_limit limit_of_step(double adds, double bandwidth, int steps_per_pass, const char *level) {
  double by_compute = adds / OPERATIONS_PER_CELL, by_traffic = bandwidth / TRAFFIC_PER_CELL * steps_per_pass;
  ripple_limit limit = {.cells_per_second = fmin(by_compute, by_traffic)};
  snprintf(limit.bound, sizeof limit.bound, "%s", by_compute <= by_traffic ? "compute" : level);
  return limit;
}

/* The bandwidth is measured at the pond's own size, which may straddle two levels. */
static void limit_group(bench_run *run, bench_group *group) {
  const bench_workload *workload = &group->workload;
  uint64_t bytes =
      (uint64_t)(workload->moving_share * workload->size.width * workload->size.height * BYTES_PER_CELL);
  double bandwidth = 0;
  int measured_threads = 0;
  for (bench_row *row = group->rows; row < group->rows + group->row_count; row++) {
    int threads = row->threads < run->limits.threads ? row->threads : run->limits.threads;
    if (threads != measured_threads) bandwidth = measure_bandwidth(run, bytes, threads, true);
    measured_threads = threads;
    const char *level =
        run->machine.kinds[0].cache_count
            ? run->limits.levels[level_that_holds(&run->machine.kinds[0], bytes, threads)].name
            : "bandwidth";
    row->limit =
        limit_of_step(run->limits.adds[row->kernel] * threads, bandwidth, workload->steps_per_pass, level);
    /* A row's rate counts the sleeping cells too, which need cost nothing. */
    row->limit.cells_per_second /= workload->moving_share;
  }
}

void measure_limits(bench_run *run) {
  bool needed = false;
  for (int i = 0; i < run->group_count; i++) needed |= run->groups[i].workload.steps_per_pass > 0;
  if (!needed) return;
  show_progress(-1, "the machine's limits");
  measure_levels(run);
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel < TARN_KERNEL_COUNT; kernel++)
    if (tarn_kernel_available(kernel)) run->limits.adds[kernel] = measure_adds(run, kernel);
  for (int i = 0; i < run->group_count; i++)
    if (run->groups[i].workload.steps_per_pass) limit_group(run, &run->groups[i]);
}
