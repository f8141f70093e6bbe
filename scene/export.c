/* Writing a world's setup as a scene that needs no other file. */
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

#include "command_json.h"
#include "rack_json.h"
#include "world/command_table.h"
#include "world/runs.h"
#include "world/state.h"

typedef struct exporter {
  const tarn_world *world;
  tarn_assets *assets;
  json_t *scene, *script;
  tarn_world *bare; /* has only the barrier's walls */
  bool failed, lost_image;
} exporter;

static void set_key(exporter *out, const char *key, json_t *value) {
  out->failed |= json_object_set_new(out->scene, key, value) != 0;
}

static void add_to_script(exporter *out, const tarn_command *command) {
  json_t *json = json_pack("{ss}", "op", tarn_op_specs[command->op].name);
  out->failed |= !command_write_fields(command, json);
  out->failed |= json_array_append_new(out->script, json) != 0;
}

static json_t *data_url(const tarn_buffer *png) {
  static const char prefix[] = "data:image/png;base64,";
  char *url = malloc(sizeof prefix + (png->size + 2) / 3 * 4);
  if (!url) return nullptr;
  EVP_EncodeBlock((unsigned char *)stpcpy(url, prefix), png->data, (int)png->size);
  json_t *json = json_string_nocheck(url);
  free(url);
  return json;
}

static void add_image(exporter *out, const tarn_command *command) {
  if (!command->data.size) return;
  char name[TARN_IMAGE_NAME_SIZE];
  tarn_image_name(&out->world->settings.images[command->layer], name);
  const tarn_asset *asset = out->assets ? tarn_assets_find(out->assets, name) : nullptr;
  out->lost_image |= !asset;
  if (asset) set_key(out, command->layer == TARN_LAYER_FLOOR ? "floor" : "barrier", data_url(&asset->png));
  out->failed |= tarn_world_apply(out->bare, command) != TARN_OK;
}

static void add_part(void *context, const tarn_command *command) {
  exporter *out = context;
  if (command->op == TARN_OP_SET)
    out->failed |= !command_write_fields(command, out->scene);
  else if (command->op == TARN_OP_IMAGE)
    add_image(out, command);
  else
    add_to_script(out, command);
}

/* A run's value is 0 where there is nothing to say. */
enum { PAINTED = 1, ERASED = 2 };

static int wall_edit_runs(const void *context, int x, int y, int *value) {
  const exporter *out = context;
  int is_wall = 0, was_wall = 0;
  int end = tarn_wall_runs(out->world->pond, x, y, &is_wall),
      bare_end = tarn_wall_runs(out->bare->pond, x, y, &was_wall);
  *value = is_wall == was_wall ? 0 : is_wall ? PAINTED : ERASED;
  return end < bare_end ? end : bare_end;
}

static int slow_runs(const void *context, int x, int y, int *value) {
  int end = tarn_speed_runs(((const exporter *)context)->world->pond, x, y, value);
  if (*value == TARN_SPEED_FULL) *value = 0;
  return end;
}

/* A run that has been the same on every row from `top` to `bottom`. */
typedef struct block {
  int end, value, top, bottom;
} block;

static void add_block(exporter *out, tarn_op op, int x, const block *cells) {
  if (!cells->value) return;
  tarn_command command = tarn_command_make(op);
  command.x0 = x;
  command.y0 = cells->top;
  command.x1 = cells->end - 1;
  command.y1 = cells->bottom;
  command.erase = cells->value == ERASED;
  command.speed = cells->value;
  add_to_script(out, &command);
}

static void add_rectangles(exporter *out, tarn_op op, run_source *next) {
  int width = tarn_pond_width(out->world->pond);
  block *blocks = calloc((size_t)width, sizeof *blocks); /* by their first column */
  out->failed |= !blocks;
  for (int y = 0; blocks && y < tarn_pond_height(out->world->pond); y++) {
    for (int x = 0, end = 0, value = 0; x < width; x = end) {
      end = next(out, x, y, &value);
      if (blocks[x].end != end || blocks[x].value != value || blocks[x].bottom != y - 1) {
        add_block(out, op, x, &blocks[x]);
        blocks[x] = (block){end, value, y, y};
      }
      blocks[x].bottom = y;
    }
  }
  for (int x = 0; blocks && x < width; x++) add_block(out, op, x, &blocks[x]);
  free(blocks);
}

static void add_pond(exporter *out) {
  const tarn_world *world = out->world;
  int width = tarn_pond_width(world->pond), height = tarn_pond_height(world->pond);
  set_key(out, "width", json_integer(width));
  set_key(out, "height", json_integer(height));
  if (world->settings.paused) set_key(out, "paused", json_true());
  if (!world->settings.locked) set_key(out, "locked", json_false());
  out->script = json_array();
  if (tarn_world_create_pond(width, height, nullptr, &out->bare) == TARN_OK) {
    tarn_pond_world_describe(world, add_part, out);
    add_rectangles(out, TARN_OP_WALL, wall_edit_runs);
    add_rectangles(out, TARN_OP_SLOW, slow_runs);
  }
  out->failed |= !out->bare;
  set_key(out, "script", out->script);
  tarn_world_destroy(out->bare);
}

json_t *tarn_scene_export(tarn_world *world, const char *title, tarn_assets *assets, tarn_problem *problem) {
  exporter out = {.world = world, .assets = assets, .scene = json_object()};
  set_key(&out, "kind", json_string(world->pond ? "pond" : "bottles"));
  if (title && *title) set_key(&out, "title", json_string(title));
  if (world->pond) add_pond(&out);
  if (world->rack) out.failed |= !rack_to_json(world->rack, out.scene);
  if (!out.failed && !out.lost_image) return out.scene;
  tarn_fail(problem, "%s", out.lost_image ? "one of the world's images is not at hand" : "out of memory");
  json_decref(out.scene);
  return nullptr;
}
