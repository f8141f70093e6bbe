/* Worlds and viewers on a fake clock and a fake network, with seeded faults. Each viewer checks every
 * checksum on the way, and at the end all of a world's viewers must agree with a replay of the
 * commands that were acknowledged. */
#include <stdio.h>
#include <stdlib.h>
#include <tarn/scene.h>

#include "rig.h"

enum { WORLDS = 3, THREADS = 2, VIEWERS = 18, STORM_TICKS = 1500, MOST_COMMANDS = 600, COMMAND_SIZE = 160 };

static const char *const NAMES[WORLDS] = {"rain", "tank", "rack"};
static const char RAIN[] =
    "{\"kind\":\"pond\",\"width\":131,\"height\":90,\"script\":[{\"op\":\"rain\",\"rate\":20,\"seed\":1},"
    "{\"tick\":400,\"op\":\"wall\",\"x0\":5,\"y0\":5,\"x1\":9,\"y1\":60}]}";
static const char TANK[] = "{\"kind\":\"pond\",\"width\":48,\"height\":33,\"damping\":2,\"locked\":false}";
static const char RACK[] =
    "{\"kind\":\"bottles\",\"capacity\":2,\"bottles\":[[\"red\",\"blue\"],[\"blue\",\"red\"],[],[]]}";
static const char *const SCENES[WORLDS] = {RAIN, TANK, RACK};

typedef struct client {
  viewer viewer;
  bool connected, exact;
  int world, bytes_per_tick, stalled_ticks;
  int64_t budget;
} client;

typedef struct sent {
  int world;
  char text[COMMAND_SIZE];
  reply reply;
} sent;

typedef struct simulation {
  rig rig;
  outlet *outlets[THREADS][WORLDS];
  client clients[VIEWERS];
  sent commands[MOST_COMMANDS];
  int command_count;
} simulation;

static bool one_in(int odds) {
  return random_between(1, odds) == 1;
}

static void invent_pond_command(char *text) {
  int x = random_between(-5, 135), y = random_between(-5, 95), size = random_between(1, 12);
  int kind = random_between(0, 11);
  if (kind == 0)
    snprintf(text, COMMAND_SIZE, "{\"op\":\"wall\",\"shape\":\"disc\",\"x\":%d,\"y\":%d,\"radius\":%d}", x, y,
             size);
  else if (kind == 1)
    snprintf(text, COMMAND_SIZE, "{\"op\":\"set\",\"damping\":%d,\"paused\":%s}", size,
             one_in(4) ? "true" : "false");
  else if (kind == 2)
    snprintf(text, COMMAND_SIZE, "{\"op\":\"%s\"}", one_in(3) ? "reset" : "undo");
  else if (kind == 3)
    snprintf(text, COMMAND_SIZE, "{\"op\":\"oscillator\",\"index\":0,\"x\":%d,\"y\":%d}", x, y);
  else
    snprintf(text, COMMAND_SIZE, "{\"op\":\"drop\",\"x\":%d,\"y\":%d,\"radius\":%d}", x, y, size);
}

static void send_command(simulation *run) {
  if (run->command_count == MOST_COMMANDS) return;
  sent *command = &run->commands[run->command_count++];
  command->world = random_between(0, WORLDS - 1);
  if (command->world != WORLDS - 1)
    invent_pond_command(command->text);
  else if (one_in(5))
    snprintf(command->text, COMMAND_SIZE, "{\"op\":\"reset\"}");
  else
    snprintf(command->text, COMMAND_SIZE, "{\"op\":\"pour\",\"from\":%d,\"to\":%d}", random_between(0, 3),
             random_between(0, 3));
  rig_post(&run->rig, NAMES[command->world], (role)random_between(ROLE_WATCH, ROLE_ADMIN), command->text,
           &command->reply);
}

static void connect_client(simulation *run, client *client, int world) {
  static const int speeds[] = {150, 1000, 4166, 1 << 24};
  *client =
      (struct client){.connected = true, .world = world, .bytes_per_tick = speeds[random_between(0, 3)]};
  client->exact = world == WORLDS - 1 || !one_in(5);
  stream_request request = {.snapshots = !client->exact,
                            .preview = one_in(2),
                            .setup = one_in(2),
                            .scale = random_between(1, 4),
                            .shift = random_between(0, 2),
                            .rate = random_between(1, 20)};
  viewer_join(&client->viewer, run->outlets[random_between(0, THREADS - 1)][world], &request);
}

static void disturb_client(simulation *run, client *client, bool lull) {
  if (!client->connected) {
    if (!lull && one_in(100)) connect_client(run, client, random_between(0, WORLDS - 1));
  } else if (lull || one_in(1200)) {
    viewer_close(&client->viewer);
    client->connected = false;
  } else if (one_in(400)) {
    client->stalled_ticks = random_between(1, one_in(3) ? 1000 : 100);
  } else if (one_in(800)) {
    cursor_resync(&client->viewer.cursor, run->rig.now);
  }
}

