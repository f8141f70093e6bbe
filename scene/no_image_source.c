/* Takes image_source.c's place in a benchmark built without the image libraries. */
#include "image_source.h"

bool image_source_find([[maybe_unused]] image_source *source, const char *name,
                       [[maybe_unused]] tarn_layer layer, [[maybe_unused]] tarn_bytes *data,
                       tarn_problem *problem) {
  return tarn_fail(problem, "cannot load \"%.60s\": this build has no image libraries", name);
}

void image_source_close([[maybe_unused]] image_source *source) {}
