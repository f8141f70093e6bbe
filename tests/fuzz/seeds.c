/* fuzz-seeds COMMANDS DIRECTORY: writes a first corpus for each target into DIRECTORY/TARGET, from a
 * file with a command on each line. They are made and not stored, so they follow the formats. */
#include <string.h>

#include "saves/format.h"
#include "stream/wire.h"
#include "support.h"

static void write_seed(const char *directory, const char *target, tarn_buffer *contents) {
  static int count;
  char path[4096];
  snprintf(path, sizeof path, "%s/%s/seed-%d", directory, target, count++);
  FILE *file = fopen(path, "wb");
  REQUIRE(file && fwrite(contents->data, 1, contents->size, file) == contents->size);
  REQUIRE(fclose(file) == 0);
  tarn_buffer_free(contents);
}

static void add_message(tarn_buffer *stream, tarn_buffer *message) {
  tarn_wire_put_blob(stream, tarn_buffer_bytes(message));
  tarn_buffer_free(message);
}

static void add_keyframe(tarn_buffer *stream, tarn_world *world, bool deflated) {
  tarn_keyframe keyframe = {};
  tarn_buffer message = {};
  REQUIRE(tarn_keyframe_encode(world, false, &keyframe) == TARN_OK);
  tarn_keyframe sent = keyframe;
  if (!deflated) sent.deflated = sent.body;
  for (size_t offset = 0; offset < sent.deflated.size; add_message(stream, &message))
    offset = tarn_keyframe_message(&sent, offset, 1000, &message);
  tarn_keyframe_free(&keyframe);
}

static void add_snapshot(tarn_buffer *stream, const tarn_world *world, bool deflated) {
  tarn_buffer message = {}, body = {};
  if ((deflated ? tarn_snapshot_encode(world, 4, 3, &body, &message)
                : tarn_snapshot_write(world, 4, 3, &message, &body)) != TARN_OK)
    return;
  if (!deflated) tarn_buffer_append(&message, body.data, body.size);
  add_message(stream, &message);
  tarn_buffer_free(&body);
}

/* Gives the command to the world, and writes the stream that shows it. */
static void write_stream(const char *directory, tarn_authority *authority, tarn_bytes line, bool deflated) {
  tarn_world *world = tarn_authority_world(authority);
  tarn_buffer stream = {}, message = {};
  tarn_wire_put_fixed(&stream, deflated, 1);
  add_keyframe(&stream, world, deflated);
  fuzz_submit_json(authority, line);
  tarn_bytes record;
  REQUIRE(tarn_authority_finish_tick(authority, true, &record) == TARN_OK);
  fuzz_write_tick(tarn_world_tick(world) - 1, record, &message);
  add_message(&stream, &message);
  add_snapshot(&stream, world, deflated);
  write_seed(directory, "frame", &stream);
}

static void write_save(const char *directory, tarn_authority *authority) {
  saved_world saved = {.tick = 5000, .script_tick = tarn_authority_script_tick(authority)};
  tarn_buffer file = {};
  REQUIRE(tarn_world_setup(tarn_authority_world(authority), &saved.setup) == TARN_OK);
  saved_world_write(&saved, &file);
  write_seed(directory, "save", &file);
}

static void write_scene(const char *directory, tarn_authority *authority) {
  tarn_problem problem;
  json_t *scene = tarn_scene_export(tarn_authority_world(authority), "Title", nullptr, &problem);
  char *text = json_dumps(scene, JSON_COMPACT);
  REQUIRE(text);
  write_seed(directory, "scene", &(tarn_buffer){.data = (uint8_t *)text, .size = strlen(text)});
  json_decref(scene);
}

static void write_seeds(const char *directory, tarn_world_kind kind, FILE *commands) {
  tarn_authority *authority = fuzz_world(kind);
  char line[1024];
  for (int number = 0; fgets(line, sizeof line, commands); number++) {
    tarn_buffer text = {};
    tarn_buffer_append(&text, line, strlen(line));
    write_stream(directory, authority, tarn_buffer_bytes(&text), number % 8 == 7);
    write_seed(directory, "command", &text);
    write_save(directory, authority);
    write_scene(directory, authority);
  }
  tarn_authority_destroy(authority);
}

int main(int argc, char **argv) {
  REQUIRE(argc == 3);
  for (tarn_world_kind kind = TARN_WORLD_POND; kind <= TARN_WORLD_BOTTLES; kind++) {
    FILE *commands = fopen(argv[1], "r");
    REQUIRE(commands);
    write_seeds(argv[2], kind, commands);
    fclose(commands);
  }
  return 0;
}
