/* Recordings as worlds. */
#include <tarn/recording.h>
#include <tarn/scene.h>

#include "rig.h"

enum { FIRST_TICK = 50, GAP_TICK = 130, GAP = 25, LAST_TICK = 250 };

/* Returns the checksum at the end. */
static uint64_t record(const char *path) {
  tarn_problem problem;
  tarn_scene scene;
  json_t *json =
      json_loads("{\"kind\":\"pond\",\"width\":40,\"height\":30,\"script\":[{\"op\":\"rain\"}]}", 0, nullptr);
  CHECK(tarn_scene_load_json(json, nullptr, &(tarn_scene_options){}, &scene, &problem));
  tarn_world *world = tarn_authority_world(scene.authority);
  CHECK_OK(tarn_authority_run(scene.authority, FIRST_TICK));
  FILE *file = fopen(path, "wb");
  CHECK(file);
  tarn_recorder *recorder =
      tarn_recorder_create(file, &(tarn_recorder_options){.title = "Film"}, world, &problem);
  CHECK_THAT(recorder, "%s", problem.text);
  while (tarn_world_tick(world) < LAST_TICK) {
    tarn_bytes tick;
    CHECK_OK(tarn_authority_finish_tick(scene.authority, true, &tick));
    CHECK(tarn_recorder_add_tick(recorder, tick, world, &problem));
    if (tarn_world_tick(world) != GAP_TICK) continue;
    CHECK_OK(tarn_authority_run(scene.authority, GAP));
    CHECK(tarn_recorder_jump(recorder, world, &problem));
  }
  CHECK(tarn_recorder_finish(recorder, &problem));
  uint64_t checksum = tarn_world_checksum(world);
  tarn_recorder_destroy(recorder);
  CHECK_EQUAL(fclose(file), 0);
  tarn_authority_destroy(scene.authority);
  json_decref(json);
  return checksum;
}

TEST(a_recording_waits_for_a_viewer_and_plays_over_gaps_and_loops) {
  char directory[PATH_SIZE], path[PATH_SIZE];
  make_scratch(directory);
  uint64_t checksum = record(join_path(path, directory, "film.tarnrec"));
  rig rig;
  rig_open(&rig, nullptr, path);
  rig_pass(&rig, 100);
  CHECK_EQUAL(rig_status(&rig, "film").tick, FIRST_TICK);
  CHECK_CONTAINS(rig_send(&rig, "film", ROLE_ADMIN, "{'op':'reset'}").problem.text, "recording");

  viewer viewer;
  viewer_open(&viewer, &rig, "film", nullptr);
  viewer_follow(&viewer, &rig, LAST_TICK - FIRST_TICK - GAP + 10);
  CHECK(viewer_is_exact(&viewer) && tarn_world_checksum(viewer_world(&viewer)) == checksum);
  CHECK_EQUAL(viewer.hellos, 1);
  viewer_follow(&viewer, &rig, 70);
  CHECK_EQUAL(viewer.hellos, 2);
  CHECK(viewer_is_exact(&viewer) && tarn_world_tick(viewer_world(&viewer)) < GAP_TICK);
  viewer_close(&viewer);
  rig_pass(&rig, 1);
  CHECK_EQUAL(rig_status(&rig, "film").tick, FIRST_TICK);
  rig_close(&rig);
}
