/* Saves. A crash is a copy of the state directory, taken while its hub still runs. */
#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <tarn/scene.h>
#include <unistd.h>

#include "rig.h"
#include "saves/format.h"

static const char SCENE[] = "{'kind':'pond','width':40,'height':30,'script':["
                            "{'tick':10,'op':'set','damping':2},{'tick':100,'op':'set','refraction':9}]}";
static const char DROP[] = "{'op':'drop','x':9,'y':9}";
static const char EDIT[] = "{'op':'set','damping':11}", EDITED[] = "\"damping\": 11";

typedef struct home {
  char state[PATH_SIZE], scene[PATH_SIZE];
} home;

static home make_home(void) {
  home home;
  char directory[PATH_SIZE];
  make_scratch(home.state);
  make_scratch(directory);
  write_json(join_path(home.scene, directory, "koi.json"), SCENE);
  return home;
}

static home crash(const home *running) {
  home after = *running;
  make_scratch(after.state);
  copy_directory(running->state, after.state);
  return after;
}

static bool shows(rig *rig, const char *name, const char *words) {
  char *scene = rig_export(rig, name);
  bool found = strstr(scene, words);
  free(scene);
  return found;
}

/* How many files in the saves match, and the first one's path. */
static size_t find_files(const home *home, const char *name, char path[PATH_SIZE]) {
  char saves[PATH_SIZE];
  glob_t found = {};
  glob(join_path(path, join_path(saves, home->state, "worlds/*"), name), 0, nullptr, &found);
  size_t count = found.gl_pathc;
  if (count) snprintf(path, PATH_SIZE, "%s", found.gl_pathv[0]);
  globfree(&found);
  return count;
}

static home home_with_edit(void) {
  home home = make_home();
  rig rig;
  rig_open(&rig, home.state, home.scene);
  rig_pass(&rig, 20);
  CHECK_EQUAL(rig_send(&rig, "koi", ROLE_ADMIN, EDIT).verdict, VERDICT_OK);
  rig_close(&rig);
  return home;
}

static bool starts_edited(const home *home, const char *scene) {
  rig rig;
  rig_open(&rig, home->state, scene);
  bool edited = shows(&rig, "koi", EDITED);
  rig_close(&rig);
  return edited;
}

TEST(a_crash_keeps_edits_and_images_and_the_script_goes_on_where_it_was) {
  home home = make_home();
  rig rig, restarted;
  rig_open(&rig, home.state, home.scene);
  rig_pass(&rig, 20);
  char old[TARN_IMAGE_NAME_SIZE], floor[TARN_IMAGE_NAME_SIZE], barrier[TARN_IMAGE_NAME_SIZE], path[PATH_SIZE];
  rig_show_noise(&rig, "koi", "floor", old);
  rig_show_noise(&rig, "koi", "floor", floor);
  rig_show_noise(&rig, "koi", "barrier", barrier);
  CHECK_EQUAL(rig_send(&rig, "koi", ROLE_ADMIN, EDIT).verdict, VERDICT_OK);
  CHECK_EQUAL(find_files(&home, "*.png", path), 2);

  struct home after = crash(&home);
  rig_open(&restarted, after.state, after.scene);
  char *before = rig_export(&rig, "koi"), *resumed = rig_export(&restarted, "koi");
  CHECK(strcmp(before, resumed) == 0);
  CHECK(rig_has_image(&restarted, floor) && rig_has_image(&restarted, barrier));
  CHECK(!shows(&restarted, "koi", "\"refraction\": 9"));
  rig_pass(&restarted, 100);
  CHECK(shows(&restarted, "koi", "\"refraction\": 9") && shows(&restarted, "koi", EDITED));
  free(before);
  free(resumed);
  rig_close(&restarted);
  rig_close(&rig);
}

TEST(ticks_go_on_past_every_acknowledged_wave_with_few_writes) {
  home home = make_home();
  rig rig;
  rig_open(&rig, home.state, home.scene);
  for (int round = 0; round < 6; round++) {
    uint64_t last = 0;
    rig_pass(&rig, round % 2 ? 5000 : 1000);
    for (int i = 0; i < 20; i++) last = rig_send(&rig, "koi", ROLE_PLAY, DROP).tick;
    struct home after = crash(&home);
    struct rig restarted;
    rig_open(&restarted, after.state, after.scene);
    CHECK(rig_send(&restarted, "koi", ROLE_PLAY, DROP).tick > last);
    rig_close(&restarted);
  }
  CHECK(rig_status(&rig, "koi").saves <= 6);
  rig_close(&rig);
}

