/* The setups that a pond had before its latest edits. */
#ifndef TARN_WORLD_HISTORY_H
#define TARN_WORLD_HISTORY_H

#include <tarn/bytes.h>

enum { HISTORY_DEPTH = 100, HISTORY_BYTES = 16 << 20 };

/* All zeros is empty. */
typedef struct history {
  tarn_buffer setups[HISTORY_DEPTH]; /* oldest first */
  int count;
  size_t bytes;
} history;

/* Takes over `setup`, and forgets the oldest if there are too many. */
void tarn_history_push(history *past, tarn_buffer setup);
void tarn_history_drop_newest(history *past);
void tarn_history_clear(history *past);

#endif