static void run_network(simulation *run, bool faults) {
  for (int thread = 0; thread < THREADS; thread++)
    for (int world = 0; world < WORLDS; world++)
      if (!faults || !one_in(3)) outlet_refresh(run->outlets[thread][world]);
  for (client *client = run->clients; client < run->clients + VIEWERS; client++) {
    if (!client->connected || (faults && client->stalled_ticks-- > 0)) continue;
    int64_t budget = faults ? (client->budget < 0 ? client->budget : 0) + client->bytes_per_tick : INT64_MAX;
    client->budget = viewer_read(&client->viewer, run->rig.now, budget);
  }
}

static void storm(simulation *run) {
  for (int tick = 0; tick < STORM_TICKS; tick++) {
    bool lull = tick >= 300 && tick < 450; /* with no viewers, worlds coast */
    while (one_in(lull ? 30 : 6)) send_command(run);
    for (int i = 0; i < VIEWERS; i++) disturb_client(run, &run->clients[i], lull);
    if (one_in(200)) run->rig.now += random_between(1, 700) * MILLISECOND; /* the machine stalls */
    rig_pass(&run->rig, 1);
    run_network(run, true);
  }
}

static json_t *parse(const char *text) {
  json_t *json = json_loads(text, 0, nullptr);
  CHECK(json);
  return json;
}

static void replay_command(tarn_authority *authority, const sent *command) {
  tarn_world *world = tarn_authority_world(authority);
  CHECK(command->reply.outcome.tick >= tarn_world_tick(world));
  CHECK_OK(tarn_authority_run(authority, command->reply.outcome.tick - tarn_world_tick(world)));
  json_t *json = parse(command->text);
  tarn_command read;
  tarn_problem problem;
  CHECK(tarn_command_from_json(json, &(tarn_command_target){.kind = tarn_world_kind_of(world)}, &read,
                               &problem));
  CHECK_OK(tarn_authority_submit(authority, &read));
  json_decref(json);
}

static uint64_t replay(const simulation *run, int world, uint64_t ticks) {
  json_t *json = parse(SCENES[world]);
  tarn_scene scene;
  tarn_problem problem;
  CHECK(tarn_scene_load_json(json, nullptr, &(tarn_scene_options){}, &scene, &problem));
  for (const sent *command = run->commands; command < run->commands + run->command_count; command++) {
    CHECK_EQUAL(command->reply.count, 1);
    if (command->world == world && command->reply.outcome.verdict == VERDICT_OK)
      replay_command(scene.authority, command);
  }
  CHECK_OK(
      tarn_authority_run(scene.authority, ticks - tarn_world_tick(tarn_authority_world(scene.authority))));
  uint64_t checksum = tarn_world_checksum(tarn_authority_world(scene.authority));
  tarn_authority_destroy(scene.authority);
  json_decref(json);
  return checksum;
}

static void check_convergence(simulation *run, int world) {
  uint64_t tick = rig_status(&run->rig, NAMES[world]).tick, expected = replay(run, world, tick);
  for (client *client = run->clients; client < run->clients + VIEWERS; client++) {
    if (client->world != world) continue;
    if (client->exact)
      CHECK(viewer_is_exact(&client->viewer) &&
            tarn_world_checksum(viewer_world(&client->viewer)) == expected);
    else
      CHECK(tick - client->viewer.snapshot_tick <= TARN_TICKS_PER_SECOND);
  }
}

static void simulate(simulation *run) {
  rig_open(&run->rig, nullptr, nullptr);
  for (int world = 0; world < WORLDS; world++) {
    CHECK_EQUAL(rig_make(&run->rig, NAMES[world], SCENES[world]).verdict, VERDICT_OK);
    for (int thread = 0; thread < THREADS; thread++)
      run->outlets[thread][world] = rig_outlet(&run->rig, NAMES[world]);
  }
  storm(run);
  for (int i = 0; i < VIEWERS; i++)
    if (!run->clients[i].connected) connect_client(run, &run->clients[i], i % WORLDS);
  for (int tick = 0; tick < 10; tick++) {
    rig_pass(&run->rig, 1);
    run_network(run, false);
  }
  for (int world = 0; world < WORLDS; world++) check_convergence(run, world);
  for (int i = 0; i < VIEWERS; i++) viewer_close(&run->clients[i].viewer);
  for (int i = 0; i < THREADS * WORLDS; i++) outlet_close(run->outlets[i / WORLDS][i % WORLDS]);
  rig_close(&run->rig);
}

/* TARN_SIMULATIONS=1000 makes a long run of it. */
TEST(every_viewer_converges_after_seeded_faults) {
  const char *wanted = getenv("TARN_SIMULATIONS");
  for (long left = wanted ? strtol(wanted, nullptr, 10) : 2; left > 0; left--) {
    simulation *run = calloc(1, sizeof *run);
    CHECK(run);
    simulate(run);
    free(run);
  }
}
