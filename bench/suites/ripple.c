/* The pond's step. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/run.h"
#include "suites/ripple_classic.h"
#include "suites/water.h"

/* The noise is too low to reach the clamp, which the baseline lacks, and lasts well over a lifetime. */
enum { NOISE_RANGE = 1024, LIFETIME_STEPS = 128, FUSED_STEPS = 16, DROP_RADIUS = 10, DROP_STRENGTH = -2048 };
/* Small ponds are checked over more steps, up to this many cell updates. */
enum { CHECKED_CELLS = 8 << 20 };

typedef struct ripple_variant {
  const char *name;
  int calls, steps_per_call; /* in one iteration */
  int stirred_divisor;       /* the noise fills 1/n of the width and of the height; 0 for none */
  bool drop, classic;
  const bench_sizes *sizes;
} ripple_variant;

typedef struct ripple_state {
  const ripple_variant *variant;
  const tarn_pond *start;
  tarn_pond *pond; /* nullptr for the baseline */
  classic_pond classic;
} ripple_state;

static bench_size stirred_region(const ripple_variant *variant, const tarn_pond *pond) {
  int divisor = variant->stirred_divisor;
  if (!divisor) return (bench_size){0, 0};
  return (bench_size){(tarn_pond_width(pond) - 3) / divisor + 3, (tarn_pond_height(pond) - 3) / divisor + 3};
}

/* Rings the region with wall, and puts a round island in it. */
static void build_basin(tarn_pond *pond, bench_size basin) {
  int radius = (basin.width < basin.height ? basin.width : basin.height) / 8;
  for (int dy = 1 - radius; dy < radius; dy++) {
    int half = (int)sqrt(radius * radius - dy * dy);
    tarn_span chord = {basin.width / 3 - half, basin.width / 3 + half};
    bench_require(tarn_pond_set_wall(pond, basin.height / 2 + dy, chord, true));
  }
  for (int y = 0; y < basin.height; y++) {
    tarn_span rim = {y == basin.height - 1 ? 0 : basin.width - 1, basin.width};
    bench_require(tarn_pond_set_wall(pond, y, rim, true));
  }
}

/* Each row is a stretch of one long run of noise, which is much faster to make than noise for all. */
static void stir(tarn_pond *pond, bench_size basin) {
  int16_t *noise = bench_allocate(2 * (size_t)basin.width, sizeof *noise);
  for (int i = 0; i < 2 * basin.width; i++)
    noise[i] = (int)(bench_noise(i, 0) % NOISE_RANGE) - NOISE_RANGE / 2;
  for (int y = 0; y < basin.height; y++)
    tarn_pond_raise_row(pond, y, (tarn_span){0, basin.width}, noise + bench_noise(0, y) % basin.width);
  free(noise);
}

static void *open_start(const bench_workload *workload) {
  const ripple_variant *variant = workload->parameters;
  bench_size size = workload->size;
  tarn_pond *pond = nullptr;
  bench_require(tarn_pond_create(size.width, size.height, nullptr, &pond));
  if (variant->stirred_divisor) {
    build_basin(pond, stirred_region(variant, pond));
    stir(pond, stirred_region(variant, pond));
  }
  return pond;
}

static void close_start(void *pond) {
  tarn_pond_destroy(pond);
}

static void load_classic(classic_pond *classic, const tarn_pond *start) {
  int16_t row[TARN_POND_MAX_SIZE];
  for (int y = 0; y < classic->height; y++) {
    int first = y * classic->width;
    tarn_pond_read_row(start, TARN_FIELD_NOW, y, (tarn_span){0, classic->width}, row);
    for (int x = 0; x < classic->width; x++) classic->now[first + x] = classic->before[first + x] = row[x];
    bool wall = false;
    for (int x = 0; x < classic->width;)
      for (int end = tarn_pond_wall_run(start, x, y, &wall); x < end; x++) classic->wall[first + x] = wall;
  }
}

static void rewind_water(void *opaque) {
  ripple_state *state = opaque;
  if (state->pond)
    bench_require(tarn_pond_copy(state->pond, state->start));
  else
    load_classic(&state->classic, state->start);
}

static void *create(const bench_candidate *candidate) {
  bench_size size = candidate->workload->size;
  size_t cells = (size_t)size.width * size.height;
  ripple_state *state = bench_allocate(1, sizeof *state);
  *state = (ripple_state){.variant = candidate->workload->parameters, .start = candidate->shared};
  if (candidate->classic)
    state->classic = (classic_pond){size.width, size.height, bench_allocate(cells, sizeof(int32_t)),
                                    bench_allocate(cells, sizeof(int32_t)), bench_allocate(cells, 1)};
  else
    bench_require(tarn_pond_create(size.width, size.height, &candidate->compute, &state->pond));
  rewind_water(state);
  return state;
}

static void destroy(void *opaque) {
  ripple_state *state = opaque;
  if (state->pond) tarn_pond_destroy(state->pond);
  free(state->classic.now);
  free(state->classic.before);
  free(state->classic.wall);
  free(state);
}

