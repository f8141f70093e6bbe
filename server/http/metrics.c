/* /healthz, and /metrics in Prometheus's text format. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "http/routes.h"
#include "text.h"

typedef struct world_sample {
  char label[2 * ROOM_NAME_SIZE];
  room_status status;
} world_sample;

void serve_health(exchange *exchange) {
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, json_pack("{sb}", "ok", true)));
}

static void write_heading(tarn_buffer *out, const char *name, const char *help) {
  const char *suffix = strrchr(name, '_');
  text_append(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
              strcmp(suffix, "_total") ? "gauge" : "counter");
}

static void write_metric(tarn_buffer *out, const char *name, const char *help, double value) {
  write_heading(out, name, help);
  text_append(out, "%s %.15g\n", name, value);
}

static void write_process(tarn_buffer *out) {
  size_t resident = 0;
  uv_resident_set_memory(&resident);
  write_metric(out, "process_cpu_seconds_total", "CPU time used.", (double)clock() / CLOCKS_PER_SEC);
  write_metric(out, "process_resident_memory_bytes", "Resident memory.", (double)resident);
}

static void write_network(tarn_buffer *out, server *server) {
  static const struct {
    const char *name, *help;
    size_t offset;
  } SUMS[] = {{"tarn_stalled_viewers", "Viewers that have stopped reading.",
               offsetof(thread_counts, stalled_viewers)},
              {"tarn_joins_total", "Websockets opened.", offsetof(thread_counts, joins)},
              {"tarn_timeouts_total", "Viewers dropped for silence.", offsetof(thread_counts, timeouts)},
              {"tarn_http_requests_total", "HTTP requests.", offsetof(thread_counts, requests)},
              {"tarn_writes_total", "Writes to sockets.", offsetof(thread_counts, writes)},
              {"tarn_sent_bytes_total", "Payload sent.", offsetof(thread_counts, bytes_sent)},
              {"tarn_received_bytes_total", "Payload received.", offsetof(thread_counts, bytes_received)}};
  for (size_t i = 0; i < LWS_ARRAY_SIZE(SUMS); i++) {
    uint64_t sum = 0;
    for (int thread = 0; thread < server->thread_count; thread++) {
      _Atomic uint64_t *count = (void *)((char *)&server->threads[thread].counts + SUMS[i].offset);
      sum += *count;
    }
    write_metric(out, SUMS[i].name, SUMS[i].help, (double)sum);
  }
  uint64_t connections = 0, batch = 1;
  for (net_thread *each = server->threads; each < server->threads + server->thread_count; each++) {
    connections += each->counts.connections;
    if (each->counts.batch_ticks > batch) batch = each->counts.batch_ticks;
  }
  write_metric(out, "tarn_connections", "Open connections, HTTP and websocket.", (double)connections);
  write_metric(out, "tarn_viewers", "Open websockets.", server->viewers);
  write_metric(out, "tarn_viewers_limit", "Most websockets allowed.", server->most_viewers);
  write_metric(out, "tarn_batch_ticks", "Ticks in a watcher's message, on the busiest thread.",
               (double)batch);
}

static void write_refusals(tarn_buffer *out, refusal_counts *counts) {
  write_heading(out, "tarn_refusals_total", "Requests, connections and commands turned away.");
  for (refusal_reason reason = 0; reason < REFUSAL_REASONS; reason++)
    text_append(out, "tarn_refusals_total{reason=\"%s\"} %llu\n", refusal_reason_name(reason),
                (unsigned long long)counts->totals[reason]);
}

static void take_sample(void *samples, room *room) {
  world_sample sample = {.status = room_status_of(room)};
  char *label = sample.label;
  for (const char *name = room_facts_of(room)->name; *name; name++) {
    if (*name == '"' || *name == '\\') *label++ = '\\';
    *label++ = *name;
  }
  tarn_buffer_append(samples, &sample, sizeof sample);
}

typedef struct world_metric {
  const char *name, *help;
  double value;
} world_metric;

/* Has no name past the last one. */
static world_metric world_metric_at(const room_status *status, size_t index) {
  const world_metric metrics[] = {
      {"tarn_world_tick", "The next tick.", (double)status->tick},
      {"tarn_world_viewers", "Viewers that follow the world.", status->viewers},
      {"tarn_world_lag_seconds", "How late the last tick was.", status->lag_seconds},
      {"tarn_world_ticks_total", "Ticks computed.", (double)status->ticks_run},
      {"tarn_world_tick_seconds_total", "Time spent computing them.", status->tick_seconds},
      {"tarn_world_slipped_seconds_total", "Time given up for being too heavy.", status->slipped_seconds},
      {"tarn_world_commands_total", "Commands applied.", (double)status->commands},
      {"tarn_world_commands_refused_total", "Commands that the world refused.",
       (double)status->commands_refused},
      {"tarn_world_keyframes_total", "Keyframes encoded.", (double)status->keyframes},
      {"tarn_world_snapshots_total", "Snapshots encoded.", (double)status->snapshots},
      {"tarn_world_fallen_behind_total", "Catch-ups by keyframe.", (double)status->fallen_behind},
      {"tarn_world_saves_total", "Saves written.", (double)status->saves},
      {"tarn_world_saves_failed_total", "Saves that failed.", (double)status->saves_failed},
      {"tarn_world_save_failing", "1 while the world cannot be saved.", status->save_failing}};
  return index < LWS_ARRAY_SIZE(metrics) ? metrics[index] : (world_metric){};
}

static void write_worlds(tarn_buffer *out, hub *hub) {
  tarn_buffer gathered = {};
  hub_each_room(hub, take_sample, &gathered);
  const world_sample *samples = (const world_sample *)gathered.data;
  size_t count = gathered.size / sizeof *samples;
  write_metric(out, "tarn_worlds", "Worlds served.", (double)count);
  for (size_t index = 0; count && world_metric_at(&samples->status, index).name; index++) {
    for (size_t world = 0; world < count; world++) {
      world_metric metric = world_metric_at(&samples[world].status, index);
      if (!world) write_heading(out, metric.name, metric.help);
      text_append(out, "%s{world=\"%s\"} %.15g\n", metric.name, samples[world].label, metric.value);
    }
  }
  tarn_buffer_free(&gathered);
}

void serve_metrics(exchange *exchange) {
  server *server = exchange->thread->server;
  tarn_buffer text = {};
  write_process(&text);
  write_network(&text, server);
  write_refusals(&text, &server->refusals);
  write_worlds(&text, server->hub);
  exchange_respond(exchange, response_of_blob(HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8",
                                              blob_take(&text)));
}
