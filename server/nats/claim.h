/* One entry in an origin's list of worlds. */
#ifndef TARN_NATS_CLAIM_H
#define TARN_NATS_CLAIM_H

#include "worlds/room.h"

typedef struct claim {
  uint64_t origin, world;
  room_facts facts;
  double since_ms; /* when the origin began to serve the world, in Unix time */
  bool withdrawn;  /* because another origin had the name first */
  uint64_t tick;
  double tick_zero_ms;
} claim;

claim claim_of_room(room *room, uint64_t origin);
json_t *claim_to_json(const claim *claim);
bool claim_from_json(json_t *json, uint64_t origin, claim *claim);
/* Of two claims to one name the earlier wins, and every server finds the same one earlier. */
bool claim_is_earlier(const claim *claim, const struct claim *other);

#endif
