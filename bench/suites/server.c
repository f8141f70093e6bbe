/* Fan-out: a real tarn-server, or the Node peer, under `tarn load` on loopback. A row's time is the
 * server's CPU time, simulation included, so its rate is what one whole core would deliver. */
#include <errno.h>
#include <ftw.h>
#include <jansson.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/world.h>
#include <unistd.h>

#include "suite.h"
#include "suites/server_child.h"

enum { MOST_WORLDS = 200, MOST_SAMPLES = 10, NUMBER_SIZE = 16 };

static const char RAIN[] =
    "{\"kind\": \"pond\", \"width\": 1280, \"height\": 720, \"damping\": 7, \"script\": ["
    "{\"op\": \"rain\", \"rate\": 30, \"radius\": 9, \"strength\": -3000, \"seed\": 7}]}";
static const char STILL[] = "{\"kind\": \"pond\", \"width\": 1280, \"height\": 720}";

static const char *node_peer = BENCH_NODE_PEER;

typedef struct scenario {
  const char *variant;
  int viewers, quick_viewers; /* 0 leaves it out of a quick run */
  const char *option, *value; /* more for `tarn load` */
  bool has_peer;
} scenario;

static const scenario SCENARIOS[] = {{"fanout", 1000, 500, "--senders", "0", true},
                                     {"fanout", 5000, 0, "--senders", "0", true},
                                     {"fanout", 10000, 0, "--senders", "0", false},
                                     {"commands", 100, 100, "--senders", "10", false},
                                     {"500-join", 1000, 0, "--late", "500", false}};

typedef struct stage {
  bench_run *run;
  char programs[PATH_MAX]; /* the directory of tarn-bench, tarn-server and tarn */
  char scratch[PATH_MAX];
  int seconds;
  double samples[MOST_SAMPLES]; /* of the row in hand */
} stage;

/* Free these two with free(). */
static char *path_in(const char *directory, const char *name) {
  char *path = nullptr;
  if (asprintf(&path, "%s/%s", directory, name) < 0) bench_require(TARN_ERROR_MEMORY);
  return path;
}

static char *write_scene(const stage *on, int number, const char *scene) {
  char name[2 * NUMBER_SIZE];
  snprintf(name, sizeof name, "world%d.json", number);
  char *path = path_in(on->scratch, name);
  FILE *file = fopen(path, "w");
  if (!file || fputs(scene, file) < 0 || fclose(file))
    exit_failure("cannot write %s: %s", path, strerror(errno));
  return path;
}

static child start_tarn(const stage *on, const char *scene, int worlds) {
  enum { FIXED = 4 };
  char *arguments[FIXED + MOST_WORLDS + 1] = {path_in(on->programs, "tarn-server"), "--port=0", "--open=play",
                                              "--no-links"};
  for (int i = 0; i < worlds; i++) arguments[FIXED + i] = write_scene(on, i, scene);
  child server = child_start((const char *const *)arguments, on->scratch);
  for (int i = 0; i < worlds; i++) free(arguments[FIXED + i]);
  free(arguments[0]);
  return server;
}

/* Gives the port, or 0 and a note. */
static int await_port(const stage *on, const bench_measured *row, const child *server) {
  char line[CHILD_LINE_SIZE];
  if (child_await(server->output, "listening on", line))
    return (int)strtol(strrchr(line, ':') + 1, nullptr, 10);
  child_await(server->errors, "Error", line);
  bench_note(on->run, "server/%s/%s is left out: %s", row->kernel, row->variant, line);
  return 0;
}

/* Takes the server's CPU time, in nanoseconds, in each of the next seconds. */
static void sample_cpu(stage *on, const child *server, bench_measured *row) {
  for (int i = 0; i < on->seconds; i++) {
    double began = bench_seconds(), used = child_cpu_seconds(server);
    sleep(1);
    on->samples[i] = (child_cpu_seconds(server) - used) / (bench_seconds() - began) * 1e9;
    row->cpu_nanoseconds += on->samples[i] / on->seconds;
  }
  row->nanoseconds = on->samples;
  row->sample_count = on->seconds;
}

static void add_figure(bench_measured *row, const char *name, double value) {
  bench_figure *figure = row->figures;
  while (figure->name) figure++;
  *figure = (bench_figure){name, value};
}

static void add_load_figures(bench_measured *row, const json_t *report) {
  static const char *const KEYS[] = {"viewers", "ticks_per_second", "lag_ms_p99",
                                     "errors",  "command_ms_p99",   "late_join_seconds"};
  for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
    if (json_is_number(json_object_get(report, KEYS[i])))
      add_figure(row, KEYS[i], json_number_value(json_object_get(report, KEYS[i])));
  row->items = row->size.width * json_number_value(json_object_get(report, "ticks_per_second"));
  if (row->items > 0) add_figure(row, "cpu_us_per_viewer_tick", row->cpu_nanoseconds / 1e3 / row->items);
}

