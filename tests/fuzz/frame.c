/* Messages of a stream, each after its size as a varint. Where the first byte is 0, bodies are stored
 * in place of deflated, since mutations would otherwise never get past zlib's checksum. */
#include <string.h>

#include "stream/wire.h"
#include "support.h"

enum { MOST_TICKS = 64 };

static void take_stored(tarn_follower *follower, tarn_bytes message) {
  tarn_inflation inflation;
  if (tarn_follower_receive(follower, message, &inflation) != TARN_OK || !inflation.into) return;
  size_t given = inflation.deflated.size < inflation.size ? inflation.deflated.size : inflation.size;
  memset(inflation.into, 0, inflation.size);
  if (given) memcpy(inflation.into, inflation.deflated.data, given);
  tarn_follower_inflated(follower);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  wire_reader in = {.rest = {data, size}};
  bool deflated = tarn_wire_get_fixed(&in, 1);
  tarn_follower *follower;
  REQUIRE(tarn_follower_create(nullptr, &follower) == TARN_OK);
  for (tarn_bytes message = tarn_wire_get_blob(&in); !in.failed; message = tarn_wire_get_blob(&in)) {
    if (deflated)
      tarn_follower_take(follower, message);
    else
      take_stored(follower, message);
    tarn_world *world = tarn_follower_world(follower);
    if (world && !fuzz_is_small(world)) break;
    tarn_follower_play(follower, MOST_TICKS);
    if (world) tarn_world_checksum(world);
  }
  tarn_follower_destroy(follower);
  return 0;
}
