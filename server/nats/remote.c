#include "remote.h"

#include <math.h>
#include <stdlib.h>
#include <tarn/stream.h>

#include "replica.h"
#include "worlds/room_state.h"

/* Past this, frames are dropped, and the replica asks again for what it lacks. */
enum { MOST_WAITING_BYTES = 256 << 20 };

/* A viewer who reloads the page does not cost the origin a keyframe. */
static constexpr nanoseconds LINGER = 2 * SECOND;
static constexpr nanoseconds COMMAND_PATIENCE = 10 * SECOND;
static constexpr nanoseconds FILE_PATIENCE = 60 * SECOND;

typedef struct frame {
  uint32_t era;
  blob *message;
} frame;

typedef struct remote {
  source source;
  room *room;
  bus *bus;
  calls *calls;
  replica *replica; /* these three are the room thread's */
  nanoseconds linger_until;
  bool was_watched;

  pthread_mutex_t lock; /* guards the rest */
  claim claim;
  bool away, moved, following;
  tarn_buffer frames; /* of frame */
  size_t waiting_bytes;
} remote;

static remote *remote_of(room *room) {
  return (remote *)room->source;
}

static void set_pace(room *room, double tick_zero_ms, uint64_t tick) {
  double beats = (tick_zero_ms - clock_unix_ms(0)) * TARN_TICKS_PER_SECOND / 1000;
  room_set_pace(room,
                (pace){.beat_zero = llround(beats), .beat_fraction = beats - round(beats), .tick = tick});
}

/* `replica` may be nullptr. */
static void pass_frames(tarn_buffer *frames, replica *replica, nanoseconds now) {
  const frame *each = (const frame *)frames->data;
  for (size_t i = 0; i < frames->size / sizeof *each; i++) {
    if (replica) replica_take(replica, each[i].era, each[i].message->bytes, now);
    blob_release(each[i].message);
  }
  tarn_buffer_free(frames);
}

static const tarn_world *world_of(source *source) {
  replica *replica = ((remote *)source)->replica;
  return replica ? replica_world(replica) : nullptr;
}

static void stop_following(remote *remote) {
  replica_close(remote->replica);
  remote->replica = nullptr;
}

static nanoseconds run(source *source, nanoseconds now) {
  remote *remote = (struct remote *)source;
  bool watched = feed_is_watched(remote->room->feed);
  if (watched || remote->was_watched) remote->linger_until = now + LINGER;
  remote->was_watched = watched;

  pthread_mutex_lock(&remote->lock);
  claim claim = remote->claim;
  tarn_buffer frames = remote->frames;
  bool moved = remote->moved, following = remote->following = now < remote->linger_until;
  remote->frames = (tarn_buffer){};
  remote->waiting_bytes = 0;
  remote->moved = false;
  pthread_mutex_unlock(&remote->lock);

  if (moved || !following) stop_following(remote);
  if (following) set_pace(remote->room, claim.tick_zero_ms, claim.tick); /* a keyframe brings a hello */
  pass_frames(&frames, remote->replica, now);
  if (!following) return NEVER;
  if (!remote->replica) remote->replica = replica_open(remote->bus, remote->room, &claim);
  return remote->replica ? replica_keep_up(remote->replica, now) : now + SECOND;
}

static void call_origin(remote *remote, json_t *header, tarn_bytes body, nanoseconds patience, answer reply) {
  pthread_mutex_lock(&remote->lock);
  uint64_t origin = remote->claim.origin, world = remote->claim.world;
  bool away = remote->away;
  pthread_mutex_unlock(&remote->lock);
  if (away) {
    json_decref(header);
    answer_unreachable(reply);
    return;
  }
  json_object_set_new(header, "name", json_string(remote->room->facts.name));
  json_object_set_new(header, "world", json_integer((json_int_t)world));
  calls_start(remote->calls, (call_request){origin, header, body, patience, remote->room}, reply);
}

