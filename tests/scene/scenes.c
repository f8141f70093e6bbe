#include <tarn/scene.h>

#include "check.h"
#include "worlds.h"

static tarn_problem problem;

/* The tests write JSON with single quotes. */
static json_t *parse(const char *text) {
  char json[1024] = {};
  for (size_t i = 0; text[i]; i++) json[i] = text[i] == '\'' ? '"' : text[i];
  return tarn_json_parse((tarn_bytes){(const uint8_t *)json, strlen(json)}, &problem);
}

static bool load(const char *text, tarn_scene *scene) {
  json_t *json = parse(text);
  bool loaded = json && tarn_scene_load_json(json, nullptr, &(tarn_scene_options){.most_cells = 1 << 20},
                                             scene, &problem);
  json_decref(json);
  return loaded;
}

static uint64_t meaning_of(const char *text) {
  tarn_scene scene;
  CHECK_THAT(load(text, &scene), "%s", problem.text);
  tarn_authority_destroy(scene.authority);
  return scene.meaning;
}

TEST(respelling_a_scene_keeps_its_meaning_and_changing_it_does_not) {
  uint64_t plain = meaning_of("{'kind':'pond','script':[{'op':'drop','x':1,'y':2},{'tick':5,'op':'reset'}]}");
  CHECK(plain ==
        meaning_of("\xef\xbb\xbf{\r\n'damping':6.0,'title':'\xc3\x89tang d\xe2\x80\x99or','kind':'pond',\r\n"
                   "'script':[{'tick':5e0,'op':'reset'},{'y':2,'x':1.0,'op':'drop','tick':0}]}\r\n"));
  CHECK(plain != meaning_of("{'kind':'pond','script':[{'op':'drop','x':1,'y':2},{'tick':6,'op':'reset'}]}"));
  CHECK(meaning_of("{'kind':'pond'}") != meaning_of("{'kind':'pond','damping':5}"));
}

