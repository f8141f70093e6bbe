/* Parcels of any size, in chunks that fit NATS. */
#include "check.h"
#include "nats/parcel.h"

enum { BODY_SIZE = 5000, CHUNK_SIZE = 700, CHUNKS = 8 };

typedef struct chunked {
  uint8_t body[BODY_SIZE];
  tarn_buffer chunks[CHUNKS];
} chunked;

static void cut_up(uint64_t sender, chunked *made) {
  *made = (chunked){};
  for (int i = 0; i < BODY_SIZE; i++) made->body[i] = (uint8_t)random_bits();
  json_t *header = json_pack("{ss}", "type", "two\nlines");
  tarn_buffer contents = {};
  parcel_write(header, (tarn_bytes){made->body, BODY_SIZE}, &contents);
  size_t offset = 0;
  for (int i = 0; i < CHUNKS; i++)
    offset =
        parcel_write_chunk(sender, 1, tarn_buffer_bytes(&contents), offset, CHUNK_SIZE, &made->chunks[i]);
  CHECK_EQUAL(offset, contents.size);
  tarn_buffer_free(&contents);
  json_decref(header);
}

static bool deliver(assembler *assembler, chunked *from, int index) {
  parcel parcel;
  bool whole = assembler_take(assembler, tarn_buffer_bytes(&from->chunks[index]), 0, &parcel);
  tarn_buffer_free(&from->chunks[index]);
  if (!whole) return false;
  CHECK(parcel_is(&parcel, "two\nlines"));
  CHECK(parcel.body.size == BODY_SIZE && memcmp(parcel.body.data, from->body, BODY_SIZE) == 0);
  json_decref(parcel.header);
  return true;
}

TEST(parcels_of_several_senders_do_not_mix_and_one_with_a_hole_is_dropped) {
  assembler assembler = {};
  chunked first, second, holed;
  cut_up(1, &first);
  cut_up(2, &second);
  cut_up(3, &holed);
  holed.chunks[3].size = CHUNK_HEADER_SIZE - 1;
  for (int i = 0; i < CHUNKS; i++) {
    CHECK_EQUAL(deliver(&assembler, &first, i), i == CHUNKS - 1);
    CHECK(!deliver(&assembler, &holed, i));
    CHECK_EQUAL(deliver(&assembler, &second, i), i == CHUNKS - 1);
  }
  CHECK(!LIST_EMPTY(&assembler.partial));
  assembler_expire(&assembler, 11 * SECOND);
  CHECK(LIST_EMPTY(&assembler.partial));
}
