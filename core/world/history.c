#include "world/history.h"

#include <string.h>

static void forget(history *past, int index) {
  past->bytes -= past->setups[index].size;
  tarn_buffer_free(&past->setups[index]);
  past->count--;
  memmove(past->setups + index, past->setups + index + 1,
          (size_t)(past->count - index) * sizeof *past->setups);
}

void tarn_history_push(history *past, tarn_buffer setup) {
  while (past->count == HISTORY_DEPTH || (past->count && past->bytes + setup.size > HISTORY_BYTES))
    forget(past, 0);
  past->setups[past->count++] = setup;
  past->bytes += setup.size;
}

void tarn_history_drop_newest(history *past) {
  forget(past, past->count - 1);
}

void tarn_history_clear(history *past) {
  while (past->count) tarn_history_drop_newest(past);
}
