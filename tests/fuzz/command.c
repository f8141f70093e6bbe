/* Lines of JSON, each sent to a pond and to a rack. Whatever they accept, a viewer must follow. */
#include <string.h>

#include "support.h"

enum { MOST_LINES = 8 };

static void send_lines(tarn_world_kind kind, tarn_bytes rest) {
  tarn_authority *authority = fuzz_world(kind);
  tarn_follower *follower = fuzz_join(tarn_authority_world(authority));
  for (int line = 0; line < MOST_LINES && rest.size > 0; line++) {
    const uint8_t *newline = memchr(rest.data, '\n', rest.size);
    size_t length = newline ? (size_t)(newline - rest.data) + 1 : rest.size;
    fuzz_submit_json(authority, (tarn_bytes){rest.data, length});
    fuzz_tick_together(authority, follower);
    rest = (tarn_bytes){rest.data + length, rest.size - length};
  }
  tarn_follower_destroy(follower);
  tarn_follower_destroy(fuzz_join(tarn_authority_world(authority)));
  tarn_authority_destroy(authority);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  send_lines(TARN_WORLD_POND, (tarn_bytes){data, size});
  send_lines(TARN_WORLD_BOTTLES, (tarn_bytes){data, size});
  return 0;
}
