#include "replica.h"

#include <stdlib.h>
#include <tarn/deflate.h>

#include "subjects.h"
#include "worlds/log.h"
#include "worlds/room_state.h"

typedef enum lack { LACKS_NOTHING, LACKS_TICKS, LACKS_KEYFRAME } lack;
static const char *const LACK_NAMES[] = {"", "ticks", "keyframe"};

struct replica {
  bus *bus;
  room *room;
  uint64_t origin, world;
  subscription *ticks;
  tarn_follower *follower;
  uint32_t era; /* of the origin's stream, as of the last keyframe */
  lack lacks;
  nanoseconds speak_at;
  log_limit trouble_log;
};

replica *replica_open(bus *bus, room *room, const claim *claim) {
  replica *replica = malloc(sizeof *replica);
  if (!replica) return nullptr;
  *replica = (struct replica){
      .bus = bus, .room = room, .origin = claim->origin, .world = claim->world, .lacks = LACKS_KEYFRAME};
  replica->ticks = bus_subscribe(bus, subject_of_ticks(bus, claim->origin, claim->world).text);
  if (replica->ticks && tarn_follower_create(&room->services->compute, &replica->follower) == TARN_OK)
    return replica;
  replica_close(replica);
  return nullptr;
}

void replica_close(replica *replica) {
  if (!replica) return;
  bus_unsubscribe(replica->ticks);
  tarn_follower_destroy(replica->follower);
  free(replica);
}

const tarn_world *replica_world(replica *replica) {
  return replica->lacks == LACKS_KEYFRAME ? nullptr : tarn_follower_world(replica->follower);
}

static void find_lacking(replica *replica, lack lacks, const char *why) {
  if (replica->lacks >= lacks) return;
  if (why && log_due(&replica->trouble_log))
    log_line("%s: %s; asking the origin again", replica->room->facts.name, why);
  replica->lacks = lacks;
  replica->speak_at = 0;
}

static tarn_status take_keyframe_part(replica *replica, uint32_t era, tarn_bytes message, nanoseconds now) {
  uint64_t worlds = tarn_follower_progress(replica->follower).worlds;
  replica->speak_at = now + FOLLOW_INTERVAL; /* it is on its way, so asking again would only repeat it */
  tarn_status status = tarn_follower_take(replica->follower, message);
  if (status != TARN_OK || tarn_follower_progress(replica->follower).worlds == worlds) return status;
  replica->era = era;
  replica->lacks = LACKS_NOTHING;
  feed_start_over(replica->room->feed);
  return TARN_OK;
}

/* The records go out before they are played, so the edge's own step adds nothing to the latency. */
static tarn_status pass_on_and_play(replica *replica, tarn_ticks ticks, uint64_t first_new) {
  for (uint64_t tick = ticks.first_tick; tick < ticks.first_tick + ticks.count; tick++) {
    tarn_bytes record;
    tarn_status status = tarn_ticks_next_record(&ticks.records, &record);
    if (status != TARN_OK) return status;
    if (tick >= first_new) feed_append(replica->room->feed, tick, record);
  }
  feed_publish(replica->room->feed);
  nanoseconds start = clock_now();
  uint64_t count = tarn_follower_progress(replica->follower).queued_ticks;
  tarn_status status = tarn_follower_play(replica->follower, count);
  room_count_ticks(replica->room, count, clock_now() - start);
  return status;
}

static tarn_status take_ticks(replica *replica, uint32_t era, tarn_bytes message) {
  if (era != replica->era) find_lacking(replica, LACKS_KEYFRAME, nullptr);
  const tarn_world *world = replica_world(replica);
  if (!world) return TARN_OK;
  tarn_ticks ticks;
  tarn_status status = tarn_ticks_parse(message, &ticks);
  if (status != TARN_OK) return status;
  uint64_t next = tarn_world_tick(world);
  if (ticks.first_tick > next) {
    find_lacking(replica, LACKS_TICKS, tarn_status_message(TARN_ERROR_GAP));
    return TARN_OK;
  }
  replica->lacks = LACKS_NOTHING;
  status = tarn_follower_take(replica->follower, message);
  return status == TARN_OK ? pass_on_and_play(replica, ticks, next) : status;
}

void replica_take(replica *replica, uint32_t era, tarn_bytes message, nanoseconds now) {
  bool is_keyframe = message.size > 0 && message.data[0] == TARN_MESSAGE_KEYFRAME;
  tarn_status status =
      is_keyframe ? take_keyframe_part(replica, era, message, now) : take_ticks(replica, era, message);
  if (status != TARN_OK) find_lacking(replica, LACKS_KEYFRAME, tarn_status_message(status));
}

nanoseconds replica_keep_up(replica *replica, nanoseconds now) {
  if (now < replica->speak_at) return replica->speak_at;
  const tarn_world *world = replica_world(replica);
  json_t *follow =
      json_pack("{ss ss sI ss sI sI}", "type", "follow", "name", replica->room->facts.name, "world",
                (json_int_t)replica->world, "lacks", LACK_NAMES[replica->lacks], "era",
                (json_int_t)replica->era, "tick", (json_int_t)(world ? tarn_world_tick(world) : 0));
  bool sent = bus_send(replica->bus, subject_of_origin(replica->bus, replica->origin).text,
                       subject_of_call(replica->bus, 0).text, follow, (tarn_bytes){});
  replica->speak_at = now + (sent ? FOLLOW_INTERVAL : FOLLOW_INTERVAL / 4);
  return replica->speak_at;
}
