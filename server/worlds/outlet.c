#include "outlet.h"

#include <stdlib.h>

#include "room_state.h"

outlet *outlet_open(room *room, waker waker) {
  outlet *outlet = calloc(1, sizeof *outlet);
  if (!outlet) return nullptr;
  outlet->room = room_hold(room);
  outlet->feed = room->feed;
  outlet->listener.waker = waker;
  feed_listen(outlet->feed, &outlet->listener);
  return outlet;
}

void outlet_close(outlet *outlet) {
  feed_stop_listening(outlet->feed, &outlet->listener);
  for (int channel = 0; channel < CHANNEL_COUNT; channel++)
    blob_release(outlet->news.channels[channel].message);
  for (int slot = 0; slot < SHARED_MESSAGES; slot++) {
    tarn_buffer_free(&outlet->ticks[slot].written);
    blob_release(outlet->ticks[slot].oversized);
  }
  tarn_buffer_free(&outlet->scratch);
  room_release(outlet->room);
  free(outlet);
}

void outlet_catch_up(outlet *outlet) {
  outlet->has_news |= feed_read_news(outlet->feed, &outlet->news);
}

bool outlet_refresh(outlet *outlet) {
  outlet_catch_up(outlet);
  bool had_news = outlet->has_news;
  outlet->has_news = false;
  return had_news;
}

static tarn_buffer *start_piece(tarn_buffer *buffer) {
  tarn_buffer_clear(buffer);
  tarn_buffer_extend(buffer, PIECE_HEADROOM);
  return buffer;
}

tarn_buffer *outlet_scratch(outlet *outlet) {
  return start_piece(&outlet->scratch);
}

static void write_ticks(outlet *outlet, uint64_t first, shared_ticks *ticks) {
  blob_release(ticks->oversized);
  ticks->oversized = nullptr;
  ticks->news_serial = outlet->news.serial;
  ticks->first = first;
  tarn_buffer *written = start_piece(&ticks->written);
  ticks->count =
      feed_write_ticks(outlet->feed, outlet->news.era, first, outlet->news.end_tick, PIECE_MAX, written);
  if (written->failed) {
    ticks->count = 0;
  } else if (written->size > PIECE_HEADROOM + PIECE_MAX) {
    ticks->oversized =
        blob_copy((tarn_bytes){written->data + PIECE_HEADROOM, written->size - PIECE_HEADROOM});
    if (!ticks->oversized) ticks->count = 0;
    tarn_buffer_free(written);
  }
}

const shared_ticks *outlet_ticks(outlet *outlet, uint64_t first) {
  shared_ticks *ticks = &outlet->ticks[first % SHARED_MESSAGES];
  if (ticks->news_serial != outlet->news.serial || ticks->first != first) write_ticks(outlet, first, ticks);
  return ticks->count ? ticks : nullptr;
}
