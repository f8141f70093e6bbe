#include <tarn/follower.h>

#include <stdlib.h>
#include <string.h>

#include "stream/codec.h"
#include "stream/record.h"
#include "world/state.h"

enum { QUEUE_MAX_BYTES = 256 << 20 };

/* A keyframe whose parts are arriving. */
typedef struct assembly {
  tarn_keyframe_part first;
  tarn_buffer deflated;
} assembly;

struct tarn_follower {
  tarn_compute compute;
  tarn_world *world;
  tarn_progress progress;

  tarn_buffer queue; /* tick records, of which the first `queue_read` bytes have been played */
  size_t queue_read;

  assembly assemblies[2]; /* by `setup_only`, since a preview may come amid a keyframe */
  assembly *inflating_keyframe;
  tarn_snapshot inflating_snapshot; /* its scale is 0 if there is none */
  tarn_buffer body, heights;
};

tarn_status tarn_follower_create(const tarn_compute *compute, tarn_follower **follower) {
  *follower = calloc(1, sizeof **follower);
  if (!*follower) return TARN_ERROR_MEMORY;
  if (compute) (*follower)->compute = *compute;
  return TARN_OK;
}

void tarn_follower_destroy(tarn_follower *follower) {
  if (!follower) return;
  tarn_world_destroy(follower->world);
  tarn_buffer_free(&follower->queue);
  tarn_buffer_free(&follower->assemblies[0].deflated);
  tarn_buffer_free(&follower->assemblies[1].deflated);
  tarn_buffer_free(&follower->body);
  tarn_buffer_free(&follower->heights);
  free(follower);
}

tarn_world *tarn_follower_world(tarn_follower *follower) {
  return follower->world;
}

tarn_progress tarn_follower_progress(const tarn_follower *follower) {
  return follower->progress;
}

static void start_over(tarn_follower *follower, tarn_sync sync) {
  follower->progress.sync = follower->world ? sync : TARN_SYNC_NONE;
  follower->progress.queued_ticks = 0;
  follower->queue_read = 0;
  tarn_buffer_clear(&follower->queue);
}

/* After any failure the world can still be shown, but no longer followed. */
static tarn_status settle(tarn_follower *follower, tarn_status status) {
  if (status) start_over(follower, TARN_SYNC_PREVIEW);
  return status;
}

static tarn_status ask_to_inflate(tarn_follower *follower, tarn_bytes deflated, size_t size,
                                  tarn_inflation *inflation) {
  tarn_buffer_clear(&follower->body);
  *inflation = (tarn_inflation){deflated, tarn_buffer_extend(&follower->body, size), size};
  return inflation->into ? TARN_OK : TARN_ERROR_MEMORY;
}

static bool continues(const assembly *keyframe, const tarn_keyframe_part *part) {
  return part->offset == keyframe->deflated.size && part->tick == keyframe->first.tick &&
         part->body_size == keyframe->first.body_size && part->deflated_size == keyframe->first.deflated_size;
}

static tarn_status receive_keyframe(tarn_follower *follower, tarn_bytes message, tarn_inflation *inflation) {
  tarn_keyframe_part part;
  tarn_status status = tarn_keyframe_parse_part(message, &part);
  if (status) return status;
  assembly *keyframe = &follower->assemblies[part.setup_only];
  if (!part.offset) {
    keyframe->first = part;
    tarn_buffer_clear(&keyframe->deflated);
  }
  if (!continues(keyframe, &part)) return TARN_ERROR_DAMAGED;
  tarn_buffer_append(&keyframe->deflated, part.share.data, part.share.size);
  if (keyframe->deflated.failed) return TARN_ERROR_MEMORY;
  if (keyframe->deflated.size < part.deflated_size) return TARN_OK;
  status = ask_to_inflate(follower, tarn_buffer_bytes(&keyframe->deflated), part.body_size, inflation);
  if (!status) follower->inflating_keyframe = keyframe;
  return status;
}

static tarn_status receive_snapshot(tarn_follower *follower, tarn_bytes message, tarn_inflation *inflation) {
  tarn_snapshot snapshot;
  tarn_status status = tarn_snapshot_parse(message, &snapshot);
  if (status || !follower->world) return status;
  status =
      ask_to_inflate(follower, snapshot.deflated, 2 * (size_t)snapshot.width * snapshot.height, inflation);
  if (!status) follower->inflating_snapshot = snapshot;
  return status;
}

static void discard_played(tarn_follower *follower) {
  tarn_buffer *queue = &follower->queue;
  if (!follower->queue_read || follower->queue_read < queue->size / 2) return;
  queue->size -= follower->queue_read;
  memmove(queue->data, queue->data + follower->queue_read, queue->size);
  follower->queue_read = 0;
}

