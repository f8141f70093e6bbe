/* What cursors give their viewers. */

#include "rig.h"
#include "worlds/history.h"

enum { SLOW_LINK_BYTES_PER_TICK = 2000000 / 8 / 60 };

static void open_rain(rig *rig, int width, int height) {
  char scene[256];
  snprintf(
      scene, sizeof scene,
      "{'kind':'pond','width':%d,'height':%d,'damping':9,'script':[{'op':'rain','rate':240,'radius':6}]}",
      width, height);
  rig_open(rig, nullptr, nullptr);
  CHECK_EQUAL(rig_make(rig, "w", scene).verdict, VERDICT_OK);
  rig_pass(rig, 120);
}

static void check_in_step(viewer *viewer, rig *rig) {
  CHECK(viewer_is_exact(viewer));
  CHECK_EQUAL(tarn_world_tick(viewer_world(viewer)), rig_status(rig, "w").tick);
}

TEST(viewers_who_join_together_share_a_keyframe_and_each_message) {
  rig rig;
  open_rain(&rig, 64, 48);
  outlet *outlet = rig_outlet(&rig, "w");
  viewer viewers[3];
  for (int i = 0; i < 3; i++) {
    viewer_join(&viewers[i], outlet, nullptr);
    for (int tick = 0; tick < 5; tick++) {
      rig_pass(&rig, 1);
      outlet_refresh(outlet);
      for (int each = 0; each <= i; each++) viewer_read(&viewers[each], rig.now, INT64_MAX);
    }
  }
  CHECK_EQUAL(rig_status(&rig, "w").keyframes, 1);
  CHECK_EQUAL(rig_status(&rig, "w").viewers, 3);

  rig_pass(&rig, 6);
  CHECK_EQUAL(cursor_peek(&viewers[0].cursor, rig.now), DUE_NOTHING);
  CHECK(outlet_refresh(outlet) && !outlet_refresh(outlet));
  piece pieces[3];
  for (int i = 0; i < 3; i++) CHECK_EQUAL(cursor_next(&viewers[i].cursor, rig.now, &pieces[i]), DUE_TICKS);
  CHECK(pieces[0].data == pieces[1].data && pieces[0].data == pieces[2].data);
  tarn_ticks ticks;
  CHECK_OK(tarn_ticks_parse((tarn_bytes){pieces[0].data, pieces[0].size}, &ticks));
  CHECK_EQUAL(ticks.count, 6);
  for (int i = 0; i < 3; i++) viewer_close(&viewers[i]);
  outlet_close(outlet);
  rig_close(&rig);
}

TEST(a_slow_link_gets_previews_and_then_catches_up_on_one_keyframe) {
  rig rig;
  open_rain(&rig, 400, 300);
  viewer slow;
  viewer_open(&slow, &rig, "w", &(stream_request){.preview = true});
  /* A tenth of the slow link, for a pond that is an eighth of the default's size. */
  viewer_read(&slow, rig.now, 0);
  rig_pass(&rig, 1);
  while (!slow.snapshots) CHECK(viewer_read(&slow, rig.now, 1) < 1);
  CHECK_EQUAL(slow.keyframes, 0);
  int ticks = 0;
  for (int64_t budget = 0; !slow.tick_messages; ticks++) {
    CHECK(ticks < 3000);
    rig_pass(&rig, 1);
    budget = viewer_read(&slow, rig.now, (budget < 0 ? budget : 0) + SLOW_LINK_BYTES_PER_TICK / 10);
  }
  CHECK(ticks > 600); /* longer than a viewer who is in step may lag */
  viewer_follow(&slow, &rig, 61);
  check_in_step(&slow, &rig);
  CHECK_EQUAL(slow.setups, 1);
  CHECK(slow.snapshots > 5);
  CHECK_EQUAL(slow.keyframes, 1);
  viewer_close(&slow);
  rig_close(&rig);
}

TEST(a_stalled_viewer_causes_no_keyframe_until_it_reads_again) {
  rig rig;
  open_rain(&rig, 32, 32);
  viewer viewer;
  viewer_open(&viewer, &rig, "w", nullptr);
  viewer_follow(&viewer, &rig, 5);
  rig_pass(&rig, 300);
  viewer_follow(&viewer, &rig, 2);
  CHECK_EQUAL(viewer.keyframes, 1);
  for (int tick = 0; tick < 700; tick++) {
    rig_pass(&rig, 1);
    viewer_read(&viewer, rig.now, 0);
  }
  CHECK_EQUAL(rig_status(&rig, "w").keyframes, 1);
  viewer_follow(&viewer, &rig, 3);
  check_in_step(&viewer, &rig);
  CHECK_EQUAL(viewer.keyframes, 2);
  CHECK_EQUAL(rig_status(&rig, "w").fallen_behind, 1);
  viewer_close(&viewer);
  rig_close(&rig);
}

TEST(a_keyframe_that_outlives_the_history_is_replaced) {
  rig rig;
  open_rain(&rig, 200, 150);
  viewer viewer;
  viewer_open(&viewer, &rig, "w", nullptr);
  for (int tick = 0; tick < 3; tick++) {
    rig_pass(&rig, 1);
    viewer_read(&viewer, rig.now, viewer.keyframes == 0);
  }
  CHECK(viewer.keyframes == 1 && !viewer_is_exact(&viewer));
  rig_pass(&rig, 3000);
  viewer_follow(&viewer, &rig, 3);
  check_in_step(&viewer, &rig);
  CHECK_EQUAL(viewer.keyframes, 2);
  viewer_close(&viewer);
  rig_close(&rig);
}

