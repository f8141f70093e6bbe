/* The records of a world's recent ticks. */
#ifndef TARN_WORLDS_HISTORY_H
#define TARN_WORLDS_HISTORY_H

#include <tarn/bytes.h>

typedef struct history {
  uint64_t first_tick, end_tick;
  tarn_buffer records;
  tarn_buffer starts; /* of size_t: where each tick's record starts */
  uint64_t keep_ticks;
  size_t keep_bytes;
} history;

/* Keeps enough for a viewer on a slow link to fetch a keyframe of this many cells and catch up. */
void history_init(history *history, uint64_t cells);
/* Frees the records. The next one will be that of `tick`. */
void history_clear(history *history, uint64_t tick);
/* False if memory has run out. */
bool history_append(history *history, tarn_bytes record);
/* Appends a ticks message that starts at `first`, stops short of `end`, and stays within `most` bytes
 * unless one record is larger. Returns how many ticks it holds, or 0 if `first` is not here. */
uint64_t history_write_message(const history *history, uint64_t first, uint64_t end, size_t most,
                               tarn_buffer *message);

#endif
