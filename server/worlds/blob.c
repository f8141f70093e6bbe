#include "blob.h"

#include <stdlib.h>

blob *blob_take(tarn_buffer *buffer) {
  blob *shared = buffer->failed ? nullptr : malloc(sizeof *shared);
  if (!shared) {
    tarn_buffer_free(buffer);
    return nullptr;
  }
  atomic_init(&shared->holders, 1);
  shared->bytes = tarn_buffer_bytes(buffer);
  *buffer = (tarn_buffer){};
  return shared;
}

blob *blob_copy(tarn_bytes bytes) {
  tarn_buffer copy = {};
  tarn_buffer_append(&copy, bytes.data, bytes.size);
  return blob_take(&copy);
}

blob *blob_hold(blob *shared) {
  if (shared) atomic_fetch_add(&shared->holders, 1);
  return shared;
}

void blob_release(blob *shared) {
  if (!shared || atomic_fetch_sub(&shared->holders, 1) > 1) return;
  free((void *)shared->bytes.data);
  free(shared);
}