TEST(edits_of_one_tick_share_a_write_and_an_orderly_stop_skips_no_tick) {
  home home = make_home();
  rig rig;
  rig_open(&rig, home.state, home.scene);
  reply replies[50];
  for (int i = 0; i < 50; i++) rig_post(&rig, "koi", ROLE_ADMIN, EDIT, &replies[i]);
  CHECK_EQUAL(rig_wait(&rig, &replies[49]).verdict, VERDICT_OK);
  CHECK_EQUAL(rig_status(&rig, "koi").saves, 1);
  rig_pass(&rig, 777);
  uint64_t tick = rig_status(&rig, "koi").tick;
  rig_close(&rig);
  rig_open(&rig, home.state, home.scene);
  CHECK_EQUAL(rig_status(&rig, "koi").tick, tick + 1);
  rig_close(&rig);
}

TEST(a_world_that_nobody_touches_is_not_saved) {
  home home = make_home();
  rig rig;
  rig_open(&rig, home.state, home.scene);
  rig_pass(&rig, 200);
  rig_close(&rig);
  char path[PATH_SIZE];
  CHECK_EQUAL(find_files(&home, "*", path), 0);
}

TEST(a_save_belongs_to_the_real_path_of_its_scene) {
  home home = home_with_edit(), other = make_home();
  CHECK(!starts_edited(&home, other.scene));
  CHECK(unlink(other.scene) == 0 && symlink(home.scene, other.scene) == 0);
  CHECK(starts_edited(&home, other.scene));
}

TEST(two_servers_never_share_a_save) {
  home home = home_with_edit();
  rig first, second;
  rig_open(&first, home.state, home.scene);
  CHECK_EQUAL(rig_make(&first, "made", SCENE).verdict, VERDICT_OK);
  rig_open(&second, home.state, home.scene);
  CHECK(!hub_find(second.hub, "made") && !shows(&second, "koi", EDITED));
  CHECK_EQUAL(rig_send(&second, "koi", ROLE_ADMIN, "{'op':'set','damping':12}").verdict, VERDICT_OK);
  rig_close(&second);
  rig_open(&second, home.state, home.scene);
  CHECK(shows(&second, "koi", "\"damping\": 12"));
  rig_close(&first);
  rig_close(&second);
  CHECK(starts_edited(&home, home.scene));
}

TEST(a_changed_scene_wins_but_a_respelt_one_keeps_its_save) {
  home home = home_with_edit();
  write_json(home.scene, "\xef\xbb\xbf{'height':30.0, 'width':40, 'kind':'pond', 'title':'New',\r\n'script':["
                         "{'op':'set','refraction':9,'tick':100},{'tick':10,'op':'set','damping':2}]}");
  CHECK(starts_edited(&home, home.scene));
  write_json(home.scene, "{'kind':'pond','width':40,'height':30}");
  CHECK(!starts_edited(&home, home.scene));
  char path[PATH_SIZE];
  CHECK_EQUAL(find_files(&home, "world.save.outdated-*", path), 1);
}

TEST(a_damaged_or_newer_save_is_kept) {
  home home = home_with_edit();
  char path[PATH_SIZE], kept[PATH_SIZE];
  CHECK_EQUAL(find_files(&home, "world.save", path), 1);
  tarn_buffer file = {};
  tarn_problem problem;
  CHECK(tarn_file_read(path, 1 << 20, &file, &problem));
  saved_world saved;
  for (size_t at = 0; at < file.size; at++) {
    CHECK(saved_world_parse((tarn_bytes){file.data, at}, &saved) != TARN_OK);
    file.data[at] ^= 4;
    CHECK(saved_world_parse(tarn_buffer_bytes(&file), &saved) != TARN_OK);
    file.data[at] ^= 4;
  }
  for (size_t count = 1; count <= 2; count++) {
    write_file(path, (tarn_bytes){file.data, file.size - count});
    CHECK(!starts_edited(&home, home.scene));
    CHECK_EQUAL(find_files(&home, "world.save.damaged-*", kept), count);
  }
  file.data[8] = SAVE_VERSION + 1;
  write_file(path, tarn_buffer_bytes(&file));
  CHECK(!starts_edited(&home, home.scene));
  CHECK_EQUAL(find_files(&home, "world.save.newer-*", kept), 1);
  tarn_buffer_free(&file);
}