TEST(a_wrong_scene_is_told_what_and_where) {
  static const char *const cases[][2] = {
      {"", "empty"},
      {"{'kind':'pond',\n'width':9,}", "line 2, column 11"},
      {"{'kind':'pond','width':9,'width':8}", "duplicate"},
      {"[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]", "nested deeper than the limit of 16"},
      {"{'kind':'pond','title':'\xe9'}", "not UTF-8"},
      {"{'kind':'pond','title':'\\u0000'}", "text may not hold the character"},
      {"{}", "\"kind\" is missing; it must be one of pond, bottles"},
      {"{'kind':'pond','dampng':3}", "unknown key \"dampng\"; the keys allowed here are kind,"},
      {"{'kind':'pond','a\\nb':3}", "unknown key \"a?b\""},
      {"{'kind':'pond','width':2}", "\"width\" must be a whole number from 3 to 16384, not 2"},
      {"{'kind':'pond','width':4000}", "4000 x 720 has more cells than the limit"},
      {"{'kind':'pond','damping':6.5}", "from 0 to 12, not 6.5"},
      {"{'kind':'pond','light':'yes'}", "must be true or false, not \"yes\""},
      {"{'kind':'pond','floor':'floor.png'}", "\"floor\": "},
      {"{'kind':'pond','script':[{'op':'undo'},{'op':'drop','x':1,'y':1,'raduis':3}]}",
       "script[1]: drop: unknown key \"raduis\""},
      {"{'kind':'pond','script':[{'op':'drop','x':1}]}", "\"y\" is missing"},
      {"{'kind':'pond','script':[{'op':'undo','tick':-1}]}", "script[0]: \"tick\" must be"},
      {"{'kind':'pond','script':[{'op':'pour'}]}", "\"op\" must be one of drop,"},
      {"{'kind':'pond','script':[{'op':'restore'}]}", "not \"restore\""},
      {"{'kind':'pond','script':[{'op':'wall','shape':'disc','x0':1}]}", "unknown key \"x0\""},
      {"{'kind':'pond','script':[{'op':'wall','shape':'brush','points':[[1,2],[3]]}]}", "points[1]"},
      {"{'kind':'pond','script':[{'op':'slow','x0':1,'y0':1,'x1':2,'y1':2,'speed':2}]}",
       "from 0.25 to 1, not 2"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    tarn_scene scene;
    CHECK_THAT(!load(cases[i][0], &scene), "%s was accepted", cases[i][0]);
    CHECK_CONTAINS(problem.text, cases[i][1]);
  }
}

/* A static build has neither image libraries nor iconv's modules. */
#ifndef TARN_NO_IMAGES
TEST(utf16_with_a_byte_order_mark_is_read) {
  static const uint16_t text[] = u"\ufeff[\"\u00e9\"]";
  json_t *json = tarn_json_parse((tarn_bytes){(const uint8_t *)text, sizeof text - sizeof *text}, &problem);
  CHECK(json && strcmp(json_string_value(json_array_get(json, 0)), "\xc3\xa9") == 0);
  json_decref(json);
}

TEST(a_remote_command_cannot_name_a_file) {
  json_t *json = parse("{'op':'image','layer':'floor','image':'" TEST_DIRECTORY "/cases/picture/floor.png'}");
  tarn_command command;
  CHECK(!tarn_command_from_json(json, &(tarn_command_target){TARN_WORLD_POND, 160, 96, nullptr}, &command,
                                &problem));
  CHECK_CONTAINS(problem.text, "cannot name a file");
  json_decref(json);
}

/* The reset gives tick 0 of a script its turn. */
static void check_same_setup(tarn_authority *a, tarn_authority *b) {
  tarn_bytes setups[2];
  tarn_authority *both[] = {a, b};
  for (int i = 0; i < 2; i++) {
    must_submit(both[i], COMMAND(RESET, c.edits = 0));
    CHECK_OK(tarn_world_setup(tarn_authority_world(both[i]), &setups[i]));
  }
  CHECK_EQUAL(setups[0].size, setups[1].size);
  CHECK(memcmp(setups[0].data, setups[1].data, setups[0].size) == 0);
}

TEST(any_pond_exports_as_a_scene_with_the_same_setup) {
  tarn_scene_options options = {.assets = tarn_assets_create()};
  for (int round = 0; round < 12; round++) {
    tarn_scene edited, again;
    CHECK_THAT(tarn_scene_load_file(TEST_DIRECTORY "/cases/picture/scene.json", &options, &edited, &problem),
               "%s", problem.text);
    for (int i = 0; i < 30; i++) {
      tarn_command command = random_pond_command(160, 96);
      if (command.op != TARN_OP_STEP) tarn_authority_submit(edited.authority, &command);
    }
    json_t *json =
        tarn_scene_export(tarn_authority_world(edited.authority), "Copy", options.assets, &problem);
    CHECK_THAT(json && tarn_scene_load_json(json, nullptr, &(tarn_scene_options){}, &again, &problem), "%s",
               problem.text);
    CHECK(strcmp(again.title, "Copy") == 0);
    check_same_setup(edited.authority, again.authority);
    json_decref(json);
    tarn_authority_destroy(edited.authority);
    tarn_authority_destroy(again.authority);
  }
  tarn_assets_destroy(options.assets);
}

TEST(a_pond_with_one_extent_keeps_its_floors_proportions) {
  json_t *json = parse("{'kind':'pond','floor':'floor.png','width':80}");
  tarn_scene scene;
  CHECK(
      tarn_scene_load_json(json, TEST_DIRECTORY "/cases/picture", &(tarn_scene_options){}, &scene, &problem));
  CHECK_EQUAL(tarn_pond_height(tarn_world_pond(tarn_authority_world(scene.authority))), 48);
  tarn_authority_destroy(scene.authority);
  json_decref(json);
}
#endif
