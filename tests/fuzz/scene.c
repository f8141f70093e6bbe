/* A scene from the network. One that loads must stream, and export as a scene that loads. */
#include "support.h"

static void check_export(const tarn_scene *scene, const tarn_scene_options *options) {
  tarn_problem problem;
  tarn_scene again;
  json_t *exported =
      tarn_scene_export(tarn_authority_world(scene->authority), scene->title, options->assets, &problem);
  if (!exported || !tarn_scene_load_json(exported, nullptr, options, &again, &problem))
    fuzz_fail(problem.text, __FILE__, __LINE__);
  tarn_authority_destroy(again.authority);
  json_decref(exported);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  tarn_scene_options options = {.assets = tarn_assets_create(), .most_cells = FUZZ_MOST_CELLS};
  tarn_problem problem;
  tarn_scene scene;
  json_t *json = tarn_json_parse((tarn_bytes){data, size}, &problem);
  if (json && tarn_scene_load_json(json, nullptr, &options, &scene, &problem)) {
    fuzz_check_followable(scene.authority);
    check_export(&scene, &options);
    tarn_authority_destroy(scene.authority);
  }
  json_decref(json);
  tarn_assets_destroy(options.assets);
  return 0;
}
