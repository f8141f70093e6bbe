/* Loading a scene and running its script, with no server. Both exit when they fail. */
#ifndef TARN_CLI_SCRIPT_H
#define TARN_CLI_SCRIPT_H

#include <tarn/scene.h>

/* With nullptr `assets`, no image is kept. */
tarn_scene load_scene(const char *path, const tarn_compute *compute, tarn_assets *assets);
/* Warns if the world has refused a script command since the last call. */
void report_refusal(tarn_authority *authority);
/* Runs ticks at full speed. */
void run_script(tarn_authority *authority, uint64_t ticks);

#endif
