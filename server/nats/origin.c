#include "origin.h"

#include <stdlib.h>

#include "claim.h"
#include "relay.h"
#include "subjects.h"
#include "worlds/hub_state.h"
#include "worlds/log.h"

typedef struct followed {
  uint64_t world;
  relay *relay;
  nanoseconds last_heard;
  LIST_ENTRY(followed) link;
} followed;

struct origin {
  hub *hub;
  bus *bus;
  nanoseconds announce_at;
  bool was_connected;
  LIST_HEAD(, followed) followed;
};

static void forget(followed *world) {
  LIST_REMOVE(world, link);
  relay_close(world->relay);
  free(world);
}

typedef struct listing {
  uint64_t origin;
  json_t *worlds;
} listing;

static void list_world(void *context, room *room) {
  listing *listing = context;
  claim claim = claim_of_room(room, listing->origin);
  json_array_append_new(listing->worlds, claim_to_json(&claim));
}

static void announce(origin *origin) {
  listing listing = {bus_id(origin->bus), json_array()};
  hub_each_room(origin->hub, list_world, &listing);
  bus_send(origin->bus, subject_of_worlds(origin->bus).text, nullptr,
           json_pack("{ss sI so}", "type", "worlds", "outages", (json_int_t)bus_outages(origin->bus),
                     "worlds", listing.worlds),
           (tarn_bytes){});
}

static nanoseconds work(void *context, nanoseconds now) {
  origin *origin = context;
  bool connected = bus_is_connected(origin->bus);
  for (followed *world = LIST_FIRST(&origin->followed), *next; world; world = next) {
    next = LIST_NEXT(world, link);
    /* The history is kept through an outage, so that edges and their viewers need no new keyframe. */
    if (!connected) world->last_heard = now;
    if (now - world->last_heard > FOLLOWER_SILENCE || !relay_pump(world->relay, now)) forget(world);
  }
  if (!connected) origin->announce_at = now + ANNOUNCE_INTERVAL;
  bool is_back = connected && !origin->was_connected;
  origin->was_connected = connected;
  if (is_back || now >= origin->announce_at) {
    announce(origin);
    origin->announce_at = now + ANNOUNCE_INTERVAL;
  }
  return origin->announce_at;
}

/* The later claim is withdrawn for good, so that edges never drift from one world to the other. */
static void settle_name(origin *origin, const claim *theirs) {
  room *room = hub_find(origin->hub, theirs->facts.name);
  if (!room) return;
  claim ours = claim_of_room(room, bus_id(origin->bus));
  if (!ours.withdrawn && !theirs->withdrawn && claim_is_earlier(theirs, &ours)) {
    room->withdrawn = true;
    log_line("%s: the name is claimed twice, and another origin had it first; edges will not get this world "
             "until it is served again under a free name",
             ours.facts.name);
  } else if (!ours.withdrawn && !room->contested) {
    room->contested = true;
    log_line("%s: the name is claimed twice; edges go on serving this origin's world", ours.facts.name);
  }
  room_release(room);
}

static void hear_worlds(origin *origin, const parcel *parcel) {
  size_t index;
  json_t *each;
  claim theirs;
  json_array_foreach(json_object_get(parcel->header, "worlds"), index, each) {
    if (claim_from_json(each, parcel->sender, &theirs)) settle_name(origin, &theirs);
  }
}

static void hear_follow(origin *origin, room *room, const parcel *parcel, nanoseconds now) {
  followed *world = LIST_FIRST(&origin->followed);
  while (world && world->world != room->number) world = LIST_NEXT(world, link);
  if (!world) {
    world = malloc(sizeof *world);
    relay *relay = world ? relay_open(origin->bus, room) : nullptr;
    if (!relay) {
      free(world);
      return;
    }
    *world = (followed){.world = room->number, .relay = relay};
    LIST_INSERT_HEAD(&origin->followed, world, link);
  }
  world->last_heard = now;
  relay_help(world->relay, parcel);
  relay_pump(world->relay, now);
}

static room *find_addressed(origin *origin, const parcel *parcel) {
  room *room = hub_find(origin->hub, text_at(parcel->header, "name"));
  if (room && room->number == number_at(parcel->header, "world") && !room->withdrawn) return room;
  room_release(room);
  return nullptr;
}

static void receive(void *context, const parcel *parcel, nanoseconds now) {
  origin *origin = context;
  room *room = find_addressed(origin, parcel);
  if (parcel_is(parcel, "worlds"))
    hear_worlds(origin, parcel);
  else if (parcel_is(parcel, "who"))
    announce(origin);
  else if (parcel_is(parcel, "follow") && room)
    hear_follow(origin, room, parcel, now);
  else if (parcel_is(parcel, "call") && parcel->reply_subject)
    origin_serve_call(origin->hub, origin->bus, room, parcel);
  room_release(room);
}

origin *origin_create(hub *hub, bus *bus) {
  origin *origin = malloc(sizeof *origin);
  if (origin) *origin = (struct origin){.hub = hub, .bus = bus};
  return origin;
}

bool origin_start(origin *origin, tarn_problem *problem) {
  bus *bus = origin->bus;
  const subject subjects[] = {subject_of_worlds(bus), subject_of_origins(bus),
                              subject_of_origin(bus, bus_id(bus))};
  return bus_start(bus, (bus_client){origin, receive, work}, subjects, sizeof subjects / sizeof *subjects,
                   problem);
}

void origin_destroy(origin *origin) {
  if (!origin) return;
  for (followed *world = LIST_FIRST(&origin->followed), *next; world; world = next) {
    next = LIST_NEXT(world, link);
    forget(world);
  }
  bus_send(origin->bus, subject_of_worlds(origin->bus).text, nullptr, json_pack("{ss}", "type", "goodbye"),
           (tarn_bytes){});
  free(origin);
}
