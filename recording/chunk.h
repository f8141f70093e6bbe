/* The layout of a recording: a signature, then chunks that each guard themselves with hashes. */
#ifndef TARN_RECORDING_CHUNK_H
#define TARN_RECORDING_CHUNK_H

#include <tarn/bytes.h>

#define RECORDING_MAGIC "\x89TARNREC"

enum {
  RECORDING_MAGIC_SIZE = sizeof RECORDING_MAGIC - 1,
  RECORDING_VERSION = 1,
  RECORDING_SIGNATURE_SIZE = RECORDING_MAGIC_SIZE + 4,
  CHUNK_HEADER_SIZE = 21
};

/* Readers skip the types that they do not know. */
typedef enum chunk_type {
  CHUNK_TITLE = 'N',
  CHUNK_FLOOR = 'F',
  CHUNK_BARRIER = 'B',
  CHUNK_KEYFRAME = 'K',
  CHUNK_TICKS = 'T',
  CHUNK_END = 'E'
} chunk_type;

typedef struct chunk_header {
  chunk_type type;
  uint32_t size;
  uint64_t tick; /* the world's tick once this chunk has been played */
  uint32_t payload_hash;
} chunk_header;

uint32_t tarn_chunk_hash(tarn_bytes bytes);
void tarn_chunk_write_header(const chunk_header *header, tarn_buffer *out);
/* False if the bytes are not a header as it was written. */
bool tarn_chunk_read_header(const uint8_t bytes[CHUNK_HEADER_SIZE], chunk_header *header);

#endif
