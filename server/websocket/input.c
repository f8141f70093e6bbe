/* What a viewer sends. */
#include "commands/orders.h"
#include "websocket/viewer.h"

#define PLAYING_TIME (10 * SECOND)

enum { MOST_UNREAD_FOR_PLAYER = 2048, MOST_UNREAD_FOR_WATCHER = 64 };

void viewer_regulate_reading(viewer *viewer) {
  int most = viewer->grant.role >= ROLE_PLAY ? MOST_UNREAD_FOR_PLAYER : MOST_UNREAD_FOR_WATCHER;
  bool pause = viewer->replies.count > (viewer->reading_paused ? most / 2 : most);
  if (pause == viewer->reading_paused) return;
  viewer->reading_paused = pause;
  lws_rx_flow_control(viewer->connection->socket, !pause);
}

static void take_message(viewer *viewer, tarn_bytes text) {
  server *server = viewer->thread->server;
  if (!grant_is_current(&server->tokens, viewer->grant)) {
    viewer_close(viewer, CLOSE_TOKEN_REPLACED);
    return;
  }
  order_desk desk = {server, viewer->room, &viewer->sender, &viewer->replies,
                     viewer->audience ? &viewer->cursor : nullptr};
  orders_receipt receipt = orders_take(&desk, text);
  if (receipt.out_of_memory) viewer_close(viewer, CLOSE_NO_MEMORY);
  if (receipt.played) {
    viewer->playing_until = viewer->heard_time + PLAYING_TIME;
    audience_reclass(viewer, CLASS_PLAYING);
  }
  viewer_regulate_reading(viewer);
  if (replies_due(&viewer->replies) != NEVER) scheduler_wake(viewer);
}

static void refuse_size(viewer *viewer) {
  refusal refused;
  refuse(&refused, VERDICT_TOO_LARGE, REFUSED_SIZE, "a message is larger than %d bytes", MOST_MESSAGE_BYTES);
  refusal_record(&viewer->thread->server->refusals, &refused);
  viewer_close(viewer, CLOSE_TOO_LARGE);
}

/* A binary message is read as JSON too, since some libraries send all bytes that way. */
void viewer_receive(viewer *viewer, tarn_bytes chunk) {
  struct lws *socket = viewer->connection->socket;
  viewer_note_alive(viewer);
  if (viewer->goodbye) return;
  tarn_buffer_append(&viewer->incoming, chunk.data, chunk.size);
  if (viewer->incoming.failed)
    viewer_close(viewer, CLOSE_NO_MEMORY);
  else if (viewer->incoming.size + lws_remaining_packet_payload(socket) > MOST_MESSAGE_BYTES)
    refuse_size(viewer);
  else if (lws_is_final_fragment(socket))
    take_message(viewer, tarn_buffer_bytes(&viewer->incoming));
  else
    return;
  tarn_buffer_free(&viewer->incoming);
}

void viewer_receive_pong(viewer *viewer, tarn_bytes payload) {
  bool was_open = window_is_open(&viewer->window);
  viewer_note_alive(viewer);
  window_read_mark(&viewer->window, viewer->heard_time, payload);
  /* A client may answer only one ping of several, so the last mark may never come back. */
  viewer->owed_ping |= !window_is_open(&viewer->window);
  if (!was_open) scheduler_wake(viewer);
}
