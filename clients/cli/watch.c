#include "watch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "common.h"
#include "remote.h"
#include "subcommands.h"

bool watch_has_goal(const watch_goal *goal) {
  return goal->tick >= 0 || goal->paths.dump || goal->paths.png;
}

bool watch_goal_reached(const tarn_client *client, const watch_goal *goal, uint64_t tick) {
  /* Joiners share keyframes, so the first frame may be older than a command that was just answered. */
  if (goal->tick < 0) return watch_has_goal(goal) && tick >= tarn_client_hello(client)->tick;
  if (tick > (uint64_t)goal->tick)
    exit_failure("tick %" PRId64 " is already past; the world is at tick %" PRIu64, goal->tick, tick);
  return tick == (uint64_t)goal->tick;
}

bool watch_next_event(tarn_client *client, const watch_goal *goal, tarn_event *event) {
  if (interrupted() && watch_has_goal(goal)) exit_failure("interrupted");
  if (interrupted()) return false;
  *event = remote_next(client, INTERRUPT_CHECK_MS);
  return true;
}

typedef struct snapshot_choice {
  bool wanted;
  int64_t scale, shift, rate; /* -1 unless given */
} snapshot_choice;

/* A dump is lossless, and a tick can be met, unless the user says otherwise. */
static void choose_stream(const snapshot_choice *choice, const watch_goal *goal,
                          tarn_client_options *remote) {
  if (!choice->wanted && choice->scale < 0 && choice->shift < 0 && choice->rate < 0) return;
  if (goal->paths.png) exit_wrong_call("--png needs the exact stream, not snapshots");
  remote->stream = TARN_CLIENT_SNAPSHOTS;
  remote->scale = choice->scale < 0 ? 1 : (int)choice->scale;
  remote->shift = choice->shift < 0 ? 0 : (int)choice->shift;
  remote->rate = choice->rate < 0 ? TARN_TICKS_PER_SECOND : (int)choice->rate;
}

int run_watch(int argc, char **argv) {
  tarn_client_options remote = tarn_client_default_options(nullptr);
  watch_goal goal = {.tick = -1};
  snapshot_choice snapshots = {false, -1, -1, -1};
  workers crew = {};
  bool as_json = false;
  const option_spec options[] = {
      {"until-tick", "N", "Stop at the state after N ticks, which must not be past", .integer = &goal.tick,
       .most = MOST_TICKS},
      dump_option(&goal.paths),
      png_option(&goal.paths),
      {"json", nullptr, "Print lines of JSON in a terminal too", .flag = &as_json},
      {"snapshots", nullptr, "Take the snapshot stream, and simulate nothing", .flag = &snapshots.wanted},
      {"scale", "S", "Take snapshots of every Sth cell (default: 1)", .integer = &snapshots.scale, .least = 1,
       .most = TARN_SNAPSHOT_MAX_SCALE},
      {"shift", "B", "Take snapshots without the lowest B bits (default: 0)", .integer = &snapshots.shift,
       .most = TARN_SNAPSHOT_MAX_SHIFT},
      {"rate", "R", "Take at most R snapshots a second (default: 60)", .integer = &snapshots.rate, .least = 1,
       .most = TARN_TICKS_PER_SECOND},
      kernel_option(&crew.compute.kernel),
      threads_option(&crew),
      world_option(&remote),
      ca_option(&remote),
      reconnect_option(&remote),
      {}};
  program_spec program = {
      .name = "tarn watch",
      .operand_names = "URL",
      .summary = "Follow a world. A terminal shows the water in colour: click to drop, drag for a wake, q to "
                 "quit. Elsewhere it prints a line of JSON for each checksum that agrees with the server's.\v"
                 "--dump and --png save the state at --until-tick, or else the present one. " URL_HELP,
      .options = options,
      .least_operands = 1,
      .most_operands = 1};
  remote.url = options_parse(&program, argc, argv).items[0];
  choose_stream(&snapshots, &goal, &remote);
  stills_check_paths(&goal.paths);

  tarn_client *client = remote_open(&remote);
  stills_check_kind(&goal.paths, tarn_client_hello(client)->kind);
  watch_goal_reached(client, &goal, tarn_client_hello(client)->tick); /* so that a past tick fails at once */
  workers_start(&crew);
  catch_interrupts();
  if (remote.stream == TARN_CLIENT_SNAPSHOTS)
    watch_snapshots(client, &goal);
  else if (!as_json && !watch_has_goal(&goal) && isatty(STDOUT_FILENO))
    watch_in_terminal(client, &crew.compute);
  else
    watch_exact(client, &goal, &crew.compute);
  workers_stop(&crew);
  return EXIT_SUCCESS;
}
