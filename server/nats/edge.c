#include "edge.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "remote.h"
#include "subjects.h"
#include "worlds/hub_state.h"
#include "worlds/log.h"

static constexpr nanoseconds ROUND_INTERVAL = 250 * MILLISECOND;
static constexpr nanoseconds FIRST_ANSWERS = 100 * MILLISECOND;
/* Viewers stay connected through an origin's restart, but not for ever. */
static constexpr nanoseconds LONGEST_ABSENCE = 60 * SECOND;

typedef struct listed {
  room *room;
  claim claim;
  nanoseconds last_heard;
  bool away, is_new;
  uint64_t origin_outages, reported_rival;
  LIST_ENTRY(listed) link;
} listed;

struct edge {
  hub *hub;
  bus *bus;
  calls *calls;
  LIST_HEAD(, listed) worlds;
  unsigned outages;
  bool was_connected;
  log_limit refusal_log;
};

static void drop(edge *edge, listed *world, const char *why) {
  if (why) log_line("%s: %s", world->claim.facts.name, why);
  LIST_REMOVE(world, link);
  hub_remove(edge->hub, world->room, false);
  room_release(world->room);
  free(world);
}

static void mark_away(edge *edge, listed *world) {
  if (world->away) return;
  log_line("%s: its origin is away; viewers wait, and commands are refused", world->claim.facts.name);
  world->away = true;
  remote_mark_away(world->room);
  calls_abandon_origin(edge->calls, world->claim.origin);
}

static void add(edge *edge, const claim *claim, nanoseconds now) {
  tarn_problem problem;
  listed *world =
      hub_admits(edge->hub, &claim->facts, &problem) == VERDICT_OK ? malloc(sizeof *world) : nullptr;
  room *room = world ? remote_open(claim, edge->bus, edge->calls, &edge->hub->services, &problem) : nullptr;
  if (room && hub_insert(edge->hub, room, &problem)) {
    *world = (listed){.room = room, .claim = *claim, .last_heard = now, .is_new = true};
    LIST_INSERT_HEAD(&edge->worlds, world, link);
    log_line("%s: found at an origin", claim->facts.name);
    return;
  }
  if (log_due(&edge->refusal_log)) log_line("%s: not served: %s", claim->facts.name, problem.text);
  room_release(room);
  free(world);
}

static bool same_facts(const room_facts *a, const room_facts *b) {
  return a->kind == b->kind && a->width == b->width && a->height == b->height &&
         strcmp(a->title, b->title) == 0;
}

static void adopt(edge *edge, listed *world, const claim *claim, nanoseconds now) {
  if (!same_facts(&world->claim.facts, &claim->facts)) {
    drop(edge, world, "replaced by another world of that name");
    add(edge, claim, now);
    return;
  }
  if (world->away) log_line("%s: its origin is back", claim->facts.name);
  world->claim = *claim;
  world->last_heard = now;
  world->away = false;
  remote_update(world->room, claim);
}

static void hear_withdrawal(edge *edge, listed *world, const claim *claim, nanoseconds now) {
  if (claim->origin == world->claim.origin) {
    world->last_heard = now;
    mark_away(edge, world);
  }
  if (world->reported_rival == claim->origin) return;
  world->reported_rival = claim->origin;
  log_line("%s: the name is claimed twice; only the origin that had it first is served", claim->facts.name);
}

static void hear_claim(edge *edge, const claim *claim, nanoseconds now) {
  listed *world = LIST_FIRST(&edge->worlds);
  while (world && strcmp(world->claim.facts.name, claim->facts.name) != 0) world = LIST_NEXT(world, link);
  if (claim->withdrawn) {
    if (world) hear_withdrawal(edge, world, claim, now);
  } else if (!world) {
    add(edge, claim, now);
  } else if (claim->origin == world->claim.origin || world->away || claim_is_earlier(claim, &world->claim)) {
    adopt(edge, world, claim, now);
  }
}

