#include <inttypes.h>
#include <stdlib.h>

#include <tarn/deflate.h>

#include "common.h"
#include "watch.h"

static void save_snapshot(const tarn_snapshot *snapshot, const char *path) {
  size_t count = (size_t)snapshot->width * snapshot->height;
  int16_t *heights = require_memory(malloc(count * sizeof *heights));
  tarn_buffer scratch = {};
  require_ok(tarn_snapshot_decode(snapshot, &scratch, heights));
  output dump = output_open(path);
  dump_heights(&dump, heights, count);
  output_close(&dump);
  tarn_buffer_free(&scratch);
  free(heights);
}

static void print_snapshot(const tarn_snapshot *snapshot, size_t bytes) {
  print_json(json_pack("{sIsisisI}", "tick", (json_int_t)snapshot->tick, "width", snapshot->width, "height",
                       snapshot->height, "bytes", (json_int_t)bytes));
}

void watch_snapshots(tarn_client *client, const watch_goal *goal) {
  bool reached = false;
  for (tarn_event event; !reached && watch_next_event(client, goal, &event);) {
    if (event.type != TARN_EVENT_MESSAGE) continue;
    tarn_snapshot snapshot;
    require_ok(tarn_snapshot_parse(event.data, &snapshot));
    if (goal->tick >= 0 && snapshot.tick > (uint64_t)goal->tick)
      exit_failure("the snapshots skipped tick %" PRId64
                   ", which is now past; the exact stream has every tick",
                   goal->tick);
    reached = watch_goal_reached(client, goal, snapshot.tick);
    if (reached && goal->paths.dump) save_snapshot(&snapshot, goal->paths.dump);
    if (reached || !watch_has_goal(goal)) print_snapshot(&snapshot, event.data.size);
  }
  tarn_client_close(client);
}
