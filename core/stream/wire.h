/* The integers that all of Tarn's binary formats are made of. */
#ifndef TARN_STREAM_WIRE_H
#define TARN_STREAM_WIRE_H

#include <tarn/bytes.h>

enum { WIRE_VARINT_MAX = 10 };

/* After a read past the end or out of range, `failed` stays set and reads give the least value
 * allowed, so a parser checks once, before it uses what it has read. */
typedef struct wire_reader {
  tarn_bytes rest;
  bool failed;
} wire_reader;

/* Seven bits a byte, lowest first. Returns the size. */
size_t tarn_wire_store_varint(uint8_t out[WIRE_VARINT_MAX], uint64_t value);

void tarn_wire_put_varint(tarn_buffer *out, uint64_t value);
void tarn_wire_put_signed(tarn_buffer *out, int32_t value);
/* Little-endian, in `size` bytes. */
void tarn_wire_put_fixed(tarn_buffer *out, uint64_t value, int size);
/* A varint size, then the bytes. */
void tarn_wire_put_blob(tarn_buffer *out, tarn_bytes blob);

uint64_t tarn_wire_get_varint(wire_reader *in, uint64_t most);
int32_t tarn_wire_get_signed(wire_reader *in, int32_t least, int32_t most);
uint64_t tarn_wire_get_fixed(wire_reader *in, int size);
tarn_bytes tarn_wire_get_bytes(wire_reader *in, size_t size);
tarn_bytes tarn_wire_get_blob(wire_reader *in);

#endif