static void submit(source *source, order *order, role sender, answer reply) {
  room_count_command(((remote *)source)->room);
  call_origin((remote *)source, json_pack("{ss si}", "for", "command", "role", sender),
              tarn_buffer_bytes(&order->encoded), COMMAND_PATIENCE, reply);
}

static void upload(source *source, blob *file, const char *file_name, tarn_layer layer, role sender,
                   answer reply) {
  tarn_problem printable;
  tarn_fail(&printable, "%s", file_name ? file_name : "");
  call_origin(
      (remote *)source,
      json_pack("{ss si si ss}", "for", "upload", "role", sender, "layer", layer, "file", printable.text),
      file->bytes, FILE_PATIENCE, reply);
}

static void fetch(source *source, const char *what, answer reply) {
  call_origin((remote *)source, json_pack("{ss}", "for", what), (tarn_bytes){}, FILE_PATIENCE, reply);
}

static void close_remote(source *source, [[maybe_unused]] bool erase) {
  remote *remote = (struct remote *)source;
  remote_mark_away(remote->room);
  stop_following(remote);
}

static void destroy(source *source) {
  remote *remote = (struct remote *)source;
  pass_frames(&remote->frames, nullptr, 0);
  pthread_mutex_destroy(&remote->lock);
  free(remote);
}

room *remote_open(const claim *claim, bus *bus, calls *calls, const services *services,
                  tarn_problem *problem) {
  room *room = room_create(&claim->facts, gallery_create(), services, problem);
  if (!room) return nullptr;
  remote *remote = malloc(sizeof *remote);
  if (!remote) {
    room_release(room);
    tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
    return nullptr;
  }
  *remote = (struct remote){.source = {run, world_of, submit, upload, fetch, close_remote, destroy},
                            .room = room,
                            .bus = bus,
                            .calls = calls};
  pthread_mutex_init(&remote->lock, nullptr);
  room->source = &remote->source;
  remote_update(room, claim);
  return room;
}

void remote_update(room *room, const claim *claim) {
  remote *remote = remote_of(room);
  pthread_mutex_lock(&remote->lock);
  bool moved = claim->origin != remote->claim.origin || claim->world != remote->claim.world;
  remote->moved |= moved;
  remote->claim = *claim;
  remote->away = false;
  pthread_mutex_unlock(&remote->lock);
  set_pace(room, claim->tick_zero_ms, claim->tick);
  if (moved) sleeper_poke(&room->thread);
}

void remote_mark_away(room *room) {
  remote *remote = remote_of(room);
  pthread_mutex_lock(&remote->lock);
  remote->away = true;
  pthread_mutex_unlock(&remote->lock);
}

bool remote_origin(room *room, uint64_t *origin) {
  remote *remote = remote_of(room);
  pthread_mutex_lock(&remote->lock);
  *origin = remote->claim.origin;
  bool present = !remote->away;
  pthread_mutex_unlock(&remote->lock);
  return present;
}

void remote_take_frame(room *room, const parcel *parcel) {
  remote *remote = remote_of(room);
  frame taken = {(uint32_t)number_at(parcel->header, "era"), blob_copy(parcel->body)};
  const json_t *tick_zero_ms = json_object_get(parcel->header, "tick_zero_ms");
  tarn_ticks ticks;
  bool has_ticks = tarn_ticks_parse(parcel->body, &ticks) == TARN_OK;
  pthread_mutex_lock(&remote->lock);
  if (tick_zero_ms) remote->claim.tick_zero_ms = json_number_value(tick_zero_ms);
  if (has_ticks) remote->claim.tick = ticks.first_tick + ticks.count;
  bool kept = taken.message && remote->following && remote->waiting_bytes < MOST_WAITING_BYTES;
  if (kept) tarn_buffer_append(&remote->frames, &taken, sizeof taken);
  kept &= !remote->frames.failed;
  if (kept) remote->waiting_bytes += parcel->body.size + sizeof taken + sizeof(blob);
  pthread_mutex_unlock(&remote->lock);
  if (kept)
    sleeper_poke(&room->thread);
  else
    blob_release(taken.message);
}