TEST(the_history_outlasts_the_largest_keyframe_on_a_slow_link) {
  uint64_t cells = hub_default_options().most_cells_each;
  history history;
  history_init(&history, cells);
  CHECK(history.keep_ticks > 2 * (4 * cells / SLOW_LINK_BYTES_PER_TICK));
}

TEST(the_history_is_bounded_in_bytes_too) {
  history history;
  history_init(&history, 0);
  static const uint8_t record[100000];
  for (int tick = 0; tick < 300; tick++) CHECK(history_append(&history, (tarn_bytes){record, sizeof record}));
  CHECK(history.records.size >= history.keep_bytes && history.records.size <= 2 * history.keep_bytes);
  tarn_buffer message = {};
  CHECK_EQUAL(history_write_message(&history, history.first_tick - 1, 300, 1000, &message), 0);
  CHECK_EQUAL(history_write_message(&history, history.first_tick, 300, 1000, &message), 1);
  tarn_buffer_free(&message);
  history_clear(&history, 0);
}

TEST(keyframe_requests_are_limited) {
  rig rig;
  open_rain(&rig, 32, 32);
  viewer viewer;
  viewer_open(&viewer, &rig, "w", nullptr);
  viewer_follow(&viewer, &rig, 3);
  int granted = 0;
  for (; granted < 20 && cursor_resync(&viewer.cursor, rig.now); granted++) viewer_follow(&viewer, &rig, 3);
  CHECK_EQUAL(granted, 5);
  CHECK_EQUAL(viewer.keyframes, 6);
  viewer_follow(&viewer, &rig, 120);
  CHECK(cursor_resync(&viewer.cursor, rig.now));
  viewer_close(&viewer);
  rig_close(&rig);
}

TEST(a_snapshot_is_encoded_once_for_every_rate_and_the_newest_wins) {
  rig rig;
  open_rain(&rig, 64, 48);
  viewer fast, slow, stalled;
  viewer_open(&fast, &rig, "w", &(stream_request){.snapshots = true, .scale = 2, .rate = 30});
  viewer_open(&slow, &rig, "w", &(stream_request){.snapshots = true, .scale = 2, .rate = 5, .setup = true});
  viewer_open(&stalled, &rig, "w", &(stream_request){.snapshots = true, .scale = 2, .rate = 30});
  for (int tick = 0; tick < 120; tick++) {
    viewer_follow(&fast, &rig, 1);
    viewer_read(&slow, rig.now, INT64_MAX);
  }
  CHECK_NEAR(fast.snapshots, 60, 1);
  CHECK_NEAR(slow.snapshots, 10, 1);
  CHECK_NEAR((double)rig_status(&rig, "w").snapshots, 61, 1);
  viewer_read(&stalled, rig.now, INT64_MAX);
  CHECK(stalled.snapshots == 1 && stalled.snapshot_tick == fast.snapshot_tick);

  CHECK_EQUAL(slow.setups, 1);
  CHECK_EQUAL(rig_send(&rig, "w", ROLE_ADMIN, "{'op':'set','damping':3}").verdict, VERDICT_OK);
  viewer_follow(&slow, &rig, 2);
  CHECK_EQUAL(slow.setups, 2);
  CHECK_EQUAL(tarn_pond_damping(tarn_world_pond(viewer_world(&slow))), 3);
  viewer_close(&fast);
  viewer_close(&slow);
  viewer_close(&stalled);
  rig_close(&rig);
}

TEST(kinds_of_snapshot_are_checked_and_limited) {
  rig rig;
  open_rain(&rig, 32, 32);
  outlet *outlet = rig_outlet(&rig, "w");
  cursor cursors[17];
  tarn_problem problem;
  CHECK(
      !cursor_open(cursors, outlet, &(stream_request){.snapshots = true, .scale = 1, .rate = 61}, &problem));
  CHECK_CONTAINS(problem.text, "rate: must be from 1 to 60");
  for (int i = 0; i < 17; i++)
    CHECK_EQUAL(cursor_open(&cursors[i], outlet,
                            &(stream_request){.snapshots = true, .scale = i + 1, .rate = 1}, &problem),
                i < 16);
  CHECK_CONTAINS(problem.text, "the limit");
  for (int i = 0; i < 16; i++) cursor_close(&cursors[i]);
  CHECK_EQUAL(rig_status(&rig, "w").viewers, 0);
  outlet_close(outlet);
  rig_close(&rig);
}

TEST(a_record_larger_than_a_piece_arrives_in_fragments) {
  rig rig;
  open_rain(&rig, 400, 300);
  viewer viewer;
  viewer_open(&viewer, &rig, "w", nullptr);
  viewer_follow(&viewer, &rig, 3);
  size_t before = viewer.bytes;
  char image[TARN_IMAGE_NAME_SIZE];
  rig_show_noise(&rig, "w", "barrier", image);
  viewer_follow(&viewer, &rig, 61);
  CHECK(viewer.bytes - before > PIECE_MAX);
  check_in_step(&viewer, &rig);
  CHECK_EQUAL(viewer.keyframes, 1);
  viewer_close(&viewer);
  rig_close(&rig);
}