static tarn_status receive_ticks(tarn_follower *follower, tarn_bytes message) {
  tarn_ticks ticks;
  tarn_status status = tarn_ticks_parse(message, &ticks);
  if (status || follower->progress.sync != TARN_SYNC_EXACT) return status;
  uint64_t wanted = follower->world->tick + follower->progress.queued_ticks, fresh_count = 0;
  if (ticks.first_tick > wanted) return TARN_ERROR_GAP;
  wire_reader in = {.rest = ticks.records};
  tarn_bytes fresh = {};
  for (uint64_t tick = ticks.first_tick; tick < ticks.first_tick + ticks.count; tick++) {
    if (tick == wanted) fresh = in.rest;
    fresh_count += tick >= wanted;
    tarn_record_read(&in);
  }
  if (in.failed || in.rest.size) return TARN_ERROR_DAMAGED;
  discard_played(follower);
  if (follower->queue.size + fresh.size > QUEUE_MAX_BYTES) return TARN_ERROR_TOO_LARGE;
  tarn_buffer_append(&follower->queue, fresh.data, fresh.size);
  follower->progress.queued_ticks += fresh_count;
  return follower->queue.failed ? TARN_ERROR_MEMORY : TARN_OK;
}

tarn_status tarn_follower_receive(tarn_follower *follower, tarn_bytes message, tarn_inflation *inflation) {
  *inflation = (tarn_inflation){};
  follower->inflating_keyframe = nullptr;
  follower->inflating_snapshot.scale = 0;
  switch (message.size ? message.data[0] : 0) {
  case TARN_MESSAGE_KEYFRAME:
    return settle(follower, receive_keyframe(follower, message, inflation));
  case TARN_MESSAGE_TICKS:
    return settle(follower, receive_ticks(follower, message));
  case TARN_MESSAGE_SNAPSHOT:
    return settle(follower, receive_snapshot(follower, message, inflation));
  default:
    return settle(follower, TARN_ERROR_DAMAGED);
  }
}

static tarn_status take_keyframe(tarn_follower *follower, assembly *keyframe) {
  tarn_world *world = nullptr;
  tarn_status status = tarn_keyframe_read_body(&keyframe->first, tarn_buffer_bytes(&follower->body),
                                               &follower->compute, &world);
  /* Keyframes are rare and large, so their memory is not kept. */
  tarn_buffer_free(&keyframe->deflated);
  tarn_buffer_free(&follower->body);
  if (status) return status;
  if (follower->world) world->setup_version += follower->world->setup_version;
  tarn_world_destroy(follower->world);
  follower->world = world;
  follower->progress.worlds++;
  start_over(follower, keyframe->first.setup_only ? TARN_SYNC_PREVIEW : TARN_SYNC_EXACT);
  return TARN_OK;
}

static tarn_status take_snapshot(tarn_follower *follower, const tarn_snapshot *snapshot) {
  tarn_buffer_clear(&follower->heights);
  int16_t *heights = (int16_t *)tarn_buffer_extend(&follower->heights, follower->body.size);
  if (!heights) return TARN_ERROR_MEMORY;
  start_over(follower, TARN_SYNC_PREVIEW);
  tarn_status status = tarn_snapshot_read_body(snapshot, tarn_buffer_bytes(&follower->body), heights);
  return status ? status : tarn_snapshot_show(snapshot, heights, follower->world);
}

tarn_status tarn_follower_inflated(tarn_follower *follower) {
  assembly *keyframe = follower->inflating_keyframe;
  tarn_snapshot snapshot = follower->inflating_snapshot;
  follower->inflating_keyframe = nullptr;
  follower->inflating_snapshot.scale = 0;
  if (keyframe) return settle(follower, take_keyframe(follower, keyframe));
  return snapshot.scale ? settle(follower, take_snapshot(follower, &snapshot)) : TARN_ERROR_ARGUMENT;
}

static tarn_status apply_all(tarn_world *world, tarn_bytes commands) {
  tarn_status status = TARN_OK;
  while (commands.size && !status) {
    tarn_command command;
    status = tarn_command_decode(&commands, &command);
    if (!status) status = tarn_world_apply(world, &command);
  }
  return status;
}

static tarn_status verify(tarn_follower *follower, uint64_t checksum) {
  if (tarn_world_checksum(follower->world) != checksum) return TARN_ERROR_CHECKSUM;
  follower->progress.checksums++;
  follower->progress.checked_tick = follower->world->tick;
  follower->progress.checksum = checksum;
  return TARN_OK;
}

tarn_status tarn_follower_play(tarn_follower *follower, uint64_t ticks) {
  if (ticks > follower->progress.queued_ticks) ticks = follower->progress.queued_ticks;
  if (!ticks) return TARN_OK;
  const tarn_buffer *queue = &follower->queue;
  wire_reader in = {.rest = {queue->data + follower->queue_read, queue->size - follower->queue_read}};
  tarn_status status = TARN_OK;
  uint64_t owed = 0; /* ticks read but not yet stepped, so that their steps fuse */
  world_begin_batch(follower->world);
  for (uint64_t i = 0; i < ticks && !status; i++) {
    tick_record record = tarn_record_read(&in);
    if (record.commands.size) {
      tarn_world_advance(follower->world, owed);
      owed = 0;
      status = apply_all(follower->world, record.commands);
    }
    owed++;
    if (status || !record.has_checksum) continue;
    tarn_world_advance(follower->world, owed);
    owed = 0;
    world_end_batch(follower->world); /* several threads read the pond to hash it */
    status = verify(follower, record.checksum);
    world_begin_batch(follower->world);
  }
  tarn_world_advance(follower->world, owed);
  world_end_batch(follower->world);
  follower->queue_read = queue->size - in.rest.size;
  follower->progress.queued_ticks -= ticks;
  return settle(follower, status);
}
