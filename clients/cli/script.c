#include "script.h"

#include <inttypes.h>

#include "common.h"

tarn_scene load_scene(const char *path, const tarn_compute *compute, tarn_assets *assets) {
  tarn_scene_options options = {.compute = *compute, .assets = assets};
  tarn_scene scene;
  tarn_problem problem;
  require(tarn_scene_load_file(path, &options, &scene, &problem), &problem);
  return scene;
}

void report_refusal(tarn_authority *authority) {
  uint64_t tick = 0;
  tarn_status refusal = tarn_authority_take_refusal(authority, &tick);
  if (refusal)
    warn_user("the script's command at tick %" PRIu64 " was refused and skipped: %s", tick,
              tarn_status_message(refusal));
}

void run_script(tarn_authority *authority, uint64_t ticks) {
  require_ok(tarn_authority_run(authority, ticks));
  report_refusal(authority);
}
