/* Scenes and commands as JSON; docs/scenes.md is the reference. Target tarn_scene. */
#ifndef TARN_SCENE_H
#define TARN_SCENE_H

#include <jansson.h>
#include <tarn/authority.h>
#include <tarn/images.h>

TARN_BEGIN_API

enum { TARN_SCENE_MAX_BYTES = 64 << 20, TARN_JSON_MAX_DEPTH = 16 };

/* Parses JSON as people save it. nullptr on failure, with the line and column in the problem. */
json_t *tarn_json_parse(tarn_bytes text, tarn_problem *problem);
/* Appends a whole file of at most `limit` bytes. The problem names the path. */
bool tarn_file_read(const char *path, size_t limit, tarn_buffer *contents, tarn_problem *problem);

/* The world that a command from the network is for. */
typedef struct tarn_command_target {
  tarn_world_kind kind;
  int width, height;
  tarn_assets *assets; /* where an `image` command's hash is looked up; it can name no file */
} tarn_command_target;

/* Reads and checks one command. An "id" is allowed and left to the caller. */
bool tarn_command_from_json(json_t *json, const tarn_command_target *target, tarn_command *command,
                            tarn_problem *problem);

typedef struct tarn_scene_options {
  tarn_compute compute;
  /* Receives the scene's images. With nullptr a barrier still makes its walls, and no image is kept. */
  tarn_assets *assets;
  uint64_t most_cells; /* 0 for no limit but the model's */
} tarn_scene_options;

typedef struct tarn_scene {
  tarn_authority *authority; /* at tick 0, with its script; the caller destroys it */
  char title[256];           /* may be empty */
  uint64_t meaning;          /* a hash of the setup and script, which respelling a file does not change */
} tarn_scene;

bool tarn_scene_load_file(const char *path, const tarn_scene_options *options, tarn_scene *scene,
                          tarn_problem *problem);
/* Images are files under `directory`, "art:NAME", or data: URLs. With a nullptr directory, as for a
 * scene from the network, no file can be named. */
bool tarn_scene_load_json(json_t *json, const char *directory, const tarn_scene_options *options,
                          tarn_scene *scene, tarn_problem *problem);

/* A self-contained scene that gives the world's present setup, with still water. */
json_t *tarn_scene_export(tarn_world *world, const char *title, tarn_assets *assets, tarn_problem *problem);

TARN_END_API

#endif
