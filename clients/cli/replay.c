#include <stdlib.h>

#include <tarn/recording.h>

#include "common.h"
#include "progress.h"
#include "stills.h"
#include "subcommands.h"

static uint64_t present_tick(tarn_player *player) {
  return tarn_world_tick(tarn_player_world(player));
}

static void verify_all(tarn_player *player) {
  const tarn_recording_info *info = tarn_player_info(player);
  progress meter = progress_start(info->first_tick, info->last_tick);
  tarn_problem problem;
  for (uint64_t point = 0; point < info->seek_points; point++) {
    bool agrees = tarn_player_verify(player, &problem);
    if (!agrees) progress_erase(&meter);
    require(agrees, &problem);
    progress_update(&meter, present_tick(player));
  }
  progress_erase(&meter);
}

static json_t *describe(tarn_player *player, bool verified) {
  const tarn_recording_info *info = tarn_player_info(player);
  tarn_world *world = tarn_player_world(player);
  const tarn_pond *pond = tarn_world_pond(world);
  json_t *size = pond ? json_pack("{sisi}", "width", tarn_pond_width(pond), "height", tarn_pond_height(pond))
                      : json_object();
  json_t *description = json_pack("{ssss}", "title", info->title, "kind", pond ? "pond" : "bottles");
  json_object_update_new(description, size);
  json_object_update_new(
      description, json_pack("{sI sI sf sI sI sb sb sI so}", "first_tick", (json_int_t)info->first_tick,
                             "last_tick", (json_int_t)info->last_tick, "seconds",
                             (double)(info->last_tick - info->first_tick) / TARN_TICKS_PER_SECOND, "bytes",
                             (json_int_t)info->size, "seek_points", (json_int_t)info->seek_points, "cut",
                             info->cut, "verified", verified, "tick", (json_int_t)present_tick(player),
                             "checksum", checksum_to_json(tarn_world_checksum(world))));
  return description;
}

int run_replay(int argc, char **argv) {
  int64_t seek = -1;
  bool info_only = false;
  workers crew = {};
  stills paths = {};
  const option_spec options[] = {
      {"seek", "N", "Go straight to the state after N ticks", .integer = &seek, .most = MOST_TICKS},
      {"info", nullptr, "Stay at the start, and only describe the recording", .flag = &info_only},
      dump_option(&paths),
      png_option(&paths),
      kernel_option(&crew.compute.kernel),
      threads_option(&crew),
      {}};
  program_spec program = {.name = "tarn replay",
                          .operand_names = "FILE",
                          .summary =
                              "Verify a recording by playing all of it at full speed, or seek in it, and "
                              "describe it as JSON.\v--dump and --png save the state at which it stops. "
                              "`tarn-server FILE' plays a recording to browsers.",
                          .options = options,
                          .least_operands = 1,
                          .most_operands = 1};
  const char *path = options_parse(&program, argc, argv).items[0];
  bool verifying = seek < 0 && !info_only;

  stills_check_paths(&paths);
  workers_start(&crew);
  tarn_problem problem;
  tarn_assets *assets = paths.png || verifying ? require_memory(tarn_assets_create()) : nullptr;
  tarn_player *player = tarn_player_open(path, &crew.compute, assets, &problem);
  require(player, &problem);
  stills_check_kind(&paths, tarn_world_kind_of(tarn_player_world(player)));
  if (tarn_player_info(player)->cut) warn_user("%s was cut off, and plays up to the cut", path);

  if (verifying) verify_all(player);
  if (seek >= 0) require(tarn_player_seek(player, seek, &problem), &problem);
  stills_save(&paths, tarn_player_world(player), assets, &crew.compute);
  print_json(describe(player, verifying));

  tarn_player_close(player);
  if (assets) tarn_assets_destroy(assets);
  workers_stop(&crew);
  return EXIT_SUCCESS;
}
