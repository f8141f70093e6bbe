/* Time, commands, roles and limits. */
#include <stdlib.h>
#include <tarn/rack.h>

#include "rig.h"

static const char POND[] = "{'kind':'pond','width':40,'height':30}";
static const char DROP[] = "{'op':'drop','x':9,'y':9}";
static const char WALL[] = "{'op':'wall','x0':1,'y0':1,'x1':5,'y1':5}";

static void open_world(rig *rig, const char *scene) {
  rig_open(rig, nullptr, nullptr);
  CHECK_EQUAL(rig_make(rig, "w", scene).verdict, VERDICT_OK);
}

static void check_refusal(outcome result, verdict expected, const char *words) {
  CHECK_EQUAL(result.verdict, expected);
  CHECK_CONTAINS(result.problem.text, words);
}

TEST(a_still_unwatched_world_counts_ticks_without_running_them) {
  rig rig;
  open_world(&rig,
             "{'kind':'pond','width':40,'height':30,'script':[{'tick':3000000,'op':'set','damping':1}]}");
  room_status start = rig_status(&rig, "w");
  rig.now += 36000 * SECOND;
  hub_run(rig.hub);
  room_status later = rig_status(&rig, "w");
  CHECK_EQUAL(later.tick - start.tick, 36000 * 60);
  CHECK_EQUAL(later.ticks_run, start.ticks_run);
  CHECK_EQUAL(rig_send(&rig, "w", ROLE_ADMIN, WALL).tick, later.tick);
  rig.now += 36000 * SECOND;
  char *scene = rig_export(&rig, "w");
  CHECK_CONTAINS(scene, "\"damping\": 1");
  CHECK(rig_status(&rig, "w").slipped_seconds == 0);
  free(scene);
  rig_close(&rig);
}

TEST(roles_and_the_lock_decide_who_may_do_what) {
  rig rig;
  open_world(&rig, POND);
  check_refusal(rig_send(&rig, "w", ROLE_WATCH, DROP), VERDICT_FORBIDDEN, "watching only");
  CHECK_EQUAL(rig_send(&rig, "w", ROLE_PLAY, DROP).verdict, VERDICT_OK);
  check_refusal(rig_send(&rig, "w", ROLE_PLAY, WALL), VERDICT_FORBIDDEN, "locked");
  check_refusal(rig_upload_noise(&rig, "w", TARN_LAYER_FLOOR, ROLE_PLAY), VERDICT_FORBIDDEN, "locked");
  check_refusal(rig_send(&rig, "w", ROLE_PLAY, "{'op':'lock','locked':false}"), VERDICT_FORBIDDEN, "admin");

  /* Within one tick, too, the lock holds from its place in the order. */
  reply unlock, edit, lock, late;
  rig_post(&rig, "w", ROLE_ADMIN, "{'op':'lock','locked':false}", &unlock);
  rig_post(&rig, "w", ROLE_PLAY, WALL, &edit);
  rig_post(&rig, "w", ROLE_ADMIN, "{'op':'lock','locked':true}", &lock);
  rig_post(&rig, "w", ROLE_PLAY, WALL, &late);
  check_refusal(rig_wait(&rig, &late), VERDICT_FORBIDDEN, "locked");
  CHECK(edit.outcome.verdict == VERDICT_OK && edit.outcome.tick == lock.outcome.tick);
  CHECK_EQUAL(rig_status(&rig, "w").commands, 4);
  CHECK_EQUAL(rig_status(&rig, "w").commands_refused, 4);
  rig_close(&rig);
}

TEST(costly_commands_are_spread_over_ticks_and_the_queue_is_bounded) {
  enum { SENT = 200 };
  rig rig;
  open_world(&rig, "{'kind':'pond','width':1024,'height':1024}");
  static reply replies[SENT];
  for (int i = 0; i < SENT; i++)
    rig_post(&rig, "w", ROLE_PLAY, "{'op':'drop','x':512,'y':512,'radius':1024}", &replies[i]);
  check_refusal(replies[SENT - 1].outcome, VERDICT_TOO_MANY, "too many commands");
  CHECK(rig_wait(&rig, &replies[5]).tick > replies[0].outcome.tick);
  rig_close(&rig);
  for (int i = 0; i < SENT; i++) CHECK_EQUAL(replies[i].count, 1);
  check_refusal(replies[50].outcome, VERDICT_UNAVAILABLE, "closed");
}

TEST(hints_lead_to_a_solved_rack) {
  rig rig;
  open_world(&rig, "{'kind':'bottles','capacity':2,'bottles':[['red','blue'],['blue','red'],[]]}");
  check_refusal(rig_send(&rig, "w", ROLE_PLAY, "{'op':'pour','from':2,'to':0}"), VERDICT_CONFLICT, "empty");
  outcome hint;
  for (int moves = 0; (hint = rig_send(&rig, "w", ROLE_PLAY, "{'op':'hint'}")).is_hint; moves++) {
    CHECK(moves < 10);
    char pour[64];
    snprintf(pour, sizeof pour, "{'op':'pour','from':%d,'to':%d}", hint.from, hint.to);
    CHECK_EQUAL(rig_send(&rig, "w", ROLE_PLAY, pour).verdict, VERDICT_OK);
    rig_pass(&rig, 200);
  }
  check_refusal(hint, VERDICT_CONFLICT, tarn_status_message(TARN_ERROR_ALREADY_SOLVED));
  rig_close(&rig);
}

