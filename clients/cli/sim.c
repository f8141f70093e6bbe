#include <stdlib.h>

#include "common.h"
#include "script.h"
#include "stills.h"
#include "subcommands.h"

int run_sim(int argc, char **argv) {
  int64_t ticks = 0;
  workers crew = {};
  stills paths = {};
  const option_spec options[] = {{"ticks", "N", "Run ticks 0 to N-1 (required)", .required = true,
                                  .integer = &ticks, .most = MOST_TICKS},
                                 kernel_option(&crew.compute.kernel),
                                 threads_option(&crew),
                                 dump_option(&paths),
                                 png_option(&paths),
                                 {}};
  program_spec program = {"tarn sim", "SCENE", "Run a scene with no server, at full speed.", options, 1, 1};
  const char *path = options_parse(&program, argc, argv).items[0];

  stills_check_paths(&paths);
  workers_start(&crew);
  tarn_assets *assets = paths.png ? require_memory(tarn_assets_create()) : nullptr;
  tarn_authority *authority = load_scene(path, &crew.compute, assets).authority;
  stills_check_kind(&paths, tarn_world_kind_of(tarn_authority_world(authority)));

  run_script(authority, ticks);
  stills_save(&paths, tarn_authority_world(authority), assets, &crew.compute);

  tarn_authority_destroy(authority);
  if (assets) tarn_assets_destroy(assets);
  workers_stop(&crew);
  return EXIT_SUCCESS;
}
