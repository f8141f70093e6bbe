#include "stream/wire.h"

size_t tarn_wire_store_varint(uint8_t out[WIRE_VARINT_MAX], uint64_t value) {
  size_t size = 0;
  for (; value >= 0x80; value >>= 7) out[size++] = (uint8_t)(value | 0x80);
  out[size++] = (uint8_t)value;
  return size;
}

void tarn_wire_put_varint(tarn_buffer *out, uint64_t value) {
  uint8_t bytes[WIRE_VARINT_MAX];
  tarn_buffer_append(out, bytes, tarn_wire_store_varint(bytes, value));
}

void tarn_wire_put_signed(tarn_buffer *out, int32_t value) {
  uint32_t doubled = (uint32_t)value << 1;
  tarn_wire_put_varint(out, value < 0 ? ~doubled : doubled);
}

void tarn_wire_put_fixed(tarn_buffer *out, uint64_t value, int size) {
  uint8_t *bytes = tarn_buffer_extend(out, (size_t)size);
  for (int i = 0; bytes && i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

void tarn_wire_put_blob(tarn_buffer *out, tarn_bytes blob) {
  tarn_wire_put_varint(out, blob.size);
  tarn_buffer_append(out, blob.data, blob.size);
}

tarn_bytes tarn_wire_get_bytes(wire_reader *in, size_t size) {
  if (size > in->rest.size) in->failed = true;
  if (in->failed || !size) return (tarn_bytes){};
  tarn_bytes taken = {in->rest.data, size};
  in->rest = (tarn_bytes){taken.data + size, in->rest.size - size};
  return taken;
}

uint64_t tarn_wire_get_fixed(wire_reader *in, int size) {
  tarn_bytes bytes = tarn_wire_get_bytes(in, (size_t)size);
  uint64_t value = 0;
  for (size_t i = 0; i < bytes.size; i++) value |= (uint64_t)bytes.data[i] << 8 * i;
  return value;
}

uint64_t tarn_wire_get_varint(wire_reader *in, uint64_t most) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    uint64_t byte = tarn_wire_get_fixed(in, 1);
    value |= (byte & 0x7f) << shift;
    if (byte & 0x80) continue;
    if (in->failed || value > most) break;
    return value;
  }
  in->failed = true;
  return 0;
}

int32_t tarn_wire_get_signed(wire_reader *in, int32_t least, int32_t most) {
  uint32_t zigzag = (uint32_t)tarn_wire_get_varint(in, UINT32_MAX);
  int32_t value = zigzag & 1 ? -(int32_t)(zigzag >> 1) - 1 : (int32_t)(zigzag >> 1);
  if (value < least || value > most) in->failed = true;
  return in->failed ? least : value;
}

tarn_bytes tarn_wire_get_blob(wire_reader *in) {
  return tarn_wire_get_bytes(in, (size_t)tarn_wire_get_varint(in, in->rest.size));
}
