#include <tarn/stream.h>

#include "stream/record.h"
#include "world/state.h"

void tarn_record_write(const tick_record *record, tarn_buffer *out) {
  tarn_wire_put_varint(out, (uint64_t)record->commands.size << 1 | record->has_checksum);
  tarn_buffer_append(out, record->commands.data, record->commands.size);
  if (record->has_checksum) tarn_wire_put_fixed(out, record->checksum, sizeof record->checksum);
}

tick_record tarn_record_read(wire_reader *in) {
  uint64_t head = tarn_wire_get_varint(in, (uint64_t)in->rest.size << 1);
  tick_record record = {.commands = tarn_wire_get_bytes(in, (size_t)(head >> 1)), .has_checksum = head & 1};
  if (record.has_checksum) record.checksum = tarn_wire_get_fixed(in, sizeof record.checksum);
  return record;
}

size_t tarn_ticks_write_header(uint8_t header[TARN_TICKS_HEADER_MAX], uint64_t first_tick, uint64_t count) {
  header[0] = TARN_MESSAGE_TICKS;
  size_t size = 1 + tarn_wire_store_varint(header + 1, first_tick);
  return size + tarn_wire_store_varint(header + size, count);
}

tarn_status tarn_ticks_parse(tarn_bytes message, tarn_ticks *ticks) {
  wire_reader in = {.rest = message};
  bool is_ticks = tarn_wire_get_fixed(&in, 1) == TARN_MESSAGE_TICKS;
  ticks->first_tick = tarn_wire_get_varint(&in, WORLD_COUNT_MAX);
  ticks->count = tarn_wire_get_varint(&in, in.rest.size);
  ticks->records = in.rest;
  return is_ticks && !in.failed ? TARN_OK : TARN_ERROR_DAMAGED;
}

tarn_status tarn_ticks_next_record(tarn_bytes *records, tarn_bytes *record) {
  wire_reader in = {.rest = *records};
  tarn_record_read(&in);
  if (in.failed) return TARN_ERROR_DAMAGED;
  *record = (tarn_bytes){records->data, records->size - in.rest.size};
  *records = in.rest;
  return TARN_OK;
}
