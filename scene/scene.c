/* Loading a scene: its world, then its script. */
#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "command_json.h"
#include "json_read.h"
#include "rack_json.h"
#include "world/state.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, KEYS_MAX = 32 };

static const char *const kinds[] = {"pond", "bottles", nullptr};
static const char *const common_keys[] = {"kind", "title", "script", nullptr};
static const char *const pond_keys[] = {"width",  "height",  "damping",    "steps_per_tick", "edges",
                                        "floor",  "barrier", "refraction", "light",          "view",
                                        "paused", "locked",  nullptr};

typedef struct loader {
  json_t *json;
  const tarn_scene_options *options;
  tarn_scene *scene;
  tarn_problem *problem;
  image_source images;
  tarn_buffer scratch;
} loader;

static bool succeeded(tarn_status status, tarn_problem *problem) {
  return !status || tarn_fail(problem, "%s", tarn_status_message(status));
}

static bool check_scene_keys(const loader *load, const char *const *own_keys) {
  const char *keys[KEYS_MAX] = {};
  int count = 0;
  for (const char *const *key = common_keys; *key; key++) keys[count++] = *key;
  for (const char *const *key = own_keys; *key; key++) keys[count++] = *key;
  return check_keys(load->json, keys, load->problem);
}

static bool read_title(const loader *load) {
  const json_t *title = json_object_get(load->json, "title");
  static_assert(sizeof load->scene->title == 256, "the message below states the limit");
  if (!title) return true;
  if (!json_is_string(title) || json_string_length(title) >= sizeof load->scene->title)
    return fail_value(title, "title", "text of at most 255 bytes", load->problem);
  memcpy(load->scene->title, json_string_value(title), json_string_length(title));
  return true;
}

/* Saves belong to a scene's meaning, so an image counts by its source and not by its PNG. */
static void add_to_meaning(loader *load, uint64_t tick, tarn_command *command) {
  tarn_bytes data = command->data;
  if (data.size)
    command->data = (tarn_bytes){(const uint8_t *)&load->images.digest, sizeof load->images.digest};
  tarn_buffer_clear(&load->scratch);
  tarn_wire_put_varint(&load->scratch, tick);
  tarn_command_encode(command, &load->scratch);
  load->scene->meaning = XXH3_64bits_withSeed(load->scratch.data, load->scratch.size, load->scene->meaning);
  command->data = data;
}

static bool start(loader *load, tarn_world *world) {
  return succeeded(tarn_authority_create(world, &load->scene->authority), load->problem);
}

static bool take_setup_as_meaning(loader *load) {
  tarn_world *world = tarn_authority_world(load->scene->authority);
  tarn_bytes setup;
  if (!succeeded(tarn_world_setup(world, &setup), load->problem)) return false;
  load->scene->meaning = world->setup_hash;
  return true;
}

static bool load_rack(loader *load) {
  tarn_rack rack;
  tarn_world *world = nullptr;
  return check_scene_keys(load, rack_scene_keys) && rack_from_json(load->json, &rack, load->problem) &&
         succeeded(tarn_world_create_rack(&rack, &world), load->problem) && start(load, world) &&
         take_setup_as_meaning(load);
}

static bool read_extent(const loader *load, const char *key, int64_t *extent) {
  const json_t *value = json_object_get(load->json, key);
  return !value || read_integer(value, key, TARN_POND_MIN_SIZE, TARN_POND_MAX_SIZE, extent, load->problem);
}

static bool read_layer(loader *load, const char *key, tarn_layer layer, tarn_command *command) {
  const json_t *value = json_object_get(load->json, key);
  *command = tarn_command_make(TARN_OP_IMAGE);
  command->layer = (int32_t)layer;
  return !value || command_read_image(value, key, &load->images, command, load->problem);
}

static int64_t in_proportion(int extent, int64_t wanted, int natural) {
  return llround(fmax(TARN_POND_MIN_SIZE, (double)extent * (double)wanted / natural));
}

/* What the scene leaves out of the size comes from its floor, keeping the floor's proportions. */
static bool read_size(loader *load, tarn_command *floor) {
  int64_t width = 0, height = 0;
  if (!read_extent(load, "width", &width) || !read_extent(load, "height", &height)) return false;
  const char *name = json_string_value(json_object_get(load->json, "floor"));
  if (!(width && height) && name && strncmp(name, ART_PREFIX, strlen(ART_PREFIX)) != 0) {
    if (!read_layer(load, "floor", TARN_LAYER_FLOOR, floor)) return false;
    int across = load->images.width, down = load->images.height;
    if (width || height) floor->data = (tarn_bytes){};
    if (!width) width = height ? in_proportion(across, height, down) : across;
    if (!height) height = in_proportion(down, width, across);
  }
  load->images.width = width ? (int)width : DEFAULT_WIDTH;
  load->images.height = height ? (int)height : DEFAULT_HEIGHT;
  uint64_t cells = (uint64_t)load->images.width * (uint64_t)load->images.height,
           most = load->options->most_cells;
  return !most || cells <= most ||
         tarn_fail(load->problem, "a pond of %d x %d has more cells than the limit of %llu",
                   load->images.width, load->images.height, (unsigned long long)most);
}

