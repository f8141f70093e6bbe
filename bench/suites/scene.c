/* The first ticks of a user's own scene, script and all. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tarn/scene.h>

#include "harness/run.h"

typedef struct scene_state {
  const bench_settings *settings;
  tarn_compute compute;
  tarn_authority *authority;
} scene_state;

static tarn_authority *load(const char *path, tarn_compute compute) {
  tarn_scene scene;
  tarn_problem problem;
  if (!tarn_scene_load_file(path, &(tarn_scene_options){.compute = compute}, &scene, &problem))
    exit_failure("%s", problem.text);
  return scene.authority;
}

static void *create(const bench_candidate *candidate) {
  const bench_settings *settings = candidate->workload->parameters;
  scene_state *state = bench_allocate(1, sizeof *state);
  *state = (scene_state){settings, candidate->compute, load(settings->scene, candidate->compute)};
  return state;
}

static void rewind_scene(void *opaque) {
  scene_state *state = opaque;
  tarn_authority_destroy(state->authority);
  state->authority = load(state->settings->scene, state->compute);
}

static void run(void *opaque, uint64_t iterations) {
  scene_state *state = opaque;
  bench_require(tarn_authority_run(state->authority, iterations * state->settings->scene_ticks));
}

static uint64_t hash(void *state) {
  return tarn_world_checksum(tarn_authority_world(((scene_state *)state)->authority));
}

static void destroy(void *state) {
  tarn_authority_destroy(((scene_state *)state)->authority);
  free(state);
}

/* The file's stem, in letters that are safe in every report, and the number of ticks. */
static void name_variant(const bench_settings *settings, char variant[BENCH_LABEL_SIZE]) {
  enum { LONGEST_STEM = 28 };
  const char *name = basename(settings->scene), *dot = strrchr(name, '.');
  int length = 0;
  for (; name[length] && name + length != dot && length < LONGEST_STEM; length++)
    variant[length] = isalnum((unsigned char)name[length]) ? name[length] : '-';
  snprintf(variant + length, BENCH_LABEL_SIZE - length, "-%d-ticks", (int)settings->scene_ticks);
}

static void plan(bench_run *benchmark) {
  const bench_settings *settings = &benchmark->settings;
  if (!settings->scene) exit_wrong_call("the scene suite needs a scene file");
  tarn_authority *authority = load(settings->scene, (tarn_compute){});
  const tarn_pond *pond = tarn_world_pond(tarn_authority_world(authority));
  if (!pond) exit_failure("%s is not a pond; the bottle suite times bottles", settings->scene);
  bench_size size = {tarn_pond_width(pond), tarn_pond_height(pond)};
  tarn_authority_destroy(authority);

  bench_workload workload = {.size = size,
                             .unit = "ticks",
                             .items = (double)settings->scene_ticks,
                             .bytes = (uint64_t)size.width * size.height * 8,
                             .parameters = settings,
                             .threaded = true,
                             .create = create,
                             .run = run,
                             .destroy = destroy,
                             .hash = hash,
                             .lifetime = 1,
                             .rewind = rewind_scene};
  name_variant(settings, workload.variant);
  bench_add(benchmark, &workload);
}

BENCH_SUITE(.name = "scene", .order = 50, .on_request = true, .plan = plan)
