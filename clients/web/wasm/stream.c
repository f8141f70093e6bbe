/* Messages in, ticks played: the follower, for the page. */
#include "bridge.h"

static tarn_follower *follower;
static tarn_buffer message;
static tarn_inflation inflation;

tarn_world *bridge_world(void) {
  return follower ? tarn_follower_world(follower) : nullptr;
}

EXPORT(const char *, status_message, (tarn_status status)) {
  return tarn_status_message(status);
}

/* Forgets the world, ready for a new connection. */
EXPORT(tarn_status, stream_restart, (void)) {
  if (follower) tarn_follower_destroy(follower);
  follower = nullptr;
  return tarn_follower_create(nullptr, &follower);
}

/* Where the page is to put the next message; nullptr if there is no room. */
EXPORT(uint8_t *, stream_reserve, (size_t size)) {
  tarn_buffer_clear(&message);
  return tarn_buffer_extend(&message, size);
}

EXPORT(tarn_status, stream_receive, (void)) {
  return tarn_follower_receive(follower, tarn_buffer_bytes(&message), &inflation);
}

EXPORT(void, stream_report_inflation, (void)) {
  report("from", (uintptr_t)inflation.deflated.data);
  report("fromSize", inflation.deflated.size);
  report("into", (uintptr_t)inflation.into);
  report("size", inflation.size);
}

EXPORT(tarn_status, stream_inflated, (void)) {
  return tarn_follower_inflated(follower);
}

EXPORT(tarn_status, stream_play, (uint32_t ticks)) {
  return tarn_follower_play(follower, ticks);
}

/* A paused world is still too, but a drop changes its picture. */
static bool looks_still(const tarn_world *world) {
  const tarn_pond *pond = tarn_world_pond(world);
  return pond ? tarn_pond_is_still(pond) : tarn_world_is_still(world);
}

EXPORT(void, stream_report_progress, (void)) {
  tarn_progress progress = tarn_follower_progress(follower);
  const tarn_world *world = bridge_world();
  report("sync", progress.sync);
  report("queued", progress.queued_ticks);
  report("keyframes", progress.worlds);
  report("checksums", progress.checksums);
  report("checkedTick", progress.checked_tick);
  report("tick", world ? tarn_world_tick(world) : 0);
  report("setupVersion", world ? tarn_world_setup_version(world) : 0);
  report("still", !world || looks_still(world));
}

EXPORT(uint64_t, stream_checksum, (void)) {
  return tarn_follower_progress(follower).checksum;
}
