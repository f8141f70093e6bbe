#include "websocket/window.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "text.h"

enum { LEAST_BYTES = 24 << 10, MOST_BYTES = 8 << 20, MARK_BYTES = 8 << 10 };

/* Time spent in queues, beyond the quickest round trip. */
#define SHORT_WAIT (50 * MILLISECOND)
#define LONG_WAIT (200 * MILLISECOND)

/* A mark is an offset and a time in hex, since lws checks a pong as UTF-8 if it follows a text message. */
enum { MARK_LENGTH = 16 + 1 + 16 };

bulk_window window_make(void) {
  return (bulk_window){.size = LEAST_BYTES, .quickest = NEVER};
}

bool window_is_open(const bulk_window *window) {
  return !window->size || window->sent - window->arrived < window->size;
}

bool window_wants_mark(const bulk_window *window) {
  /* The first mark goes ahead of all bulk, to time the empty link. */
  return window->size && (!window->marked || window->sent - window->marked >= MARK_BYTES);
}

void window_write_mark(bulk_window *window, nanoseconds now, tarn_buffer *payload) {
  window->sent += MARK_LENGTH;
  window->marked = window->sent;
  text_append(payload, "%016" PRIx64 " %016" PRIx64, window->marked, (uint64_t)now);
}

void window_read_mark(bulk_window *window, nanoseconds now, tarn_bytes payload) {
  if (!window->size || payload.size != MARK_LENGTH) return;
  char mark[MARK_LENGTH + 1] = {}, *rest;
  memcpy(mark, payload.data, MARK_LENGTH);
  uint64_t offset = strtoull(mark, &rest, 16), time = strtoull(rest, nullptr, 16);
  if (offset <= window->arrived || offset > window->sent || time > (uint64_t)now) return;
  uint64_t news = offset - window->arrived;
  nanoseconds trip = now - (nanoseconds)time;
  window->arrived = offset;
  window->quickest = MIN(window->quickest, trip);
  if (trip - window->quickest < SHORT_WAIT)
    window->size = MIN(window->size + news, MOST_BYTES);
  else if (trip - window->quickest > LONG_WAIT)
    window->size -= MIN(news / 2, window->size - LEAST_BYTES);
}