TEST(made_worlds_come_back_until_they_are_deleted) {
  home home = make_home();
  rig rig, restarted;
  rig_open(&rig, home.state, nullptr);
  CHECK_EQUAL(
      rig_make(&rig, "r\xc3\xa4k", "{'kind':'bottles','capacity':2,'bottles':[['red'],['red']]}").verdict,
      VERDICT_OK);
  CHECK_EQUAL(rig_make(&rig, "plain", SCENE).verdict, VERDICT_OK);
  CHECK_EQUAL(rig_make(&rig, "gone", SCENE).verdict, VERDICT_OK);
  CHECK_EQUAL(rig_send(&rig, "r\xc3\xa4k", ROLE_PLAY, "{'op':'pour','from':0,'to':1}").verdict, VERDICT_OK);
  reply deleted;
  hub_delete_world(rig.hub, "gone", reply_to(&deleted));
  CHECK_EQUAL(rig_wait(&rig, &deleted).verdict, VERDICT_OK);

  struct home after = crash(&home);
  rig_open(&restarted, after.state, nullptr);
  CHECK(!hub_find(restarted.hub, "gone") && shows(&restarted, "plain", "\"width\": 40"));
  CHECK_CONTAINS(rig_send(&restarted, "r\xc3\xa4k", ROLE_PLAY, "{'op':'hint'}").problem.text, "solved");
  CHECK_EQUAL(rig_send(&restarted, "r\xc3\xa4k", ROLE_PLAY, "{'op':'undo'}").verdict, VERDICT_OK);
  rig_close(&restarted);
  rig_close(&rig);
}

TEST(a_disk_that_refuses_stops_edits_but_not_waves_and_spoils_nothing) {
  home home = home_with_edit();
  rig rig;
  rig_open(&rig, home.state, home.scene);
  struct rlimit before;
  CHECK(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, before.rlim_max}) == 0);
  outcome unsaved = rig_send(&rig, "koi", ROLE_ADMIN, "{'op':'set','damping':1}");
  outcome refused = rig_send(&rig, "koi", ROLE_ADMIN, "{'op':'set','damping':3}");
  outcome wave = rig_send(&rig, "koi", ROLE_PLAY, DROP), unmade = rig_make(&rig, "new", SCENE);
  CHECK(setrlimit(RLIMIT_FSIZE, &before) == 0);
  CHECK_CONTAINS(unsaved.problem.text, "not saved yet");
  CHECK_CONTAINS(refused.problem.text, "was not made");
  CHECK(!strstr(refused.problem.text, home.state));
  CHECK(wave.verdict == VERDICT_OK && unmade.verdict == VERDICT_UNAVAILABLE);
  CHECK(rig_status(&rig, "koi").save_failing && shows(&rig, "koi", "\"damping\": 1,"));
  struct home after = crash(&home);
  CHECK(starts_edited(&after, after.scene));

  rig_pass(&rig, 30);
  CHECK(!rig_status(&rig, "koi").save_failing);
  CHECK_EQUAL(rig_send(&rig, "koi", ROLE_ADMIN, EDIT).verdict, VERDICT_OK);
  rig_close(&rig);
}

TEST(saves_of_version_1_still_open) {
  const char *samples = TEST_DIRECTORY "/server/samples";
  home home = make_home();
  char from[PATH_SIZE], to[PATH_SIZE];
  join_path(home.scene, samples, "koi.json");
  rig rig;
  rig_open(&rig, home.state, home.scene);
  CHECK_EQUAL(rig_send(&rig, "koi", ROLE_PLAY, DROP).verdict, VERDICT_OK); /* which makes its directory */
  rig_close(&rig);
  CHECK_EQUAL(find_files(&home, ".", to), 1);
  copy_directory(join_path(from, samples, "version-1/scene"), to);
  copy_directory(join_path(from, samples, "version-1/made"), join_path(to, home.state, "worlds/made.rack.0"));

  rig_open(&rig, home.state, home.scene);
  const char *const kept[] = {EDITED, "absorbing",      "oscillator", "probe",
                              "rain", "\"speed\": 0.5", "data:image"};
  for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
    CHECK_THAT(shows(&rig, "koi", kept[i]), "%s", kept[i]);
  rig_pass(&rig, 600);
  CHECK(shows(&rig, "koi", "\"refraction\": 9") && shows(&rig, "koi", EDITED));
  CHECK_CONTAINS(rig_send(&rig, "rack", ROLE_PLAY, "{'op':'hint'}").problem.text, "solved");
  rig_close(&rig);
}