static void drop_in_still_water(tarn_pond *pond) {
  tarn_pond_calm(pond);
  bench_require(tarn_pond_drop(pond, tarn_pond_width(pond) / 2, tarn_pond_height(pond) / 2, DROP_RADIUS,
                               DROP_STRENGTH));
}

static void run(void *opaque, uint64_t iterations) {
  ripple_state *state = opaque;
  const ripple_variant *variant = state->variant;
  while (iterations--) {
    if (!state->pond) {
      classic_step(&state->classic);
      continue;
    }
    if (variant->drop) drop_in_still_water(state->pond);
    for (int call = 0; call < variant->calls; call++) tarn_pond_step(state->pond, variant->steps_per_call);
  }
}

static uint64_t hash(void *opaque) {
  const ripple_state *state = opaque;
  int width = tarn_pond_width(state->start);
  int16_t row[TARN_POND_MAX_SIZE];
  uint64_t hashed = 0;
  for (int y = 0; y < tarn_pond_height(state->start); y++)
    for (tarn_field field = TARN_FIELD_NOW; field <= TARN_FIELD_BEFORE; field++) {
      const int32_t *classic = field == TARN_FIELD_NOW ? state->classic.now : state->classic.before;
      if (state->pond) tarn_pond_read_row(state->pond, field, y, (tarn_span){0, width}, row);
      for (int x = 0; !state->pond && x < width; x++) row[x] = (int16_t)classic[y * width + x];
      hashed = bench_hash(row, width * sizeof *row, hashed);
    }
  return hashed;
}

/* The baseline does the same work whether or not its water moves. */
static bool is_fresh(void *opaque) {
  const ripple_state *state = opaque;
  return !state->pond || water_is_moving(state->pond, stirred_region(state->variant, state->pond));
}

static void add_workload(bench_run *benchmark, const ripple_variant *variant, bench_size size) {
  double cells = (double)size.width * size.height, steps = variant->calls * variant->steps_per_call;
  bool stirred = variant->stirred_divisor > 0;
  uint64_t lifetime = LIFETIME_STEPS / variant->steps_per_call;
  bench_workload workload = {.size = size,
                             .unit = "cells",
                             .items = cells * steps,
                             .bytes = (uint64_t)cells * 6,
                             .parameters = variant,
                             .has_classic = variant->classic,
                             .threaded = stirred,
                             .steps_per_pass = stirred ? variant->steps_per_call : 0,
                             .moving_share = stirred ? pow(variant->stirred_divisor, -2) : 0,
                             .open = open_start,
                             .close = close_start,
                             .create = create,
                             .run = run,
                             .destroy = destroy,
                             .check_iterations =
                                 (uint64_t)fmin(CHECKED_CELLS / (cells * steps), (double)lifetime),
                             .hash = hash,
                             .lifetime = stirred ? lifetime : 0,
                             .rewind = rewind_water,
                             .is_fresh = stirred ? is_fresh : nullptr};
  snprintf(workload.variant, sizeof workload.variant, "%s", variant->name);
  bench_add(benchmark, &workload);
}

/* 24 KB, 256 KB, 1 MB, 8 MB and 67 MB of heights. */
static const bench_sizes every_level = {{{128, 48}, {256, 256}, {512, 512}, {1920, 1080}, {4096, 4096}}, 5};
static const bench_sizes outer_levels = {{{512, 512}, {1920, 1080}, {4096, 4096}}, 3};
static const bench_sizes full_hd = {{{1920, 1080}}, 1},
                         quick_levels = {{{128, 48}, {512, 512}, {1920, 1080}}, 3};

static const ripple_variant variants[] = {
    {"moving", 1, 1, .stirred_divisor = 1, .classic = true, .sizes = &every_level},
    {"fused", 1, FUSED_STEPS, .stirred_divisor = 1, .sizes = &outer_levels},
    {"sleeping", 1, 1, .stirred_divisor = 4, .sizes = &outer_levels},
    {"one-drop", TARN_TICKS_PER_SECOND, 1, .drop = true, .sizes = &full_hd},
    {"still", 1, 1, .sizes = &full_hd},
};

static void plan(bench_run *benchmark) {
  const core_kind *core = &benchmark->machine.kinds[0];
  bool vast_cache = level_that_holds(core, sizeof(int16_t[2][4096][4096]), 1) < core->cache_count;
  for (const ripple_variant *variant = variants; variant < variants + sizeof variants / sizeof *variants;
       variant++) {
    bench_sizes usual = *variant->sizes;
    bool sweeps_all = variant->sizes == &every_level;
    if (sweeps_all && vast_cache) usual.items[usual.count++] = (bench_size){8192, 8192};
    bench_sizes sizes = bench_choose_sizes(benchmark, usual, sweeps_all ? quick_levels : full_hd);
    for (int i = 0; i < sizes.count; i++) add_workload(benchmark, variant, sizes.items[i]);
  }
}

BENCH_SUITE(.name = "ripple", .order = 10, .plan = plan)
