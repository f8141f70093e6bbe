#include "image_source.h"

#include <limits.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { IMAGE_FILE_MAX_BYTES = 256 << 20 };

static const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : nullptr;
}

static bool read_data_url(const char *url, tarn_buffer *file, tarn_problem *problem) {
  const char *comma = strstr(url, ";base64,");
  if (!comma) return tarn_fail(problem, "a data: URL must be base64");
  const char *text = comma + strlen(";base64,");
  size_t length = strlen(text);
  uint8_t *room = length < INT_MAX ? tarn_buffer_extend(file, length) : nullptr;
  if (!room) return tarn_fail(problem, "out of memory");
  int size = EVP_DecodeBlock(room, (const unsigned char *)text, (int)length);
  if (size < 3) return tarn_fail(problem, "the data: URL is not valid base64");
  file->size = (size_t)size - (text[length - 1] == '=') - (text[length - 2] == '=');
  return true;
}

static bool read_beside_scene(const char *directory, const char *name, tarn_buffer *file,
                              tarn_problem *problem) {
  if (!directory)
    return tarn_fail(problem, "a scene from the network cannot name a file; use \"art:NAME\" or a data: URL");
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s", directory, name) >= PATH_MAX)
    return tarn_fail(problem, "the path is too long");
  return tarn_file_read(name[0] == '/' ? name : path, IMAGE_FILE_MAX_BYTES, file, problem);
}

static const tarn_asset *load_file(image_source *source, const char *name, tarn_layer layer,
                                   tarn_problem *problem) {
  tarn_buffer file = {};
  const tarn_asset *asset = nullptr;
  bool is_url = after(name, "data:");
  if (is_url ? read_data_url(name, &file, problem)
             : read_beside_scene(source->directory, name, &file, problem)) {
    source->digest = XXH3_64bits(file.data, file.size);
    asset = tarn_assets_add_file(source->assets, tarn_buffer_bytes(&file), layer, source->width,
                                 source->height, problem);
    if (!asset && !is_url) tarn_fail_within(problem, "%s", name);
  }
  tarn_buffer_free(&file);
  return asset;
}

static const tarn_asset *load(image_source *source, const char *name, tarn_layer layer,
                              tarn_problem *problem) {
  if (!source->assets) {
    source->assets = tarn_assets_create();
    source->owns_assets = true;
  }
  if (!source->assets) {
    tarn_fail(problem, "out of memory");
    return nullptr;
  }
  const char *art = after(name, ART_PREFIX);
  if (!art) return load_file(source, name, layer, problem);
  source->digest = XXH3_64bits(name, strlen(name));
  return tarn_assets_add_art(source->assets, art, layer, source->width, source->height, problem);
}

static const tarn_asset *look_up(const image_source *source, const char *name, tarn_layer layer,
                                 tarn_problem *problem) {
  const tarn_asset *asset = source->assets ? tarn_assets_find(source->assets, name) : nullptr;
  if (!asset)
    tarn_fail(problem, "no uploaded image has the hash \"%.64s\"; a remote command cannot name a file", name);
  else if (asset->layer != layer || asset->width != source->width || asset->height != source->height)
    tarn_fail(problem, "the image was uploaded for another layer or another size of pond");
  else
    return asset;
  return nullptr;
}

bool image_source_find(image_source *source, const char *name, tarn_layer layer, tarn_bytes *data,
                       tarn_problem *problem) {
  const tarn_asset *asset =
      source->hashes_only ? look_up(source, name, layer, problem) : load(source, name, layer, problem);
  if (!asset) return false;
  source->width = asset->width;
  source->height = asset->height;
  *data = tarn_buffer_bytes(&asset->command_data);
  return true;
}

void image_source_close(image_source *source) {
  if (source->owns_assets && source->assets) tarn_assets_destroy(source->assets);
}
