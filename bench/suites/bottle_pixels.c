/* A row of tilted bottles, each with 16 layers and a wave, drawn on a transparent image. Clearing the
 * image is part of the work, since the baseline writes every pixel. */
#include "suites/bottle_pixels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/rack.h>

#include "suites/bottle_classic.h"

enum { BOTTLES_MAX = 16, ASPECT = 3, TILT = 12 };

typedef struct pixels_state {
  bench_candidate candidate;
  tarn_image target;
  tarn_viewport viewport;
  int count, cell_width;
  tarn_bottle bottles[BOTTLES_MAX];
} pixels_state;

static void *create(const bench_candidate *candidate) {
  bench_size size = candidate->workload->size;
  pixels_state *state = bench_allocate(1, sizeof *state);
  state->candidate = *candidate;
  state->target =
      (tarn_image){bench_allocate(size.height, 4 * size.width), size.width, size.height, 4 * size.width};
  state->count = (int)fmin(fmax(2.0 * size.width / size.height, 1), BOTTLES_MAX);
  state->cell_width = size.width / state->count;
  state->viewport.scale = fmin(state->cell_width / 1.61, size.height / 3.15);
  for (int i = 0; i < state->count; i++) {
    tarn_bottle *bottle = &state->bottles[i];
    bench_require(tarn_bottle_init(bottle, tarn_outline_rectangle(ASPECT), TARN_LAYERS_MAX + 2));
    for (int layer = 0; layer < TARN_LAYERS_MAX; layer++)
      bench_require(tarn_bottle_add(bottle, tarn_rack_palette[layer], 1));
    bottle->pose.x = ((i + 0.5) * state->cell_width - size.width / 2.0) / state->viewport.scale;
    bottle->pose.angle = i % 2 ? -TILT : TILT;
    bottle->waves = TARN_WAVES_SINE;
    bottle->inflow.strength = 1;
  }
  return state;
}

static void destroy(void *opaque) {
  free(((pixels_state *)opaque)->target.pixels);
  free(opaque);
}

static void draw(pixels_state *state) {
  tarn_image cell = state->target;
  if (!state->candidate.classic) {
    memset(cell.pixels, 0, cell.stride * cell.height);
    bench_require(
        tarn_bottles_draw(state->bottles, state->count, &state->viewport, &cell, &state->candidate.compute));
    return;
  }
  cell.width = state->cell_width;
  for (int i = 0; i < state->count; i++, cell.pixels += 4 * cell.width)
    classic_picture(&state->bottles[i], (float)state->viewport.scale, &cell);
}

static void run(void *opaque, uint64_t iterations) {
  pixels_state *state = opaque;
  while (iterations--) {
    for (int i = 0; i < state->count; i++) state->bottles[i].seconds += 1.0 / 60;
    draw(state);
  }
}

static uint64_t hash(void *opaque) {
  const tarn_image *target = &((pixels_state *)opaque)->target;
  return bench_hash(target->pixels, target->stride * target->height, 0);
}

/* The baseline has no anti-aliasing, so it may differ along each wall and each layer's top. */
static bool agrees(void *opaque, void *scalar) {
  const pixels_state *state = opaque;
  const uint8_t *own = state->target.pixels, *expected = ((pixels_state *)scalar)->target.pixels;
  double edges = state->count * (1.5 * state->viewport.scale * (2 * ASPECT + TARN_LAYERS_MAX + 2) + 50);
  size_t different = 0;
  for (size_t at = 0; at < state->target.stride * state->target.height; at += 4)
    for (size_t channel = at; channel < at + 4; channel++) {
      if (abs(own[channel] - expected[channel]) <= 1) continue;
      different++;
      break;
    }
  return (double)different <= (state->candidate.classic ? edges : 0);
}

void add_bottle_pixels(bench_run *benchmark) {
  bench_sizes sizes = bench_choose_sizes(benchmark, (bench_sizes){{{256, 512}, {1920, 1080}}, 2},
                                         (bench_sizes){{{256, 512}}, 1});
  for (int i = 0; i < sizes.count; i++) {
    uint64_t pixels = (uint64_t)sizes.items[i].width * sizes.items[i].height;
    bench_add(benchmark, &(bench_workload){.variant = "pixels",
                                           .size = sizes.items[i],
                                           .unit = "pixels",
                                           .items = (double)pixels,
                                           .bytes = 4 * pixels,
                                           .has_classic = true,
                                           .threaded = pixels > 1 << 18,
                                           .create = create,
                                           .run = run,
                                           .destroy = destroy,
                                           .hash = hash,
                                           .agrees = agrees});
  }
}
