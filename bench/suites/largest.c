/* The largest 16:9 pond that holds 60 ticks a second at the 99th percentile. A tick is what the
 * server does: a step with all the water moving, its record, and once a second a checksum. */
#include <math.h>
#include <stdlib.h>

#include "harness/run.h"
#include "suites/water.h"

/* Sizes are multiples of one rung. */
enum { RUNG_WIDTH = 64, RUNG_HEIGHT = 36, MOST_RUNGS = TARN_POND_MAX_SIZE / RUNG_WIDTH, FIRST_RUNG = 30 };
enum { TRIAL_TICKS = 120, LATE_TICKS_ALLOWED = TRIAL_TICKS / 100, DROP_SPACING = 32, BYTES_PER_CELL = 6 };

static constexpr double tick_ms = 1000.0 / TARN_TICKS_PER_SECOND;
static constexpr double usual_seconds = 8;
static constexpr double quick_seconds = 2;

static int slowest_first(const void *a, const void *b) {
  return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

/* Stops early once the pond has failed. */
static largest_pond try_pond(int rungs, const tarn_compute *compute) {
  bench_size size = {rungs * RUNG_WIDTH, rungs * RUNG_HEIGHT};
  show_progress(-1, "the largest pond: trying %dx%d", size.width, size.height);
  tarn_authority *authority = nullptr;
  bench_require(tarn_authority_create(make_rippled_world(size, DROP_SPACING, compute), &authority));
  double ms[TRIAL_TICKS];
  int ticks = 0;
  for (int late = 0; ticks < TRIAL_TICKS && late <= LATE_TICKS_ALLOWED; ticks++) {
    tarn_bytes record;
    double start = bench_seconds();
    bench_require(tarn_authority_finish_tick(authority, true, &record));
    ms[ticks] = 1000 * (bench_seconds() - start);
    late += ms[ticks] > tick_ms;
  }
  if (!water_is_moving(tarn_world_pond(tarn_authority_world(authority)), size))
    exit_failure("the water came to rest in a trial for the largest pond, so its times would be wrong");
  tarn_authority_destroy(authority);
  qsort(ms, ticks, sizeof *ms, slowest_first);
  return (largest_pond){.size = size, .tick_ms_median = ms[ticks / 2], .tick_ms_p99 = ms[LATE_TICKS_ALLOWED]};
}

/* Time grows with the area, and much faster where a cache overflows, so this aims a little low and at
 * most doubles the width. */
static int next_rungs(int rungs, double p99, int holds, int fails, int top) {
  double guess = rungs * fmin(sqrt(0.92 * tick_ms / p99), 2);
  if (guess <= holds || (guess >= fails && fails <= top))
    guess = fmin((holds + fails) / 2.0, holds * 1.05 + 1);
  return (int)fmax(holds + 1, fmin(guess, fails - 1));
}

static const char *name_bound(double p99, int holds, int fails, int top) {
  if (holds == top) return holds == MOST_RUNGS ? "the model's largest size" : "memory";
  bool is_near_limit = p99 > 0.75 * tick_ms || fails <= 1.15 * holds + 1;
  return is_near_limit ? "time" : "the length of the search, so a larger one may hold";
}

static void search(bench_run *run, tarn_kernel kernel, int threads) {
  tarn_compute compute = run_compute(run, kernel, threads);
  double room = (double)run->machine.available_memory / 2 / BYTES_PER_CELL / (RUNG_WIDTH * RUNG_HEIGHT);
  int top = (int)fmax(1, fmin(MOST_RUNGS, sqrt(room))), holds = 0, fails = top + 1;
  double seconds = run->settings.quick ? quick_seconds : usual_seconds, start = bench_seconds();
  for (int rungs = top < FIRST_RUNG ? top : FIRST_RUNG; fails - holds > 1;) {
    double began = bench_seconds();
    largest_pond tried = try_pond(rungs, &compute);
    if (tried.tick_ms_p99 <= tick_ms) run->largest = tried;
    *(tried.tick_ms_p99 <= tick_ms ? &holds : &fails) = rungs;
    rungs = next_rungs(rungs, tried.tick_ms_p99, holds, fails, top);
    double next_end = 2 * bench_seconds() - began;
    if (next_end > start + (holds ? seconds : 2 * seconds)) break;
  }
  run->largest.kernel = kernel;
  run->largest.threads = threads;
  run->largest.bound = name_bound(run->largest.tick_ms_p99, holds, fails, top);
  if (!holds) bench_note(run, "No pond that was tried held 60 ticks a second; the machine may be busy.");
}

static int largest_of(const number_list *list, int otherwise) {
  int largest = list->count ? list->items[0] : otherwise;
  for (int i = 1; i < list->count; i++) largest = list->items[i] > largest ? list->items[i] : largest;
  return largest;
}

static void measure(bench_run *run) {
  const bench_settings *settings = &run->settings;
  bool named = settings->suites.count > 0;
  if (settings->list || (!named && (settings->sizes.count || !run_selects(run, "largest")))) return;
  if (run->machine.emulated) {
    bench_note(run, "Left out: the largest pond, which means nothing under an emulator.");
    return;
  }
  search(run, largest_of(&settings->kernels, tarn_kernel_resolve(TARN_KERNEL_AUTO)),
         largest_of(&settings->threads, run->machine.usable_cpus));
}

BENCH_SUITE(.name = "largest", .order = 80, .measure = measure)
