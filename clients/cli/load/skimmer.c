#include "skimmer.h"

#include <string.h>

enum { FINAL = 0x80, OPCODE = 0x0f, CONTROL = 0x08, LENGTH = 0x7f, LENGTH_16 = 126, LENGTH_64 = 127 };
enum { EMPTY_LINE = '\r' << 24 | '\n' << 16 | '\r' << 8 | '\n' };

static size_t smaller(uint64_t a, uint64_t b) {
  return a < b ? a : b;
}

static tarn_bytes take(tarn_bytes *in, uint64_t most) {
  tarn_bytes taken = {in->data, smaller(most, in->size)};
  *in = (tarn_bytes){in->data + taken.size, in->size - taken.size};
  return taken;
}

static void add_to_message(skimmer *self, tarn_bytes piece) {
  if (self->message_size < SKIMMER_HEAD_SIZE)
    memcpy(self->head + self->message_size, piece.data,
           smaller(piece.size, SKIMMER_HEAD_SIZE - self->message_size));
  self->message_size += piece.size;
}

static skimmed end_message(skimmer *self, skimmed_type type, tarn_bytes last_piece) {
  uint64_t size = self->message_size;
  self->message_size = 0;
  tarn_bytes head =
      last_piece.size == size ? last_piece : (tarn_bytes){self->head, smaller(size, SKIMMER_HEAD_SIZE)};
  return (skimmed){type, head, size};
}

static skimmed read_response(skimmer *self, tarn_bytes *in) {
  size_t length = 0;
  while (length < in->size && self->last_four != EMPTY_LINE)
    self->last_four = self->last_four << 8 | in->data[length++];
  tarn_bytes piece = take(in, length);
  add_to_message(self, piece);
  self->upgraded = self->last_four == EMPTY_LINE;
  return self->upgraded ? end_message(self, SKIMMED_RESPONSE, piece) : (skimmed){};
}

static int header_length(const skimmer *self) {
  int length = self->header_size < 2 ? 0 : self->header[1] & LENGTH;
  return length == LENGTH_64 ? SKIMMER_FRAME_HEADER_MAX : length == LENGTH_16 ? 4 : 2;
}

static bool read_header(skimmer *self, tarn_bytes *in) {
  while (in->size && self->header_size < header_length(self))
    self->header[self->header_size++] = *take(in, 1).data;
  if (self->header_size < header_length(self)) return false;
  self->remaining = self->header_size == 2 ? self->header[1] & LENGTH : 0;
  for (int i = 2; i < self->header_size; i++) self->remaining = self->remaining << 8 | self->header[i];
  self->header_size = self->control_size = 0;
  self->in_payload = true;
  return true;
}

/* A control frame may come between the fragments of a message, so it is kept apart. */
static skimmed read_control(skimmer *self, tarn_bytes piece) {
  size_t size = smaller(piece.size, SKIMMER_CONTROL_SIZE - self->control_size);
  memcpy(self->control + self->control_size, piece.data, size);
  self->control_size += size;
  if (self->in_payload) return (skimmed){};
  return (skimmed){self->header[0] & OPCODE, {self->control, self->control_size}, self->control_size};
}

skimmed skimmer_read(skimmer *self, tarn_bytes *in) {
  if (!self->upgraded) return read_response(self, in);
  if (!self->in_payload && !read_header(self, in)) return (skimmed){};
  tarn_bytes piece = take(in, self->remaining);
  self->remaining -= piece.size;
  self->in_payload = self->remaining != 0;
  if (self->header[0] & CONTROL) return read_control(self, piece);
  if (self->header[0] & OPCODE) self->opcode = self->header[0] & OPCODE;
  add_to_message(self, piece);
  bool complete = !self->in_payload && self->header[0] & FINAL;
  return complete ? end_message(self, self->opcode, piece) : (skimmed){};
}
