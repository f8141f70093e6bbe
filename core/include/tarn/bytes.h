/* Runs of bytes: borrowed, and owned. */
#ifndef TARN_BYTES_H
#define TARN_BYTES_H

#include <tarn/api.h>

TARN_BEGIN_API

typedef struct tarn_bytes {
  const uint8_t *data;
  size_t size;
} tarn_bytes;

/* A growing buffer; all zeros is empty. Once memory runs out, `failed` stays set and appends do
 * nothing, so a writer checks once, at its end. */
typedef struct tarn_buffer {
  uint8_t *data;
  size_t size, capacity;
  bool failed;
} tarn_buffer;

/* Adds `size` bytes for the caller to fill; NULL if memory has run out. */
uint8_t *tarn_buffer_extend(tarn_buffer *buffer, size_t size);
void tarn_buffer_append(tarn_buffer *buffer, const void *data, size_t size);
/* Empties the buffer and keeps its memory. */
void tarn_buffer_clear(tarn_buffer *buffer);
void tarn_buffer_free(tarn_buffer *buffer);
tarn_bytes tarn_buffer_bytes(const tarn_buffer *buffer);

TARN_END_API

#endif
