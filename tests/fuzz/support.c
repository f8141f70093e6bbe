#include "support.h"

#include <string.h>

const char *const FUZZ_SCENES[2] = {
    "{\"kind\":\"pond\",\"width\":40,\"height\":24,\"script\":[{\"op\":\"drop\",\"x\":9,\"y\":9,\"radius\":5}"
    ","
    "{\"tick\":2,\"op\":\"wall\",\"x0\":3,\"y0\":3,\"x1\":5,\"y1\":9}]}",
    "{\"kind\":\"bottles\",\"capacity\":2,\"bottles\":[[\"red\",\"blue\"],[\"blue\",\"red\"],[],[]]}"};

void fuzz_fail(const char *condition, const char *file, int line) {
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
  abort();
}

tarn_authority *fuzz_world(tarn_world_kind kind) {
  json_t *json = json_loads(FUZZ_SCENES[kind], 0, nullptr);
  tarn_scene scene;
  tarn_problem problem;
  REQUIRE(tarn_scene_load_json(json, nullptr, &(tarn_scene_options){}, &scene, &problem));
  json_decref(json);
  return scene.authority;
}

bool fuzz_is_small(const tarn_world *world) {
  const tarn_pond *pond = tarn_world_pond(world);
  return !pond || tarn_pond_width(pond) * tarn_pond_height(pond) <= FUZZ_MOST_CELLS;
}

static void deliver(tarn_follower *follower, tarn_buffer *message, tarn_world *truth) {
  REQUIRE(tarn_follower_take(follower, tarn_buffer_bytes(message)) == TARN_OK);
  REQUIRE(tarn_follower_play(follower, 1) == TARN_OK);
  REQUIRE(tarn_world_checksum(tarn_follower_world(follower)) == tarn_world_checksum(truth));
  tarn_buffer_free(message);
}

tarn_follower *fuzz_join(tarn_world *world) {
  tarn_follower *follower;
  tarn_keyframe keyframe = {};
  tarn_buffer message = {};
  REQUIRE(tarn_follower_create(nullptr, &follower) == TARN_OK);
  REQUIRE(tarn_keyframe_encode(world, false, &keyframe) == TARN_OK);
  tarn_keyframe_message(&keyframe, 0, keyframe.deflated.size, &message);
  tarn_keyframe_free(&keyframe);
  deliver(follower, &message, world);
  return follower;
}

void fuzz_write_tick(uint64_t tick, tarn_bytes record, tarn_buffer *message) {
  uint8_t header[TARN_TICKS_HEADER_MAX];
  tarn_buffer_append(message, header, tarn_ticks_write_header(header, tick, 1));
  tarn_buffer_append(message, record.data, record.size);
}

void fuzz_tick_together(tarn_authority *authority, tarn_follower *follower) {
  tarn_world *world = tarn_authority_world(authority);
  uint64_t tick = tarn_world_tick(world);
  tarn_bytes record;
  tarn_buffer message = {};
  REQUIRE(tarn_authority_finish_tick(authority, true, &record) == TARN_OK);
  fuzz_write_tick(tick, record, &message);
  deliver(follower, &message, world);
}

void fuzz_check_followable(tarn_authority *authority) {
  tarn_follower *follower = fuzz_join(tarn_authority_world(authority));
  for (int tick = 0; tick < 3; tick++) fuzz_tick_together(authority, follower);
  tarn_follower_destroy(follower);
}

void fuzz_submit_json(tarn_authority *authority, tarn_bytes text) {
  const tarn_world *world = tarn_authority_world(authority);
  const tarn_pond *pond = tarn_world_pond(world);
  tarn_command_target target = {tarn_world_kind_of(world), pond ? tarn_pond_width(pond) : 0,
                                pond ? tarn_pond_height(pond) : 0, tarn_assets_create()};
  tarn_problem problem;
  tarn_command command;
  json_t *json = tarn_json_parse(text, &problem);
  if (json && tarn_command_from_json(json, &target, &command, &problem)) {
    tarn_buffer queued = {};
    tarn_command_cost(&command, target.width, target.height);
    tarn_command_encode(&command, &queued);
    tarn_bytes rest = tarn_buffer_bytes(&queued);
    REQUIRE(tarn_command_decode(&rest, &command) == TARN_OK && rest.size == 0);
    if (command.op != TARN_OP_HINT) tarn_authority_submit(authority, &command);
    tarn_buffer_free(&queued);
  } else {
    json_t *error = json_string(problem.text); /* which needs valid UTF-8 */
    REQUIRE(error && problem.text[0]);
    json_decref(error);
  }
  json_decref(json);
  tarn_assets_destroy(target.assets);
}