static void hear_worlds(edge *edge, const parcel *parcel, nanoseconds now) {
  size_t index;
  json_t *each;
  claim claim;
  json_array_foreach(json_object_get(parcel->header, "worlds"), index, each) {
    if (claim_from_json(each, parcel->sender, &claim)) hear_claim(edge, &claim, now);
  }
  uint64_t outages = number_at(parcel->header, "outages");
  for (listed *world = LIST_FIRST(&edge->worlds), *next; world; world = next) {
    next = LIST_NEXT(world, link);
    if (world->claim.origin != parcel->sender) continue;
    if (outages > world->origin_outages && !world->is_new) calls_abandon_origin(edge->calls, parcel->sender);
    world->origin_outages = outages;
    world->is_new = false;
    if (world->last_heard != now) drop(edge, world, "deleted at its origin");
  }
}

static void receive(void *context, const parcel *parcel, nanoseconds now) {
  edge *edge = context;
  listed *world;
  if (parcel_is(parcel, "frame")) {
    uint64_t number = number_at(parcel->header, "world");
    LIST_FOREACH(world, &edge->worlds, link) {
      if (world->claim.origin == parcel->sender && world->claim.world == number)
        remote_take_frame(world->room, parcel);
    }
  } else if (parcel_is(parcel, "answer") || parcel_is(parcel, "undelivered")) {
    calls_finish(edge->calls, parcel);
  } else if (parcel_is(parcel, "worlds")) {
    hear_worlds(edge, parcel, now);
  } else if (parcel_is(parcel, "goodbye")) {
    LIST_FOREACH(world, &edge->worlds, link) {
      if (world->claim.origin == parcel->sender) mark_away(edge, world);
    }
  }
}

static void ask_who_is_there(edge *edge) {
  bus_send(edge->bus, subject_of_origins(edge->bus).text, nullptr, json_pack("{ss}", "type", "who"),
           (tarn_bytes){});
}

static nanoseconds work(void *context, nanoseconds now) {
  edge *edge = context;
  bool connected = bus_is_connected(edge->bus);
  if (connected && !edge->was_connected) ask_who_is_there(edge);
  edge->was_connected = connected;
  /* An answer that was on its way during an outage, at either end, will never come. */
  unsigned outages = bus_outages(edge->bus);
  bool had_outage = outages != edge->outages;
  edge->outages = outages;
  calls_expire(edge->calls, now);
  for (listed *world = LIST_FIRST(&edge->worlds), *next; world; world = next) {
    next = LIST_NEXT(world, link);
    nanoseconds silence = now - world->last_heard;
    if (had_outage) calls_abandon_origin(edge->calls, world->claim.origin);
    if (silence > ORIGIN_SILENCE) mark_away(edge, world);
    if (!connected && world->away) world->last_heard = now; /* an outage of NATS says nothing of the origin */
    if (connected && silence > LONGEST_ABSENCE) drop(edge, world, "its origin has not come back");
  }
  return now + ROUND_INTERVAL;
}

edge *edge_create(hub *hub, bus *bus, calls *calls) {
  edge *edge = malloc(sizeof *edge);
  if (edge) *edge = (struct edge){.hub = hub, .bus = bus, .calls = calls};
  return edge;
}

bool edge_start(edge *edge, tarn_problem *problem) {
  bus *bus = edge->bus;
  const subject subjects[] = {subject_of_worlds(bus), subject_of_all_calls(bus)};
  if (!bus_start(bus, (bus_client){edge, receive, work}, subjects, sizeof subjects / sizeof *subjects,
                 problem))
    return false;
  /* Nobody knows how many origins there are, so there is no last answer to wait for. */
  if (bus_is_connected(bus)) nanosleep(&(struct timespec){.tv_nsec = FIRST_ANSWERS}, nullptr);
  return true;
}

void edge_destroy(edge *edge) {
  if (!edge) return;
  for (listed *world = LIST_FIRST(&edge->worlds), *next; world; world = next) {
    next = LIST_NEXT(world, link);
    drop(edge, world, nullptr);
  }
  free(edge);
}
