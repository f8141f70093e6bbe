#include "format.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "stream/wire.h"

static const uint8_t MAGIC[] = {'T', 'A', 'R', 'N', 'S', 'A', 'V', 'E'};
enum { VERSION_SIZE = 4, NUMBER_SIZE = 8 };

void saved_world_write(const saved_world *world, tarn_buffer *file) {
  tarn_buffer_append(file, MAGIC, sizeof MAGIC);
  tarn_wire_put_fixed(file, SAVE_VERSION, VERSION_SIZE);
  tarn_wire_put_fixed(file, world->meaning, NUMBER_SIZE);
  tarn_wire_put_fixed(file, world->tick, NUMBER_SIZE);
  tarn_wire_put_fixed(file, world->script_tick, NUMBER_SIZE);
  tarn_wire_put_blob(file, world->setup);
  if (!file->failed) tarn_wire_put_fixed(file, XXH3_64bits(file->data, file->size), NUMBER_SIZE);
}

tarn_status saved_world_parse(tarn_bytes file, saved_world *world) {
  wire_reader in = {.rest = file};
  tarn_bytes magic = tarn_wire_get_bytes(&in, sizeof MAGIC);
  uint64_t version = tarn_wire_get_fixed(&in, VERSION_SIZE);
  if (in.failed || memcmp(magic.data, MAGIC, sizeof MAGIC) != 0 || version == 0) return TARN_ERROR_DAMAGED;
  if (version > SAVE_VERSION) return TARN_ERROR_VERSION;
  world->meaning = tarn_wire_get_fixed(&in, NUMBER_SIZE);
  world->tick = tarn_wire_get_fixed(&in, NUMBER_SIZE);
  world->script_tick = tarn_wire_get_fixed(&in, NUMBER_SIZE);
  world->setup = tarn_wire_get_blob(&in);
  uint64_t checksum = tarn_wire_get_fixed(&in, NUMBER_SIZE);
  bool whole = !in.failed && in.rest.size == 0 && checksum == XXH3_64bits(file.data, file.size - NUMBER_SIZE);
  return whole ? TARN_OK : TARN_ERROR_DAMAGED;
}
