/* Bytes that no longer change, shared between threads and freed by their last holder. */
#ifndef TARN_WORLDS_BLOB_H
#define TARN_WORLDS_BLOB_H

#include <stdatomic.h>
#include <tarn/bytes.h>

typedef struct blob {
  atomic_int holders;
  tarn_bytes bytes;
} blob;

/* Takes the buffer's memory and leaves it empty. nullptr if memory has run out, now or earlier. */
blob *blob_take(tarn_buffer *buffer);
blob *blob_copy(tarn_bytes bytes);
/* Both accept nullptr. */
blob *blob_hold(blob *shared);
void blob_release(blob *shared);

#endif
