#include "rig.h"

#include <stdlib.h>
#include <tarn/scene.h>

static void keep(void *context, const outcome *result) {
  reply *reply = context;
  reply->count++;
  reply->outcome = *result;
  blob_hold(result->body);
}

answer reply_to(reply *reply) {
  *reply = (struct reply){};
  return (answer){keep, reply};
}

void rig_create(rig *rig, const char *state_directory, const hub_options *options) {
  rig->now = 1000 * SECOND;
  hub_options chosen = options ? *options : hub_default_options();
  chosen.fake_clock = &rig->now;
  chosen.state_directory = state_directory;
  tarn_problem problem;
  rig->hub = hub_create(&chosen, &problem);
  CHECK_THAT(rig->hub, "%s", problem.text);
}

void rig_start(rig *rig) {
  tarn_problem problem;
  CHECK_THAT(hub_start(rig->hub, &problem), "%s", problem.text);
  hub_run(rig->hub);
}

void rig_open(rig *rig, const char *state_directory, const char *scene_path) {
  rig_create(rig, state_directory, nullptr);
  tarn_problem problem;
  CHECK_THAT(!scene_path || hub_add_file(rig->hub, scene_path, &problem), "%s", problem.text);
  rig_start(rig);
}

void rig_close(rig *rig) {
  hub_run(rig->hub);
  hub_destroy(rig->hub);
}

void rig_pass(rig *rig, int ticks) {
  hub_run(rig->hub);
  for (int i = 0; i < ticks; i++) {
    rig->now = clock_beat_time(clock_beat(rig->now) + 1);
    hub_run(rig->hub);
  }
}

outcome rig_wait(rig *rig, const reply *reply) {
  hub_run(rig->hub);
  for (int ticks = 0; !reply->count && ticks < 1000; ticks++) rig_pass(rig, 1);
  CHECK_EQUAL(reply->count, 1);
  return reply->outcome;
}

static blob *requote(const char *json) {
  tarn_buffer text = {};
  for (; *json; json++) tarn_buffer_append(&text, *json == '\'' ? "\"" : json, 1);
  return blob_take(&text);
}

void write_json(const char *path, const char *json) {
  blob *text = requote(json);
  write_file(path, text->bytes);
  blob_release(text);
}

outcome rig_make(rig *rig, const char *name, const char *scene) {
  reply made;
  blob *text = requote(scene);
  hub_make_world(rig->hub, name, text, reply_to(&made));
  blob_release(text);
  return rig_wait(rig, &made);
}

static room *find(rig *rig, const char *name) {
  room *room = hub_find(rig->hub, name);
  CHECK_THAT(room, "there is no world named %s", name);
  return room;
}

void rig_post(rig *rig, const char *name, role sender, const char *command, reply *reply) {
  room *room = find(rig, name);
  blob *text = requote(command);
  outcome refusal = {.verdict = VERDICT_INVALID};
  json_t *json = tarn_json_parse(text->bytes, &refusal.problem);
  order order;
  if (json && room_read_order(room, json, &order, &refusal.problem))
    room_submit(room, &order, sender, reply_to(reply));
  else
    answer_with(reply_to(reply), &refusal);
  json_decref(json);
  blob_release(text);
  room_release(room);
}

outcome rig_send(rig *rig, const char *name, role sender, const char *command) {
  reply sent;
  rig_post(rig, name, sender, command, &sent);
  return rig_wait(rig, &sent);
}

room_status rig_status(rig *rig, const char *name) {
  room *room = find(rig, name);
  room_status status = room_status_of(room);
  room_release(room);
  return status;
}

char *rig_export(rig *rig, const char *name) {
  room *room = find(rig, name);
  reply exported;
  room_export_scene(room, reply_to(&exported));
  room_release(room);
  outcome result = rig_wait(rig, &exported);
  CHECK_THAT(result.body, "%s", result.problem.text);
  char *text = strndup((const char *)result.body->bytes.data, result.body->bytes.size);
  blob_release(result.body);
  return text;
}

static void ignore([[maybe_unused]] void *context) {}

outlet *rig_outlet(rig *rig, const char *name) {
  room *room = find(rig, name);
  outlet *outlet = outlet_open(room, (waker){.wake = ignore});
  room_release(room);
  return outlet;
}
