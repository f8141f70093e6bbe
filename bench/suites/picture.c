/* Drawing a pond whose water all moves, without light and with it. */
#include <stdio.h>
#include <stdlib.h>

#include "suites/water.h"

enum { DROP_SPACING = 32, PIXEL_BYTES = 4 };

typedef struct picture_inputs {
  tarn_world *world;
  tarn_image floor;
} picture_inputs;

typedef struct picture_state {
  const tarn_look *look;
  tarn_pond *pond;
  tarn_painter *painter;
  tarn_image target;
} picture_state;

static tarn_image new_image(bench_size size) {
  size_t stride = (size_t)size.width * PIXEL_BYTES;
  return (tarn_image){bench_allocate(size.height, stride), size.width, size.height, stride};
}

static void *open_inputs(const bench_workload *workload) {
  bench_size size = workload->size;
  picture_inputs *inputs = bench_allocate(1, sizeof *inputs);
  *inputs = (picture_inputs){make_rippled_world(size, DROP_SPACING, nullptr), new_image(size)};
  uint8_t *pixel = inputs->floor.pixels;
  for (int y = 0; y < size.height; y++)
    for (int x = 0; x < size.width; x++, pixel += PIXEL_BYTES) {
      pixel[0] = (uint8_t)x;
      pixel[1] = (uint8_t)y;
      pixel[2] = (uint8_t)(x * y);
      pixel[3] = UINT8_MAX;
    }
  return inputs;
}

static void close_inputs(void *shared) {
  picture_inputs *inputs = shared;
  tarn_world_destroy(inputs->world);
  free(inputs->floor.pixels);
  free(inputs);
}

static void run(void *opaque, uint64_t iterations) {
  picture_state *state = opaque;
  while (iterations--)
    bench_require(tarn_painter_draw(state->painter, state->pond, state->look, &state->target));
}

static void *create(const bench_candidate *candidate) {
  const picture_inputs *inputs = candidate->shared;
  bench_size size = candidate->workload->size;
  picture_state *state = bench_allocate(1, sizeof *state);
  *state = (picture_state){.look = candidate->workload->parameters, .target = new_image(size)};
  bench_require(tarn_pond_create(size.width, size.height, &candidate->compute, &state->pond));
  bench_require(tarn_pond_copy(state->pond, tarn_world_pond(inputs->world)));
  bench_require(tarn_painter_create(size.width, size.height, &candidate->compute, &state->painter));
  bench_require(tarn_painter_set_images(state->painter, &inputs->floor, nullptr));
  /* The first picture also prepares the backdrop. */
  run(state, 1);
  return state;
}

static void destroy(void *opaque) {
  picture_state *state = opaque;
  tarn_painter_destroy(state->painter);
  tarn_pond_destroy(state->pond);
  free(state->target.pixels);
  free(state);
}

static uint64_t hash(void *opaque) {
  const tarn_image *target = &((picture_state *)opaque)->target;
  return bench_hash(target->pixels, target->stride * target->height, 0);
}

static bool is_fresh(void *opaque) {
  const picture_state *state = opaque;
  return water_is_moving(state->pond, (bench_size){state->target.width, state->target.height});
}

static void add_look(bench_run *benchmark, const char *name, const tarn_look *look, bench_sizes usual) {
  bench_sizes sizes = bench_choose_sizes(benchmark, usual, (bench_sizes){{{1280, 720}}, 1});
  for (int i = 0; i < sizes.count; i++) {
    uint64_t pixels = (uint64_t)sizes.items[i].width * sizes.items[i].height;
    bench_workload workload = {.size = sizes.items[i],
                               .unit = "pixels",
                               .items = (double)pixels,
                               .bytes = pixels * 4 * PIXEL_BYTES,
                               .parameters = look,
                               .threaded = true,
                               .open = open_inputs,
                               .close = close_inputs,
                               .create = create,
                               .run = run,
                               .destroy = destroy,
                               .hash = hash,
                               .is_fresh = is_fresh};
    snprintf(workload.variant, sizeof workload.variant, "%s", name);
    bench_add(benchmark, &workload);
  }
}

static void plan(bench_run *benchmark) {
  static const tarn_look plain = {TARN_VIEW_PICTURE, TARN_REFRACTION_DEFAULT, false};
  static const tarn_look lit = {TARN_VIEW_PICTURE, TARN_REFRACTION_DEFAULT, true};
  add_look(benchmark, "plain", &plain, (bench_sizes){{{128, 16}, {256, 256}, {1920, 1080}, {3840, 2160}}, 4});
  add_look(benchmark, "lit", &lit, (bench_sizes){{{256, 256}, {1920, 1080}}, 2});
}

BENCH_SUITE(.name = "picture", .order = 20, .plan = plan)
