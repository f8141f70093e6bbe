#include "parcel.h"

#include <stdlib.h>
#include <string.h>

#include "stream/wire.h"
#include "worlds/json_text.h"
#include "worlds/log.h"

enum { CHUNK_VERSION = 1 };
static constexpr nanoseconds PATIENCE = 10 * SECOND;

typedef struct assembly {
  uint64_t sender, number;
  nanoseconds last_heard;
  tarn_buffer contents;
  LIST_ENTRY(assembly) link;
} assembly;

const char *text_at(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

uint64_t number_at(const json_t *object, const char *key) {
  return (uint64_t)json_integer_value(json_object_get(object, key));
}

bool parcel_is(const parcel *parcel, const char *type) {
  return strcmp(text_at(parcel->header, "type"), type) == 0;
}

void parcel_write(const json_t *header, tarn_bytes body, tarn_buffer *contents) {
  json_append(header, JSON_COMPACT, contents);
  tarn_buffer_append(contents, "\n", 1);
  tarn_buffer_append(contents, body.data, body.size);
}

size_t parcel_write_chunk(uint64_t sender, uint64_t number, tarn_bytes contents, size_t offset, size_t most,
                          tarn_buffer *chunk) {
  size_t size = contents.size - offset < most ? contents.size - offset : most;
  tarn_wire_put_fixed(chunk, CHUNK_VERSION, 1);
  tarn_wire_put_fixed(chunk, sender, 8);
  tarn_wire_put_fixed(chunk, number, 8);
  tarn_wire_put_fixed(chunk, contents.size, 4);
  tarn_wire_put_fixed(chunk, offset, 4);
  tarn_buffer_append(chunk, contents.data + offset, size);
  return offset + size;
}

static bool unwrap(tarn_bytes contents, uint64_t sender, parcel *parcel) {
  const uint8_t *newline = contents.size ? memchr(contents.data, '\n', contents.size) : nullptr;
  if (!newline) return false;
  size_t length = (size_t)(newline - contents.data);
  *parcel = (struct parcel){.sender = sender,
                            .header = json_loadb((const char *)contents.data, length, 0, nullptr),
                            .body = {newline + 1, contents.size - length - 1}};
  return parcel->header;
}

static void drop(assembly *assembly) {
  LIST_REMOVE(assembly, link);
  tarn_buffer_free(&assembly->contents);
  free(assembly);
}

static assembly *find_or_start(assembler *assembler, uint64_t sender, uint64_t number, bool start) {
  assembly *found = LIST_FIRST(&assembler->partial);
  while (found && (found->sender != sender || found->number != number)) found = LIST_NEXT(found, link);
  if (found || !start) return found;
  found = malloc(sizeof *found);
  if (!found) return nullptr;
  *found = (assembly){.sender = sender, .number = number};
  LIST_INSERT_HEAD(&assembler->partial, found, link);
  return found;
}

bool assembler_take(assembler *assembler, tarn_bytes chunk, nanoseconds now, parcel *parcel) {
  static log_limit limit;
  tarn_buffer_free(&assembler->finished);
  wire_reader in = {.rest = chunk};
  uint64_t version = tarn_wire_get_fixed(&in, 1), sender = tarn_wire_get_fixed(&in, 8);
  uint64_t number = tarn_wire_get_fixed(&in, 8), total = tarn_wire_get_fixed(&in, 4);
  uint64_t offset = tarn_wire_get_fixed(&in, 4);
  if (in.failed || version != CHUNK_VERSION || total > PARCEL_MAX || offset + in.rest.size > total) {
    if (log_due(&limit)) log_line("NATS: ignoring messages that are not from this version of Tarn");
    return false;
  }
  if (in.rest.size == total) return unwrap(in.rest, sender, parcel);

  assembly *assembly = find_or_start(assembler, sender, number, offset == 0);
  if (!assembly || offset != assembly->contents.size) return false;
  assembly->last_heard = now;
  tarn_buffer_append(&assembly->contents, in.rest.data, in.rest.size);
  if (assembly->contents.size != total) return false;
  assembler->finished = assembly->contents;
  assembly->contents = (tarn_buffer){};
  drop(assembly);
  return unwrap(tarn_buffer_bytes(&assembler->finished), sender, parcel);
}

void assembler_expire(assembler *assembler, nanoseconds now) {
  tarn_buffer_free(&assembler->finished);
  for (assembly *each = LIST_FIRST(&assembler->partial), *next; each; each = next) {
    next = LIST_NEXT(each, link);
    if (now - each->last_heard > PATIENCE) drop(each);
  }
}
