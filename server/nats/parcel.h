/* What servers send each other: a line of JSON, then any bytes. A parcel of any size is cut into
 * chunks that fit NATS's payload; docs/edges.md gives their layout. */
#ifndef TARN_NATS_PARCEL_H
#define TARN_NATS_PARCEL_H

#include <jansson.h>
#include <sys/queue.h>
#include <tarn/bytes.h>

#include "worlds/clock.h"

enum { CHUNK_HEADER_SIZE = 25, PARCEL_MAX = 256 << 20 };

typedef struct parcel {
  uint64_t sender;
  const char *reply_subject; /* nullptr if it wants no answer */
  json_t *header;
  tarn_bytes body;
} parcel;

bool parcel_is(const parcel *parcel, const char *type);
/* A missing key gives "" or 0. */
const char *text_at(const json_t *object, const char *key);
uint64_t number_at(const json_t *object, const char *key);

void parcel_write(const json_t *header, tarn_bytes body, tarn_buffer *contents);
/* Appends the chunk that carries up to `most` bytes from `offset`, and returns the next offset. */
size_t parcel_write_chunk(uint64_t sender, uint64_t number, tarn_bytes contents, size_t offset, size_t most,
                          tarn_buffer *chunk);

/* Parcels of which some chunks have come. All zeros is empty. */
typedef struct assembler {
  LIST_HEAD(, assembly) partial;
  tarn_buffer finished;
} assembler;

/* Returns whether the chunk completes a parcel. The caller then releases its header, and its body
 * lasts until the next call. A parcel that has lost a chunk is dropped. */
bool assembler_take(assembler *assembler, tarn_bytes chunk, nanoseconds now, parcel *parcel);
/* Drops the parcels that have stopped arriving. */
void assembler_expire(assembler *assembler, nanoseconds now);

#endif
