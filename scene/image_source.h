/* Where the images that a scene or a command names come from. */
#ifndef TARN_SCENE_IMAGE_SOURCE_H
#define TARN_SCENE_IMAGE_SOURCE_H

#include <tarn/scene.h>

#define ART_PREFIX "art:"

typedef struct image_source {
  tarn_assets *assets;
  bool owns_assets;
  bool hashes_only;      /* for a command from the network, which must not wait for a decoder */
  const char *directory; /* nullptr if no file may be named */
  int width, height;
  uint64_t digest; /* of what the last image was made from, whatever encoder made its PNG */
} image_source;

/* Gives an `image` command's data. A source whose size is 0 takes the image's. */
bool image_source_find(image_source *source, const char *name, tarn_layer layer, tarn_bytes *data,
                       tarn_problem *problem);
void image_source_close(image_source *source);

#endif
