#include <tarn/bytes.h>

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

static bool grow(tarn_buffer *buffer, size_t needed) {
  size_t capacity = buffer->capacity ? buffer->capacity + buffer->capacity / 2 : FIRST_CAPACITY;
  if (capacity < needed) capacity = needed;
  uint8_t *data = realloc(buffer->data, capacity);
  if (!data) return false;
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

uint8_t *tarn_buffer_extend(tarn_buffer *buffer, size_t size) {
  size_t needed = buffer->size + size;
  if (needed < size) buffer->failed = true;
  if (!buffer->failed && (needed > buffer->capacity || !buffer->data)) buffer->failed = !grow(buffer, needed);
  if (buffer->failed) return nullptr;
  buffer->size = needed;
  return buffer->data + needed - size;
}

void tarn_buffer_append(tarn_buffer *buffer, const void *data, size_t size) {
  uint8_t *room = size ? tarn_buffer_extend(buffer, size) : nullptr;
  if (room) memcpy(room, data, size);
}

void tarn_buffer_clear(tarn_buffer *buffer) {
  buffer->size = 0;
  buffer->failed = false;
}

void tarn_buffer_free(tarn_buffer *buffer) {
  free(buffer->data);
  *buffer = (tarn_buffer){};
}

tarn_bytes tarn_buffer_bytes(const tarn_buffer *buffer) {
  return (tarn_bytes){buffer->data, buffer->size};
}
