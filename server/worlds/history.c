#include "history.h"

#include <string.h>
#include <tarn/stream.h>

enum {
  SLOW_LINK_BYTES_PER_SECOND = 2000000 / 8,
  KEYFRAME_BYTES_PER_CELL = 4, /* two fields that do not compress at all */
  SAFETY_FACTOR = 3,           /* previews take a third of the link, and links falter */
  LEAST_SECONDS = 30
};

void history_init(history *history, uint64_t cells) {
  uint64_t seconds =
      LEAST_SECONDS + cells * KEYFRAME_BYTES_PER_CELL * SAFETY_FACTOR / SLOW_LINK_BYTES_PER_SECOND;
  /* A stream that overflows the bytes is too fast for that link in any case. */
  *history = (struct history){.keep_ticks = seconds * TARN_TICKS_PER_SECOND,
                              .keep_bytes = seconds * SLOW_LINK_BYTES_PER_SECOND};
}

void history_clear(history *history, uint64_t tick) {
  tarn_buffer_free(&history->records);
  tarn_buffer_free(&history->starts);
  history->first_tick = history->end_tick = tick;
}

static size_t start_of(const history *history, uint64_t tick) {
  if (tick == history->end_tick) return history->records.size;
  return ((const size_t *)history->starts.data)[tick - history->first_tick];
}

static bool holds_more_than(const history *history, uint64_t from, double share) {
  return (double)(history->end_tick - from) > share * (double)history->keep_ticks ||
         (double)(history->records.size - start_of(history, from)) > share * (double)history->keep_bytes;
}

/* Forgets many ticks at once, so that moving the rest costs little for each. */
static void trim(history *history) {
  if (!holds_more_than(history, history->first_tick, 1.5)) return;
  uint64_t first = history->first_tick;
  while (holds_more_than(history, first + 1, 1)) first++;
  size_t cut = start_of(history, first), kept = history->end_tick - first;
  size_t *starts = (size_t *)history->starts.data;
  for (size_t i = 0; i < kept; i++) starts[i] = starts[first - history->first_tick + i] - cut;
  history->starts.size = kept * sizeof *starts;
  history->records.size -= cut;
  memmove(history->records.data, history->records.data + cut, history->records.size);
  history->first_tick = first;
}

bool history_append(history *history, tarn_bytes record) {
  size_t start = history->records.size;
  tarn_buffer_append(&history->starts, &start, sizeof start);
  tarn_buffer_append(&history->records, record.data, record.size);
  if (history->starts.failed || history->records.failed) return false;
  history->end_tick++;
  trim(history);
  return true;
}

uint64_t history_write_message(const history *history, uint64_t first, uint64_t end, size_t most,
                               tarn_buffer *message) {
  if (first < history->first_tick || first >= end || end > history->end_tick) return 0;
  size_t start = start_of(history, first);
  uint64_t count = 1;
  while (first + count < end && start_of(history, first + count + 1) - start + TARN_TICKS_HEADER_MAX <= most)
    count++;
  uint8_t header[TARN_TICKS_HEADER_MAX];
  tarn_buffer_append(message, header, tarn_ticks_write_header(header, first, count));
  tarn_buffer_append(message, history->records.data + start, start_of(history, first + count) - start);
  return count;
}
