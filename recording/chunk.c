#include "chunk.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "stream/wire.h"

enum { HASH_SIZE = 4, HASHED_SIZE = CHUNK_HEADER_SIZE - HASH_SIZE };

uint32_t tarn_chunk_hash(tarn_bytes bytes) {
  return XXH32(bytes.data ? bytes.data : (const uint8_t *)"", bytes.size, 0);
}

void tarn_chunk_write_header(const chunk_header *header, tarn_buffer *out) {
  size_t start = out->size;
  tarn_wire_put_fixed(out, header->type, 1);
  tarn_wire_put_fixed(out, header->size, 4);
  tarn_wire_put_fixed(out, header->tick, 8);
  tarn_wire_put_fixed(out, header->payload_hash, HASH_SIZE);
  if (out->failed) return;
  tarn_wire_put_fixed(out, tarn_chunk_hash((tarn_bytes){out->data + start, HASHED_SIZE}), HASH_SIZE);
}

bool tarn_chunk_read_header(const uint8_t bytes[CHUNK_HEADER_SIZE], chunk_header *header) {
  wire_reader in = {.rest = {bytes, CHUNK_HEADER_SIZE}};
  header->type = (chunk_type)tarn_wire_get_fixed(&in, 1);
  header->size = (uint32_t)tarn_wire_get_fixed(&in, 4);
  header->tick = tarn_wire_get_fixed(&in, 8);
  header->payload_hash = (uint32_t)tarn_wire_get_fixed(&in, HASH_SIZE);
  return tarn_wire_get_fixed(&in, HASH_SIZE) == tarn_chunk_hash((tarn_bytes){bytes, HASHED_SIZE});
}
