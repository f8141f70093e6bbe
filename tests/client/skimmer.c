#include "cli/load/skimmer.h"
#include "check.h"

enum { FINAL = 0x80 };

static void put_frame(tarn_buffer *out, uint8_t first_byte, size_t size, uint8_t first_value) {
  int length_bytes = size > UINT16_MAX ? 8 : size > 125 ? 2 : 0;
  uint8_t start[] = {first_byte, length_bytes == 8 ? 127 : length_bytes == 2 ? 126 : size};
  tarn_buffer_append(out, start, sizeof start);
  while (length_bytes--) *tarn_buffer_extend(out, 1) = (uint8_t)((uint64_t)size >> 8 * length_bytes);
  for (size_t i = 0; i < size; i++) *tarn_buffer_extend(out, 1) = (uint8_t)(first_value + i);
}

static void check_counting_head(const skimmed *message) {
  CHECK(message->head.size == message->size || message->head.size == SKIMMER_HEAD_SIZE);
  for (size_t i = 0; i < message->head.size; i++) CHECK_EQUAL(message->head.data[i], (uint8_t)i);
}

TEST(messages_are_found_however_the_bytes_are_cut_up) {
  static const char response[] = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n";
  static const skimmed expected[] = {{SKIMMED_RESPONSE, .size = sizeof response - 1},
                                     {SKIMMED_TEXT, .size = 200},
                                     {SKIMMED_PING, .size = 125},
                                     {SKIMMED_BINARY, .size = 70005},
                                     {SKIMMED_BINARY, .size = 4},
                                     {SKIMMED_CLOSE, .size = 0}};
  enum { EXPECTED_COUNT = sizeof expected / sizeof *expected };
  tarn_buffer wire = {};
  tarn_buffer_append(&wire, response, strlen(response));
  put_frame(&wire, FINAL | SKIMMED_TEXT, 200, 0);
  put_frame(&wire, SKIMMED_BINARY, 5, 0);
  put_frame(&wire, FINAL | SKIMMED_PING, 125, 0);
  put_frame(&wire, FINAL, 70000, 5);
  put_frame(&wire, FINAL | SKIMMED_BINARY, 4, 0);
  put_frame(&wire, FINAL | SKIMMED_CLOSE, 0, 0);

  for (int longest = 1; longest < 1 << 20; longest *= 2) {
    skimmer reader = {};
    tarn_bytes piece = {wire.data, 0};
    int found = 0;
    for (size_t left = wire.size; left || piece.size;) {
      if (!piece.size) left -= piece.size = (size_t)fmin(random_between(1, longest), (double)left);
      skimmed message = skimmer_read(&reader, &piece);
      if (message.type == SKIMMED_NOTHING) continue;
      CHECK(found < EXPECTED_COUNT);
      CHECK_EQUAL(message.type, expected[found].type);
      CHECK_EQUAL(message.size, expected[found].size);
      if (found++) check_counting_head(&message);
    }
    CHECK_EQUAL(found, EXPECTED_COUNT);
  }
  tarn_buffer_free(&wire);
}
