/* What the parts of the stream's coder share. */
#ifndef TARN_STREAM_CODEC_H
#define TARN_STREAM_CODEC_H

#include <tarn/stream.h>

#include "stream/wire.h"

/* Small differences of either sign become small numbers. All arithmetic is modulo 2^16. */
static inline uint16_t zigzag(int16_t value) {
  return (uint16_t)((uint16_t)value << 1 ^ (uint16_t)(value >> 15));
}

static inline int16_t unzigzag(uint16_t code) {
  return (int16_t)(code >> 1 ^ -(code & 1));
}

/* Deflate shrinks nothing more than 1032 times, so a larger claim is false and gets no memory. */
static inline bool could_inflate(size_t deflated_size, size_t size) {
  return size / 1032 <= deflated_size;
}

/* Reads the type and version that begin a keyframe part and a snapshot. */
static inline tarn_status read_message_start(wire_reader *in, tarn_message_type type) {
  uint64_t found = tarn_wire_get_fixed(in, 1), version = tarn_wire_get_fixed(in, 1);
  if (found != type || !version) return TARN_ERROR_DAMAGED;
  return version > TARN_STREAM_VERSION ? TARN_ERROR_VERSION : TARN_OK;
}

/* water.c: both fields, losslessly. Reading needs a still pond. */
tarn_status tarn_water_write(const tarn_pond *pond, tarn_buffer *out);
tarn_status tarn_water_read(wire_reader *in, tarn_pond *pond);

/* keyframe.c */
tarn_status tarn_keyframe_read_body(const tarn_keyframe_part *part, tarn_bytes body,
                                    const tarn_compute *compute, tarn_world **world);

/* snapshot.c: puts a snapshot's heights, smoothly enlarged, in the `now` of a pond world. */
tarn_status tarn_snapshot_show(const tarn_snapshot *snapshot, const int16_t *heights, tarn_world *world);

#endif
