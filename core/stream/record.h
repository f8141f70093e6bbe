/* One tick in the stream. */
#ifndef TARN_STREAM_RECORD_H
#define TARN_STREAM_RECORD_H

#include "stream/wire.h"

typedef struct tick_record {
  tarn_bytes commands;
  bool has_checksum;
  uint64_t checksum; /* of the world after the tick */
} tick_record;

void tarn_record_write(const tick_record *record, tarn_buffer *out);
tick_record tarn_record_read(wire_reader *in);

#endif
