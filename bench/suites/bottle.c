/* Batches of bottles, each with its own aspect, fill and angle: surfaces, layers, shapes and sloshing. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "suites/bottle_classic.h"
#include "suites/bottle_pixels.h"

enum { LAYERS = 8, SHAPED_LAYERS = 4, THREADED_FROM = 1 << 15 };

typedef struct batch_state batch_state;

/* A workload's inputs and results are columns, with a value for each bottle. */
typedef struct batch_kind {
  const char *variant, *unit;
  int inputs, results;
  bool has_classic;
  bench_sizes usual;
  void (*prepare)(batch_state *state);
  void (*run)(batch_state *state);
  double tolerance;
} batch_kind;

struct batch_state {
  bench_candidate candidate;
  const batch_kind *kind;
  size_t count;
  float *inputs, *results;
  tarn_outline outline;
};

static float *input(const batch_state *state, int column) {
  return state->inputs + column * state->count;
}

static float *result(const batch_state *state, int column) {
  return state->results + column * state->count;
}

static void scatter(batch_state *state, int column, float least, float most) {
  for (size_t i = 0; i < state->count; i++)
    input(state, column)[i] =
        least + (most - least) * (float)(bench_noise((uint32_t)i, column) >> 8) / (1 << 24);
}

/* Angles stay short of 90 degrees, where the baseline is right. */
static void prepare_layers(batch_state *state) {
  int layers = state->kind->inputs - 2;
  scatter(state, 0, 0.5f, 5);
  scatter(state, 1, -89, 89);
  for (int layer = 0; layer < layers; layer++) scatter(state, 2 + layer, 0.001f, 0.999f / (float)layers);
  state->outline = tarn_outline_flask(1.7);
}

static void run_surfaces(batch_state *state) {
  tarn_surface_batch batch = {state->count,     input(state, 0),  input(state, 2),  input(state, 1),
                              result(state, 0), result(state, 1), result(state, 2), result(state, 3)};
  if (state->candidate.classic)
    classic_surfaces(&batch);
  else
    bench_require(tarn_bottle_surfaces(&batch, &state->candidate.compute));
}

static void find_levels(batch_state *state, int layers, const tarn_outline *outline) {
  tarn_layer_batch batch = {state->count,    layers,          outline,          input(state, 0),
                            input(state, 1), input(state, 2), result(state, 1), result(state, 0)};
  if (state->candidate.classic)
    classic_levels(&batch);
  else
    bench_require(tarn_bottle_levels(&batch, &state->candidate.compute));
}

static void run_layered(batch_state *state) {
  find_levels(state, LAYERS, nullptr);
}

static void run_shaped(batch_state *state) {
  find_levels(state, SHAPED_LAYERS, &state->outline);
}

static void prepare_slosh(batch_state *state) {
  scatter(state, 0, 0.5f, 3);
  scatter(state, 1, 0.1f, 3);
  scatter(state, 2, -0.3f, 0.3f);
  scatter(state, 3, 0, 1);
  scatter(state, 4, 0.001f, 0.02f);
}

static void run_slosh(batch_state *state) {
  tarn_slosh_batch batch = {.count = state->count,
                            .liquid = tarn_liquid_default(),
                            .length = input(state, 0),
                            .depth = input(state, 1),
                            .lean = input(state, 2),
                            .stream_at = input(state, 3),
                            .stream_push = input(state, 4),
                            .height = result(state, 0),
                            .speed = result(state, TARN_SLOSH_MODES)};
  bench_require(tarn_slosh_step(&batch, 1.0f / 60, &state->candidate.compute));
}

static const batch_kind kinds[] = {
    {"surfaces", "bottles", 3, 4, true, {{{1024, 0}, {250000, 0}}, 2}, prepare_layers, run_surfaces, 1e-4},
    {"layered", "bottles", 2 + LAYERS, 1 + LAYERS, true, {{{4000, 0}}, 1}, prepare_layers, run_layered, 1e-4},
    {"shaped",
     "bottles",
     2 + SHAPED_LAYERS,
     1 + SHAPED_LAYERS,
     false,
     {{{2000, 0}}, 1},
     prepare_layers,
     run_shaped,
     1e-4},
    {"slosh", "steps", 5, 2 * TARN_SLOSH_MODES, false, {{{4000, 0}}, 1}, prepare_slosh, run_slosh, 1e-3}};

static void *create(const bench_candidate *candidate) {
  batch_state *state = bench_allocate(1, sizeof *state);
  state->candidate = *candidate;
  state->kind = candidate->workload->parameters;
  state->count = (size_t)candidate->workload->size.width;
  state->inputs = bench_allocate(state->count * state->kind->inputs, sizeof(float));
  state->results = bench_allocate(state->count * state->kind->results, sizeof(float));
  state->kind->prepare(state);
  return state;
}

static void destroy(void *opaque) {
  batch_state *state = opaque;
  free(state->inputs);
  free(state->results);
  free(state);
}

static void run(void *opaque, uint64_t iterations) {
  batch_state *state = opaque;
  while (iterations--) state->kind->run(state);
}

/* Of the inputs, which are the same everywhere; results differ in their last bits with the C library. */
static uint64_t hash(void *opaque) {
  const batch_state *state = opaque;
  return bench_hash(state->inputs, state->count * state->kind->inputs * sizeof(float), 0);
}

static bool agrees(void *opaque, void *scalar) {
  const batch_state *state = opaque, *expected = scalar;
  for (size_t i = 0; i < state->count * state->kind->results; i++)
    if (!(fabsf(state->results[i] - expected->results[i]) <= state->kind->tolerance)) return false;
  return true;
}

static void add_kind(bench_run *benchmark, const batch_kind *kind) {
  bench_sizes sizes = bench_choose_sizes(benchmark, kind->usual, (bench_sizes){{kind->usual.items[0]}, 1});
  for (int i = 0; i < sizes.count; i++) {
    int count = sizes.items[i].width;
    bench_workload workload = {.size = sizes.items[i],
                               .unit = kind->unit,
                               .items = count,
                               .bytes = (uint64_t)count * (kind->inputs + kind->results) * sizeof(float),
                               .parameters = kind,
                               .has_classic = kind->has_classic,
                               .threaded = count >= THREADED_FROM || kind->run == run_shaped,
                               .create = create,
                               .run = run,
                               .destroy = destroy,
                               .hash = hash,
                               .agrees = agrees};
    snprintf(workload.variant, sizeof workload.variant, "%s", kind->variant);
    bench_add(benchmark, &workload);
  }
}

static void plan(bench_run *benchmark) {
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) add_kind(benchmark, &kinds[i]);
  add_bottle_pixels(benchmark);
}

BENCH_SUITE(.name = "bottle", .order = 30, .plan = plan)
