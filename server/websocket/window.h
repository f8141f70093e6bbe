/* How much bulk may be on its way to a viewer. Proxies and routers will buffer seconds of a slow
 * link, and a preview that waits behind those is no preview. So pings mark the stream, their pongs
 * tell what has really arrived, and the window grows only while the marks come back quickly. */
#ifndef TARN_SERVER_WINDOW_H
#define TARN_SERVER_WINDOW_H

#include <tarn/bytes.h>

#include "worlds/clock.h"

/* All zeros is a window that is always open. */
typedef struct bulk_window {
  uint64_t size;
  uint64_t sent, marked, arrived; /* counts of bytes */
  nanoseconds quickest;           /* round trip */
} bulk_window;

bulk_window window_make(void);
bool window_is_open(const bulk_window *window);
bool window_wants_mark(const bulk_window *window);
/* Appends a ping's payload. */
void window_write_mark(bulk_window *window, nanoseconds now, tarn_buffer *payload);
/* Takes a pong's payload. A false one can harm only its sender. */
void window_read_mark(bulk_window *window, nanoseconds now, tarn_bytes payload);

#endif
