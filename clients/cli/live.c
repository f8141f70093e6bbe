#include "live.h"

#include <string.h>

#include "common.h"

live live_follow(tarn_client *client, const tarn_compute *compute, tarn_assets *assets) {
  live self = {.client = client, .assets = assets};
  require_ok(tarn_follower_create(compute, &self.follower));
  return self;
}

void live_close(live *self) {
  tarn_client_close(self->client);
  tarn_follower_destroy(self->follower);
}

tarn_world *live_world(live *self) {
  bool exact = tarn_follower_progress(self->follower).sync == TARN_SYNC_EXACT;
  return exact ? tarn_follower_world(self->follower) : nullptr;
}

uint64_t live_queued_ticks(const live *self) {
  return tarn_follower_progress(self->follower).queued_ticks;
}

static void fetch_image(live *self, const tarn_image_hash *hash, tarn_layer layer) {
  char name[TARN_IMAGE_NAME_SIZE];
  tarn_image_name(hash, name);
  if (!name[0] || tarn_assets_find(self->assets, name)) return;
  tarn_problem problem;
  tarn_buffer png = {};
  require(tarn_client_fetch_image(self->client, hash, &png, &problem), &problem);
  const tarn_asset *asset =
      tarn_assets_add_file(self->assets, tarn_buffer_bytes(&png), layer, 0, 0, &problem);
  if (!asset) exit_failure("the image %s: %s", name, problem.text);
  if (strcmp(asset->name, name) != 0) exit_failure("the server sent another image for %s", name);
  tarn_buffer_free(&png);
}

static void fetch_images(live *self) {
  const tarn_settings *settings = tarn_world_settings(tarn_follower_world(self->follower));
  if (!self->assets || !settings) return;
  fetch_image(self, &settings->images[TARN_LAYER_FLOOR], TARN_LAYER_FLOOR);
  fetch_image(self, &settings->images[TARN_LAYER_BARRIER], TARN_LAYER_BARRIER);
}

/* No keyframe can mend a lack of memory or a newer format. */
static bool is_in_step(tarn_status status) {
  if (status == TARN_ERROR_MEMORY || status == TARN_ERROR_VERSION) require_ok(status);
  if (status) warn_user("%s; asking for a new keyframe", tarn_status_message(status));
  return !status;
}

static tarn_bytes take_records(tarn_bytes *records, uint64_t count) {
  tarn_bytes record = {};
  for (uint64_t i = 0; i < count; i++) require_ok(tarn_ticks_next_record(records, &record));
  return record;
}

bool live_take(live *self, const tarn_event *event) {
  const tarn_world *world = tarn_follower_world(self->follower);
  if (world && (event->type == TARN_EVENT_BACK || event->type == TARN_EVENT_HELLO))
    self->rewound |= tarn_client_hello(self->client)->tick < tarn_world_tick(world);
  if (event->type != TARN_EVENT_MESSAGE) return false;

  uint64_t worlds = tarn_follower_progress(self->follower).worlds;
  if (!is_in_step(tarn_client_receive(self->client, self->follower, event->data))) return false;
  tarn_ticks ticks;
  if (live_queued_ticks(self) && tarn_ticks_parse(event->data, &ticks) == TARN_OK) {
    self->records = ticks.records;
    take_records(&self->records, ticks.count - live_queued_ticks(self)); /* those that it already had */
  }
  bool replaced = tarn_follower_progress(self->follower).worlds != worlds && live_world(self);
  if (replaced) fetch_images(self);
  return replaced;
}

bool live_play(live *self, uint64_t most, tarn_bytes *record) {
  uint64_t queued = live_queued_ticks(self), count = most < queued ? most : queued;
  if (!count) return true;
  tarn_bytes last = take_records(&self->records, count);
  if (record) *record = last;
  if (!is_in_step(tarn_client_play(self->client, self->follower, count))) return false;
  fetch_images(self);
  return true;
}
