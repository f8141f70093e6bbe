#include "common.h"
#include "live.h"
#include "watch.h"

static void print_checksum(uint64_t tick, uint64_t checksum) {
  print_json(json_pack("{sIso}", "tick", (json_int_t)tick, "checksum", checksum_to_json(checksum)));
}

/* Plays what has arrived, but not past the goal. */
static void play_queued(live *source, const watch_goal *goal) {
  tarn_world *world = live_world(source);
  if (!world || watch_goal_reached(source->client, goal, tarn_world_tick(world))) return;
  uint64_t checksums = tarn_follower_progress(source->follower).checksums;
  live_play(source, goal->tick < 0 ? UINT64_MAX : goal->tick - tarn_world_tick(world), nullptr);
  tarn_progress now = tarn_follower_progress(source->follower);
  if (!watch_has_goal(goal) && now.checksums != checksums) print_checksum(now.checked_tick, now.checksum);
}

/* nullptr after Ctrl-C. */
static tarn_world *follow_to_goal(live *source, const watch_goal *goal) {
  for (tarn_event event; watch_next_event(source->client, goal, &event);) {
    live_take(source, &event);
    play_queued(source, goal);
    tarn_world *world = live_world(source);
    if (world && watch_goal_reached(source->client, goal, tarn_world_tick(world))) return world;
  }
  return nullptr;
}

void watch_exact(tarn_client *client, const watch_goal *goal, const tarn_compute *compute) {
  tarn_assets *assets = goal->paths.png ? require_memory(tarn_assets_create()) : nullptr;
  live source = live_follow(client, compute, assets);
  tarn_world *world = follow_to_goal(&source, goal);
  if (world) {
    stills_save(&goal->paths, world, assets, compute);
    print_checksum(tarn_world_tick(world), tarn_world_checksum(world));
  }
  live_close(&source);
  if (assets) tarn_assets_destroy(assets);
}
