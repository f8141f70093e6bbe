/* A saved world: as it is, and with a true checksum, so that mutations reach what lies behind that. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "saves/format.h"
#include "stream/wire.h"
#include "support.h"

enum { CHECKSUM_SIZE = 8 };

static void resume(tarn_bytes file) {
  saved_world saved;
  if (saved_world_parse(file, &saved) != TARN_OK) return;
  for (tarn_world_kind kind = TARN_WORLD_POND; kind <= TARN_WORLD_BOTTLES; kind++) {
    tarn_authority *authority = fuzz_world(kind);
    /* The server goes on with the world whether or not it takes the save. */
    tarn_authority_resume(authority, saved.setup, saved.tick, saved.script_tick);
    fuzz_check_followable(authority);
    tarn_authority_destroy(authority);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  resume((tarn_bytes){data, size});
  if (size <= CHECKSUM_SIZE) return 0;
  tarn_buffer sealed = {};
  tarn_buffer_append(&sealed, data, size - CHECKSUM_SIZE);
  tarn_wire_put_fixed(&sealed, XXH3_64bits(data, size - CHECKSUM_SIZE), CHECKSUM_SIZE);
  resume(tarn_buffer_bytes(&sealed));
  tarn_buffer_free(&sealed);
  return 0;
}
