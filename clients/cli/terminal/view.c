/* `tarn watch` in a terminal. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tarn/rack_picture.h>

#include "../common.h"
#include "../live.h"
#include "../watch.h"
#include "console.h"
#include "mosaic.h"

enum {
  FRAMES_PER_SECOND = 30,
  REMARK_SECONDS = 4,
  DROP_STRENGTH = -3072,
  WAKE_STRENGTH = -1024,
  NO_BOTTLE = -1
};

typedef struct view {
  live source;
  tarn_camera *camera;
  mosaic screen;
  tarn_point pointer; /* where the last press or drag was */
  int chosen_bottle;
  bool offline;
  tarn_problem remark; /* takes the place of the hints for a while */
  double remark_until;
} view;

static void note_refusal(view *self, tarn_bytes reply) {
  json_t *json = json_loadb((const char *)reply.data, reply.size, 0, nullptr);
  const char *error = json_string_value(json_object_get(json, "error"));
  tarn_fail(&self->remark, "%s", error ? error : "refused");
  self->remark_until = monotonic_seconds() + REMARK_SECONDS;
  json_decref(json);
}

static void take_event(view *self, int timeout_ms) {
  tarn_problem problem;
  tarn_event event;
  require(tarn_client_next(self->source.client, timeout_ms, &event, &problem), &problem);
  if (event.type == TARN_EVENT_LOST || event.type == TARN_EVENT_BACK)
    self->offline = event.type == TARN_EVENT_LOST;
  if (event.type == TARN_EVENT_REPLY && !event.ok) note_refusal(self, event.data);
  live_take(&self->source, &event);
  live_play(&self->source, UINT64_MAX, nullptr);
}

static void send_command(view *self, json_t *command) {
  tarn_problem problem;
  char *text = require_memory(json_dumps(require_memory(command), JSON_COMPACT));
  require(tarn_client_send(self->source.client, text, strlen(text), &problem), &problem);
  free(text);
  json_decref(command);
}

/* A drop must be a few dots wide, or its waves are too fine to see. */
static void touch_pond(view *self, input_type type, tarn_point at) {
  int radius = 3 * self->screen.picture_width / self->screen.width + 2;
  if (radius > TARN_DROP_MAX_RADIUS / 4) radius = TARN_DROP_MAX_RADIUS / 4;
  if (type == INPUT_PRESS)
    send_command(self, json_pack("{ss si si si si}", "op", "drop", "x", at.x, "y", at.y, "radius", radius,
                                 "strength", DROP_STRENGTH));
  else
    send_command(self, json_pack("{ss si si si si si si}", "op", "stroke", "x0", self->pointer.x, "y0",
                                 self->pointer.y, "x1", at.x, "y1", at.y, "radius", radius, "strength",
                                 WAKE_STRENGTH));
  self->pointer = at;
}

static int bottle_at(const view *self, const tarn_rack *rack, tarn_point at) {
  for (int bottle = 0; bottle < rack->board.count; bottle++) {
    tarn_box box =
        tarn_rack_bottle_box(rack, bottle, self->screen.picture_width, self->screen.picture_height);
    if (at.x >= box.x && at.x < box.x + box.width && at.y >= box.y && at.y < box.y + box.height)
      return bottle;
  }
  return NO_BOTTLE;
}

static void touch_rack(view *self, const tarn_rack *rack, tarn_point at) {
  int from = self->chosen_bottle, to = bottle_at(self, rack, at);
  self->chosen_bottle = from == NO_BOTTLE ? to : NO_BOTTLE;
  if (from != NO_BOTTLE && to != NO_BOTTLE && from != to)
    send_command(self, json_pack("{sssisi}", "op", "pour", "from", from, "to", to));
}

/* False when the user has had enough. */
static bool take_input(view *self) {
  for (console_input input; console_read(&input);) {
    if (input.type == INPUT_KEY && (input.key == 'q' || input.key == 'Q')) return false;
    const tarn_world *world = live_world(&self->source);
    tarn_point at;
    if (input.type == INPUT_KEY || !world || self->offline) continue;
    if (!mosaic_locate(&self->screen, input.column, input.row, &at)) continue;
    if (tarn_world_pond(world))
      touch_pond(self, input.type, at);
    else if (input.type == INPUT_PRESS)
      touch_rack(self, tarn_world_rack(world), at);
  }
  return true;
}

static const char *advice(const view *self) {
  const tarn_hello *hello = tarn_client_hello(self->source.client);
  if (self->offline) return "disconnected; trying again";
  if (monotonic_seconds() < self->remark_until) return self->remark.text;
  if (strcmp(hello->role, "watch") == 0) return "watching only";
  if (hello->kind == TARN_WORLD_POND) return "click to drop, drag for a wake";
  return self->chosen_bottle == NO_BOTTLE ? "click a bottle to pour from" : "now click one to pour into";
}

static void draw(view *self) {
  const tarn_world *world = tarn_follower_world(self->source.follower);
  if (!world) return;
  const tarn_hello *hello = tarn_client_hello(self->source.client);
  tarn_problem problem;
  tarn_image picture;
  char caption[1024];
  require(tarn_camera_draw(self->camera, world, &picture, &problem), &problem);
  snprintf(caption, sizeof caption, " %s | tick %" PRIu64 " | %s | q quits",
           hello->title[0] ? hello->title : hello->world, tarn_world_tick(world), advice(self));
  const tarn_settings *settings = tarn_world_settings(world);
  bool lit = settings && settings->look.view == TARN_VIEW_PICTURE;
  mosaic_draw(&self->screen, &picture, lit ? tarn_world_pond(world) : nullptr, caption);
}

void watch_in_terminal(tarn_client *client, const tarn_compute *compute) {
  tarn_assets *assets = require_memory(tarn_assets_create());
  view self = {.source = live_follow(client, compute, assets),
               .camera = require_memory(tarn_camera_create(assets, compute)),
               .chosen_bottle = NO_BOTTLE};
  console_open();
  while (!interrupted() && take_input(&self)) {
    double began = monotonic_seconds();
    draw(&self);
    /* A slow terminal gets fewer frames, so that the stream has at least half of the time. */
    double now = monotonic_seconds(), next_frame = fmax(began + 1.0 / FRAMES_PER_SECOND, 2 * now - began);
    while (now < next_frame) {
      take_event(&self, (int)ceil((next_frame - now) * 1000));
      now = monotonic_seconds();
    }
  }
  console_close();
  mosaic_free(&self.screen);
  tarn_camera_destroy(self.camera);
  live_close(&self.source);
  tarn_assets_destroy(assets);
}
