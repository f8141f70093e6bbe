#include "world_files.h"

#include <string.h>

#include "worlds/log.h"

#define WORLD_FILE "world.save"
enum { LAYERS = 2, IMAGE_FILE_SIZE = TARN_IMAGE_NAME_SIZE + sizeof ".png" };

typedef struct image_names {
  char name[TARN_IMAGE_NAME_SIZE]; /* empty for no image */
  char file[IMAGE_FILE_SIZE];
} image_names;

static image_names names_of(const tarn_image_hash *hash) {
  image_names names;
  tarn_image_name(hash, names.name);
  snprintf(names.file, sizeof names.file, "%s.png", names.name);
  return names;
}

static bool read_image(world_files *files, tarn_layer layer, const image_names *names,
                       tarn_problem *problem) {
  tarn_buffer png = {};
  char name[TARN_IMAGE_NAME_SIZE];
  bool read = save_read(files->save, names->file, &png, problem) &&
              gallery_add(files->gallery, tarn_buffer_bytes(&png), layer, files->facts->width,
                          files->facts->height, name, problem) &&
              (strcmp(name, names->name) == 0 || tarn_fail(problem, "its contents have changed"));
  tarn_buffer_free(&png);
  return read;
}

/* The walls are in the setup, so a lost image costs only the picture. */
static void resume_image(world_files *files, tarn_layer layer) {
  image_names names = names_of(&files->images[layer]);
  bool in_scene = tarn_assets_find(gallery_enter(files->gallery), names.name);
  gallery_leave(files->gallery);
  tarn_problem problem;
  if (!names.name[0] || in_scene || read_image(files, layer, &names, &problem)) return;
  log_line("%s: the saved image %s/%s is damaged: %s", files->facts->name, save_directory(files->save),
           names.file, problem.text);
  char kept[SAVE_PATH_SIZE]; /* so that uploading it again mends the save */
  save_set_aside(files->save, names.file, "damaged", kept, &problem);
}

static bool set_aside(world_files *files, const char *why, const char *reason, tarn_problem *problem) {
  char kept[SAVE_PATH_SIZE];
  if (!save_set_aside(files->save, WORLD_FILE, why, kept, problem)) return false;
  log_line("%s: starting from its scene, because its save is %s (%s); the save is kept as %s",
           files->facts->name, why, reason, kept);
  return true;
}

static bool resume_from(world_files *files, tarn_bytes file, tarn_authority *authority, uint64_t meaning,
                        bool *resumed, tarn_problem *problem) {
  saved_world saved;
  tarn_status status = saved_world_parse(file, &saved);
  /* A made world's scene is in its save, so nobody has changed it. */
  if (status == TARN_OK && saved.meaning != meaning && !save_is_made(files->save))
    return set_aside(files, "outdated", "the scene has changed", problem);
  if (status == TARN_OK)
    status = tarn_authority_resume(authority, saved.setup, saved.tick, saved.script_tick);
  if (status == TARN_ERROR_MEMORY) return tarn_fail(problem, "%s", tarn_status_message(status));
  if (status != TARN_OK)
    return set_aside(files, status == TARN_ERROR_VERSION ? "newer" : "damaged", tarn_status_message(status),
                     problem);

  const tarn_settings *settings = tarn_world_settings(tarn_authority_world(authority));
  if (settings) memcpy(files->images, settings->images, sizeof files->images);
  resume_image(files, TARN_LAYER_FLOOR);
  resume_image(files, TARN_LAYER_BARRIER);
  log_line("%s: going on from tick %llu, as saved in %s", files->facts->name, (unsigned long long)saved.tick,
           save_directory(files->save));
  *resumed = true;
  return true;
}

bool world_files_resume(world_files *files, tarn_authority *authority, uint64_t meaning, bool *resumed,
                        tarn_problem *problem) {
  if (!save_has(files->save, WORLD_FILE)) return true;
  tarn_buffer file = {};
  bool settled = save_read(files->save, WORLD_FILE, &file, problem) &&
                 resume_from(files, tarn_buffer_bytes(&file), authority, meaning, resumed, problem);
  tarn_buffer_free(&file);
  return settled;
}

static bool write_image(world_files *files, const tarn_image_hash *hash, tarn_problem *problem) {
  image_names names = names_of(hash);
  if (!names.name[0] || save_has(files->save, names.file)) return true;
  blob *png = gallery_png(files->gallery, names.name);
  bool written = !png || save_write(files->save, names.file, png->bytes, problem);
  blob_release(png);
  return written;
}

bool world_files_write(world_files *files, tarn_bytes saved_world, const tarn_image_hash images[2],
                       tarn_problem *problem) {
  /* Images first, so that a save never names one that is not there. */
  if (!write_image(files, &images[TARN_LAYER_FLOOR], problem) ||
      !write_image(files, &images[TARN_LAYER_BARRIER], problem) ||
      !save_write(files->save, WORLD_FILE, saved_world, problem))
    return false;
  for (int layer = 0; layer < LAYERS; layer++) {
    image_names old = names_of(&files->images[layer]);
    if (old.name[0] && memcmp(&files->images[layer], &images[layer], sizeof *images) != 0)
      save_remove(files->save, old.file);
    files->images[layer] = images[layer];
  }
  return true;
}
