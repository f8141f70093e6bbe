#include "describe.h"

#include <tarn/stream.h>

#include "access/tokens.h"

static json_t *add_facts(json_t *object, const room_facts *facts, const room_status *status) {
  const char *kind = facts->kind == TARN_WORLD_POND ? "pond" : "bottles";
  json_object_update_new(object, json_pack("{sssssisisIsi}", "title", facts->title, "kind", kind, "width",
                                           facts->width, "height", facts->height, "tick",
                                           (json_int_t)status->tick, "viewers", status->viewers));
  return object;
}

json_t *describe_world(room *room) {
  const room_facts *facts = room_facts_of(room);
  room_status status = room_status_of(room);
  return add_facts(json_pack("{ss}", "name", facts->name), facts, &status);
}

json_t *describe_hello(room *room, role held) {
  const room_facts *facts = room_facts_of(room);
  room_status status = room_status_of(room);
  json_t *hello = json_pack("{sssisssssf}", "type", "hello", "protocol", TARN_STREAM_VERSION, "world",
                            facts->name, "role", role_name(held), "tick_zero_ms", status.tick_zero_ms);
  return add_facts(hello, facts, &status);
}
