/* Encoding and decoding keyframes and lossless snapshots, deflate included. */
#include <stdio.h>
#include <stdlib.h>

#include <tarn/deflate.h>

#include "suites/water.h"

enum { DROP_SPACING = 48, SNAPSHOT_SCALE = 1, SNAPSHOT_SHIFT = 0 };

typedef struct frame_inputs {
  tarn_buffer keyframe, snapshot; /* each one message */
} frame_inputs;

typedef struct frame_state {
  const struct frame_variant *variant;
  const frame_inputs *inputs;
  tarn_follower *follower; /* its world is the candidate's own copy */
  tarn_keyframe keyframe;
  tarn_buffer scratch, message, heights;
} frame_state;

/* Hashes are of what goes into deflate or comes out of inflate: ISA-L's bytes vary with the CPU. */
typedef struct frame_variant {
  const char *name;
  void (*once)(frame_state *state);
  uint64_t (*hash)(void *state);
  bench_sizes sizes;
} frame_variant;

static void encode_keyframe(frame_state *state) {
  bench_require(tarn_keyframe_encode(tarn_follower_world(state->follower), false, &state->keyframe));
}

static void decode_keyframe(frame_state *state) {
  bench_require(tarn_follower_take(state->follower, tarn_buffer_bytes(&state->inputs->keyframe)));
}

static void encode_snapshot(frame_state *state) {
  tarn_buffer_clear(&state->message);
  bench_require(tarn_snapshot_encode(tarn_follower_world(state->follower), SNAPSHOT_SCALE, SNAPSHOT_SHIFT,
                                     &state->scratch, &state->message));
}

static void read_snapshot(frame_state *state, const tarn_buffer *message) {
  tarn_snapshot snapshot;
  bench_require(tarn_snapshot_parse(tarn_buffer_bytes(message), &snapshot));
  tarn_buffer_clear(&state->heights);
  void *heights = tarn_buffer_extend(&state->heights, sizeof(int16_t) * snapshot.width * snapshot.height);
  bench_require(heights ? tarn_snapshot_decode(&snapshot, &state->scratch, heights) : TARN_ERROR_MEMORY);
}

static void decode_snapshot(frame_state *state) {
  read_snapshot(state, &state->inputs->snapshot);
}

static uint64_t hash_world(void *state) {
  return tarn_world_checksum(tarn_follower_world(((frame_state *)state)->follower));
}

static uint64_t hash_encoded_keyframe(void *opaque) {
  frame_state *state = opaque;
  tarn_keyframe_message(&state->keyframe, 0, state->keyframe.deflated.size, &state->message);
  bench_require(tarn_follower_take(state->follower, tarn_buffer_bytes(&state->message)));
  return hash_world(state);
}

static uint64_t hash_heights(void *opaque) {
  const frame_state *state = opaque;
  return bench_hash(state->heights.data, state->heights.size, 0);
}

static uint64_t hash_encoded_snapshot(void *opaque) {
  frame_state *state = opaque;
  read_snapshot(state, &state->message);
  return hash_heights(state);
}

static void *open_inputs(const bench_workload *workload) {
  frame_inputs *inputs = bench_allocate(1, sizeof *inputs);
  tarn_world *world = make_rippled_world(workload->size, DROP_SPACING, nullptr);
  tarn_keyframe keyframe = {};
  bench_require(tarn_keyframe_encode(world, false, &keyframe));
  tarn_keyframe_message(&keyframe, 0, keyframe.deflated.size, &inputs->keyframe);
  bench_require(
      tarn_snapshot_encode(world, SNAPSHOT_SCALE, SNAPSHOT_SHIFT, &keyframe.body, &inputs->snapshot));
  tarn_keyframe_free(&keyframe);
  tarn_world_destroy(world);
  return inputs;
}

static void close_inputs(void *shared) {
  frame_inputs *inputs = shared;
  tarn_buffer_free(&inputs->keyframe);
  tarn_buffer_free(&inputs->snapshot);
  free(inputs);
}

static void run(void *opaque, uint64_t iterations) {
  frame_state *state = opaque;
  while (iterations--) state->variant->once(state);
}

static void *create(const bench_candidate *candidate) {
  frame_state *state = bench_allocate(1, sizeof *state);
  *state = (frame_state){.variant = candidate->workload->parameters, .inputs = candidate->shared};
  bench_require(tarn_follower_create(&candidate->compute, &state->follower));
  decode_keyframe(state);
  /* The first time also grows the buffers. */
  run(state, 1);
  return state;
}

static void destroy(void *opaque) {
  frame_state *state = opaque;
  tarn_follower_destroy(state->follower);
  tarn_keyframe_free(&state->keyframe);
  tarn_buffer_free(&state->scratch);
  tarn_buffer_free(&state->message);
  tarn_buffer_free(&state->heights);
  free(state);
}

static const frame_variant variants[] = {
    {"keyframe-encode", encode_keyframe, hash_encoded_keyframe, {{{128, 48}, {1280, 720}, {2560, 1440}}, 3}},
    {"keyframe-decode", decode_keyframe, hash_world, {{{128, 48}, {1280, 720}, {2560, 1440}}, 3}},
    {"snapshot-encode", encode_snapshot, hash_encoded_snapshot, {{{1280, 720}}, 1}},
    {"snapshot-decode", decode_snapshot, hash_heights, {{{1280, 720}}, 1}},
};

static void plan(bench_run *benchmark) {
  for (const frame_variant *variant = variants; variant < variants + sizeof variants / sizeof *variants;
       variant++) {
    bench_sizes sizes = bench_choose_sizes(benchmark, variant->sizes, (bench_sizes){{{1280, 720}}, 1});
    for (int i = 0; i < sizes.count; i++) {
      uint64_t cells = (uint64_t)sizes.items[i].width * sizes.items[i].height;
      bench_workload workload = {.size = sizes.items[i],
                                 .unit = "cells",
                                 .items = (double)cells,
                                 .bytes = cells * 16,
                                 .parameters = variant,
                                 .open = open_inputs,
                                 .close = close_inputs,
                                 .create = create,
                                 .run = run,
                                 .destroy = destroy,
                                 .hash = variant->hash};
      snprintf(workload.variant, sizeof workload.variant, "%s", variant->name);
      bench_add(benchmark, &workload);
    }
  }
}

BENCH_SUITE(.name = "frame", .order = 40, .plan = plan)