static bool apply(const loader *load, const tarn_command *command) {
  return succeeded(tarn_world_apply(tarn_authority_world(load->scene->authority), command), load->problem);
}

static bool apply_keys_of(loader *load, tarn_op op) {
  tarn_command command = tarn_command_make(op);
  return command_read_fields(load->json, &load->images, &command, load->problem) && apply(load, &command);
}

static bool apply_layer(loader *load, const char *key, tarn_layer layer, tarn_command *command) {
  if (!command->data.size && !read_layer(load, key, layer, command)) return false;
  add_to_meaning(load, 0, command);
  return apply(load, command);
}

static bool load_pond(loader *load) {
  tarn_command floor = {}, barrier = {};
  tarn_world *world = nullptr;
  return check_scene_keys(load, pond_keys) && read_size(load, &floor) &&
         succeeded(
             tarn_world_create_pond(load->images.width, load->images.height, &load->options->compute, &world),
             load->problem) &&
         start(load, world) && apply_keys_of(load, TARN_OP_SET) && apply_keys_of(load, TARN_OP_LOCK) &&
         take_setup_as_meaning(load) && apply_layer(load, "floor", TARN_LAYER_FLOOR, &floor) &&
         apply_layer(load, "barrier", TARN_LAYER_BARRIER, &barrier);
}

typedef struct cue {
  int64_t tick;
  size_t index;
} cue;

static int compare_cues(const void *left, const void *right) {
  const cue *a = left, *b = right;
  if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

static bool read_cue(const loader *load, const json_t *script, size_t index, cue *read) {
  const json_t *tick = json_object_get(json_array_get(script, index), "tick");
  *read = (cue){.index = index};
  return !tick || read_integer(tick, "tick", 0, (int64_t)WORLD_COUNT_MAX - 1, &read->tick, load->problem) ||
         tarn_fail_within(load->problem, "script[%zu]", index);
}

static bool schedule(loader *load, const json_t *script, cue when) {
  tarn_authority *authority = load->scene->authority;
  tarn_world_kind kind = tarn_world_kind_of(tarn_authority_world(authority));
  tarn_command command;
  if (!command_read(json_array_get(script, when.index), kind, true, &load->images, &command, load->problem))
    return tarn_fail_within(load->problem, "script[%zu]", when.index);
  add_to_meaning(load, (uint64_t)when.tick, &command);
  return succeeded(tarn_authority_schedule(authority, (uint64_t)when.tick, &command), load->problem);
}

/* A script may list its ticks in any order. Commands of one tick keep theirs. */
static bool load_script(loader *load) {
  const json_t *script = json_object_get(load->json, "script");
  if (script && !json_is_array(script))
    return fail_value(script, "script", "a list of commands", load->problem);
  size_t count = json_array_size(script);
  cue *cues = malloc((count + 1) * sizeof *cues);
  if (!cues) return succeeded(TARN_ERROR_MEMORY, load->problem);
  bool loaded = true;
  for (size_t i = 0; loaded && i < count; i++) loaded = read_cue(load, script, i, &cues[i]);
  if (loaded) qsort(cues, count, sizeof *cues, compare_cues);
  for (size_t i = 0; loaded && i < count; i++) loaded = schedule(load, script, cues[i]);
  free(cues);
  return loaded;
}

bool tarn_scene_load_json(json_t *json, const char *directory, const tarn_scene_options *options,
                          tarn_scene *scene, tarn_problem *problem) {
  *scene = (tarn_scene){};
  if (!json_is_object(json))
    return fail_value(json, "scene", "an object such as {\"kind\": \"pond\"}", problem);
  loader load = {json, options, scene, problem, {.assets = options->assets, .directory = directory}, {}};
  int32_t kind = 0;
  bool loaded = read_choice(json_object_get(json, "kind"), "kind", kinds, &kind, problem) &&
                read_title(&load) && (kind == TARN_WORLD_POND ? load_pond(&load) : load_rack(&load)) &&
                load_script(&load);
  image_source_close(&load.images);
  tarn_buffer_free(&load.scratch);
  if (!loaded) {
    tarn_authority_destroy(scene->authority);
    scene->authority = nullptr;
  }
  return loaded;
}

bool tarn_scene_load_file(const char *path, const tarn_scene_options *options, tarn_scene *scene,
                          tarn_problem *problem) {
  *scene = (tarn_scene){};
  tarn_buffer text = {};
  bool read = tarn_file_read(path, TARN_SCENE_MAX_BYTES, &text, problem);
  json_t *json = read ? tarn_json_parse(tarn_buffer_bytes(&text), problem) : nullptr;
  tarn_buffer_free(&text);
  if (!read) return false;
  char *path_copy = strdup(path);
  bool loaded = json && (path_copy ? tarn_scene_load_json(json, dirname(path_copy), options, scene, problem)
                                   : succeeded(TARN_ERROR_MEMORY, problem));
  free(path_copy);
  json_decref(json);
  return loaded || tarn_fail_within(problem, "%s", path);
}