static child start_load(const stage *on, const scenario *plan, int viewers, int port) {
  char url[64], count[NUMBER_SIZE], seconds[NUMBER_SIZE], *tarn = path_in(on->programs, "tarn");
  snprintf(url, sizeof url, "ws://127.0.0.1:%d/ws/world0", port);
  snprintf(count, sizeof count, "%d", viewers);
  snprintf(seconds, sizeof seconds, "%d.2", on->seconds); /* outlasts the samples */
  const char *arguments[] = {tarn,    "load",       url,         "--viewers", count,          "--seconds",
                             seconds, plan->option, plan->value, "--json",    "--decoders=0", nullptr};
  child load = child_start(arguments, on->scratch);
  free(tarn);
  return load;
}

static void put_under_load(stage *on, const scenario *plan, bench_measured *row, const child *server) {
  int port = await_port(on, row, server);
  if (!port) return;
  sleep(bench_is_quick(on->run) ? 0 : 3); /* the rain covers the pond */
  double empty_bytes = child_resident_bytes(server);
  char line[CHILD_LINE_SIZE];
  child load = start_load(on, plan, row->size.width, port);
  json_t *report = nullptr;
  if (child_await(load.errors, "measuring", line)) {
    sample_cpu(on, server, row);
    if (plan->has_peer)
      add_figure(row, "kib_per_viewer",
                 (child_resident_bytes(server) - empty_bytes) / row->size.width / 1024);
    report = json_loadf(load.output, 0, nullptr);
  }
  if (report) add_load_figures(row, report);
  if (row->items > 0)
    bench_record(on->run, row);
  else
    bench_note(on->run, "server/%s/%s/%d is left out, as some viewer got no tick: %s", row->kernel,
               row->variant, row->size.width, line);
  json_decref(report);
  child_stop(&load);
}

static void measure_scenario(stage *on, const scenario *plan, bool peer) {
  bench_measured row = {.kernel = peer ? "node-ws" : "tarn",
                        .variant = plan->variant,
                        .size = {bench_is_quick(on->run) ? plan->quick_viewers : plan->viewers, 0},
                        .threads = 1,
                        .unit = "viewer-ticks"};
  if (!row.size.width || !bench_wants(on->run, &row)) return;
  child server =
      peer ? child_start((const char *[]){"node", node_peer, nullptr}, on->scratch) : start_tarn(on, RAIN, 1);
  put_under_load(on, plan, &row, &server);
  child_stop(&server);
}

static void measure_still_worlds(stage *on) {
  bench_measured row = {"tarn", "still",       {MOST_WORLDS, 0},
                        1,      "world-ticks", .items = MOST_WORLDS * TARN_TICKS_PER_SECOND};
  if (!bench_wants(on->run, &row)) return;
  child server = start_tarn(on, STILL, MOST_WORLDS);
  if (await_port(on, &row, &server)) {
    sleep(1); /* every world takes its first tick */
    sample_cpu(on, &server, &row);
    add_figure(&row, "percent_of_core", row.cpu_nanoseconds / 1e7);
    /* The CPU time may be none at all, which gives no rate, so this row's time is the clock's. */
    row.nanoseconds = &(double){1e9};
    row.sample_count = 1;
    bench_record(on->run, &row);
  }
  child_stop(&server);
}

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *facts,
                        [[maybe_unused]] int type, [[maybe_unused]] struct FTW *place) {
  return remove(path);
}

static void measure(bench_run *run) {
  stage on = {run, .seconds = bench_is_quick(run) ? 2 : MOST_SAMPLES};
  const char *temporary = getenv("TMPDIR");
  snprintf(on.scratch, sizeof on.scratch, "%s/tarn-bench-XXXXXX", temporary ? temporary : "/tmp");
  if (!realpath("/proc/self/exe", on.programs) || !mkdtemp(on.scratch))
    exit_failure("cannot prepare the server suite: %s", strerror(errno));
  dirname(on.programs);

  for (size_t i = 0; i < sizeof SCENARIOS / sizeof *SCENARIOS; i++) {
    measure_scenario(&on, &SCENARIOS[i], false);
    if (SCENARIOS[i].has_peer) measure_scenario(&on, &SCENARIOS[i], true);
  }
  measure_still_worlds(&on);
  nftw(on.scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static const option_spec OPTIONS[] = {
    {"node-peer", "FILE", "The server suite's Node broadcaster (default: the one in the source tree)",
     .text = &node_peer},
    {}};

BENCH_SUITE(.name = "server", .order = 90, .on_request = true, .options = OPTIONS, .measure = measure)
