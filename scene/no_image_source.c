/* Takes image_source.c's place in a benchmark built without the image libraries. */
#include "image_source.h"

bool image_source_find(image_source *source, const char *name, tarn_layer layer, tarn_bytes *data,
                       tarn_problem *problem) {
  (void)source, (void)layer, (void)data;
  return tarn_fail(problem, "cannot load \"%.60s\": this build has no image libraries", name);
}

void image_source_close(image_source *source) {
  (void)source;
}
