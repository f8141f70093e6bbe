#include "claim.h"

#include <tarn/pond.h>

#include "worlds/room_state.h"

claim claim_of_room(room *room, uint64_t origin) {
  room_status status = room_status_of(room);
  return (claim){.origin = origin,
                 .world = room->number,
                 .facts = room->facts,
                 .since_ms = room->since_ms,
                 .withdrawn = room->withdrawn,
                 .tick = status.tick,
                 .tick_zero_ms = status.tick_zero_ms};
}

json_t *claim_to_json(const claim *claim) {
  const room_facts *facts = &claim->facts;
  return json_pack("{sI ss ss sb si si sf sb sI sf}", "world", (json_int_t)claim->world, "name", facts->name,
                   "title", facts->title, "bottles", facts->kind == TARN_WORLD_BOTTLES, "width", facts->width,
                   "height", facts->height, "since_ms", claim->since_ms, "withdrawn", claim->withdrawn,
                   "tick", (json_int_t)claim->tick, "tick_zero_ms", claim->tick_zero_ms);
}

bool claim_from_json(json_t *json, uint64_t origin, claim *claim) {
  *claim = (struct claim){.origin = origin};
  room_facts *facts = &claim->facts;
  const char *name, *title;
  json_int_t world, tick;
  int bottles, withdrawn;
  tarn_problem ignored;
  if (json_unpack(json, "{sI ss ss sb si si sF sb sI sF}", "world", &world, "name", &name, "title", &title,
                  "bottles", &bottles, "width", &facts->width, "height", &facts->height, "since_ms",
                  &claim->since_ms, "withdrawn", &withdrawn, "tick", &tick, "tick_zero_ms",
                  &claim->tick_zero_ms) != 0 ||
      !room_set_name(facts, name, &ignored))
    return false;
  room_set_title(facts, title);
  facts->kind = bottles ? TARN_WORLD_BOTTLES : TARN_WORLD_POND;
  claim->world = (uint64_t)world;
  claim->tick = (uint64_t)tick;
  claim->withdrawn = withdrawn;
  return (unsigned)facts->width <= TARN_POND_MAX_SIZE && (unsigned)facts->height <= TARN_POND_MAX_SIZE;
}

bool claim_is_earlier(const claim *claim, const struct claim *other) {
  return claim->since_ms != other->since_ms ? claim->since_ms < other->since_ms
                                            : claim->origin < other->origin;
}