TEST(worlds_are_refused_past_the_limits) {
  hub_options options = hub_default_options();
  options.most_worlds = 2;
  options.most_cells_each = 2000;
  options.most_cells_in_all = 3000;
  rig rig;
  rig_create(&rig, nullptr, &options);
  rig_start(&rig);
  CHECK_EQUAL(rig_make(&rig, "caf\xc3\xa9 pond", POND).verdict, VERDICT_OK);
  check_refusal(rig_make(&rig, "caf\xc3\xa9 pond", POND), VERDICT_CONFLICT, "already");
  const char *const bad_names[] = {"", "..", "a/b", "line\nbreak", "\xff"};
  for (int i = 0; i < 5; i++)
    check_refusal(rig_make(&rig, bad_names[i], POND), VERDICT_INVALID, "cannot name");
  check_refusal(rig_make(&rig, "b", "{'preset':'none'}"), VERDICT_INVALID, "preset");
  check_refusal(rig_make(&rig, "b", "{'kind':'pond','floor':'a.png'}"), VERDICT_INVALID, "floor");
  check_refusal(rig_make(&rig, "b", "{'kind':'pond','width':50,'height':50}"), VERDICT_INVALID,
                "limit of 2000");
  check_refusal(rig_make(&rig, "b", "{'kind':'pond','width':50,'height':40}"), VERDICT_TOO_LARGE, "3000");
  CHECK_EQUAL(rig_make(&rig, "b", POND).verdict, VERDICT_OK);
  check_refusal(rig_make(&rig, "c", "{'kind':'pond','width':3,'height':3}"), VERDICT_TOO_LARGE, "2 worlds");
  rig_close(&rig);
}

TEST(a_deleted_world_says_goodbye_and_answers_what_waits) {
  rig rig;
  open_world(&rig, POND);
  viewer viewer;
  viewer_open(&viewer, &rig, "w", nullptr);
  viewer_follow(&viewer, &rig, 3);
  room *held = hub_find(rig.hub, "w");
  reply waiting, deleted, exported;
  rig_post(&rig, "w", ROLE_PLAY, DROP, &waiting);
  hub_delete_world(rig.hub, "w", reply_to(&deleted));
  CHECK_EQUAL(rig_wait(&rig, &deleted).verdict, VERDICT_OK);
  check_refusal(waiting.outcome, VERDICT_UNAVAILABLE, "closed");
  room_export_scene(held, reply_to(&exported));
  check_refusal(exported.outcome, VERDICT_UNAVAILABLE, "closed");
  viewer_follow(&viewer, &rig, 1);
  CHECK_EQUAL(viewer.goodbyes, 1);
  CHECK(!hub_find(rig.hub, "w"));
  room_release(held);
  viewer_close(&viewer);
  rig_close(&rig);
}

TEST(uploads_are_bounded_but_undo_keeps_its_images) {
  rig rig;
  open_world(&rig, POND);
  char first[TARN_IMAGE_NAME_SIZE], second[TARN_IMAGE_NAME_SIZE], unshown[TARN_IMAGE_NAME_SIZE];
  rig_show_noise(&rig, "w", "floor", first);
  rig_show_noise(&rig, "w", "floor", second);
  take_image_name(rig_upload_noise(&rig, "w", TARN_LAYER_FLOOR, ROLE_ADMIN), unshown);
  CHECK(rig_has_image(&rig, unshown));
  for (int i = 0; i < 20; i++) blob_release(rig_upload_noise(&rig, "w", TARN_LAYER_FLOOR, ROLE_ADMIN).body);
  CHECK(rig_has_image(&rig, first) && rig_has_image(&rig, second) && !rig_has_image(&rig, unshown));
  rig_close(&rig);
}

TEST(a_thumbnail_is_drawn_once_for_all_who_ask_together) {
  rig rig;
  open_world(&rig, POND);
  room *room = hub_find(rig.hub, "w");
  reply replies[20];
  for (int i = 0; i < 20; i++) room_thumbnail(room, reply_to(&replies[i]));
  blob *png = rig_wait(&rig, &replies[19]).body;
  CHECK(png && memcmp(png->bytes.data, "\x89PNG", 4) == 0);
  for (int i = 0; i < 20; i++) CHECK(replies[i].outcome.body == png);
  for (int i = 0; i < 20; i++) blob_release(replies[i].outcome.body);
  room_release(room);
  rig_close(&rig);
}
