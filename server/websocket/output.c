/* What a viewer is sent.
 *
 * lws allows writes only from its writable callback, and asking for that callback costs four
 * epoll_ctl() calls, which is more than the write. A socket is nearly always writable, so we tell
 * lws that it is: lws_handle_POLLOUT_event() sends whatever lws itself owes, and then calls back.
 * Only when a write falls short does the viewer wait for the real event. */
#include "describe.h"
#include "text.h"
#include "websocket/viewer.h"

static_assert(PIECE_HEADROOM >= LWS_PRE, "lws writes a frame's header before its payload");

enum { MOST_WRITES_IN_A_TURN = 4 };

static message_kind next_text(viewer *viewer, nanoseconds now) {
  nanoseconds reply_due = replies_due(&viewer->replies);
  if (reply_due <= now || (viewer->goodbye && reply_due != NEVER)) return MESSAGE_REPLY;
  if (reply_due != NEVER) scheduler_hold(viewer);
  if (viewer->goodbye) return viewer->replies.count ? MESSAGE_NONE : MESSAGE_GOODBYE;
  if (viewer->owed_ping || window_wants_mark(&viewer->window)) return MESSAGE_PING;
  bool count_changed = viewer->audience && viewer->audience->announced_count != viewer->told_count;
  return count_changed ? MESSAGE_COUNT : MESSAGE_NONE;
}

static message_kind next_message(viewer *viewer, nanoseconds now) {
  if (viewer->owed_hello) return MESSAGE_HELLO;
  bool streaming = viewer->audience && (!viewer->goodbye || viewer->mid_message);
  cursor_due due = streaming ? cursor_peek(&viewer->cursor, now) : DUE_NOTHING;
  if (due == DUE_TICKS || due == DUE_HELLO) return MESSAGE_TICKS;
  if (due == DUE_GOODBYE) viewer_say_goodbye(viewer);
  if (viewer->mid_message) return due == DUE_BULK ? MESSAGE_BULK : MESSAGE_GOODBYE;
  message_kind text = next_text(viewer, now);
  return text == MESSAGE_NONE && due == DUE_BULK && window_is_open(&viewer->window) ? MESSAGE_BULK : text;
}

static bool write_piece(viewer *viewer) {
  piece piece;
  cursor_due due = cursor_next(&viewer->cursor, viewer->serve_time, &piece);
  viewer->owed_hello = due == DUE_HELLO;
  if (due != DUE_TICKS && due != DUE_BULK) return true;
  viewer->mid_message = !piece.last;
  viewer->bulk_begun |= due == DUE_BULK;
  if (due == DUE_BULK) viewer->window.sent += piece.size;
  viewer_class idle_class = due == DUE_TICKS ? CLASS_WATCHING : CLASS_JOINING;
  audience_reclass(viewer, viewer->serve_time < viewer->playing_until ? CLASS_PLAYING : idle_class);
  return connection_send(viewer->connection, piece.data, piece.size,
                         lws_write_ws_flags(LWS_WRITE_BINARY, piece.first, piece.last));
}

static bool write_text(viewer *viewer, message_kind kind) {
  tarn_buffer *draft = connection_draft(viewer->connection);
  if (kind == MESSAGE_HELLO) {
    json_t *hello = describe_hello(viewer->room, viewer->grant.role);
    text_append_json(draft, hello);
    json_decref(hello);
    viewer->owed_hello = false;
  } else if (kind == MESSAGE_REPLY) {
    replies_take(&viewer->replies, NEVER, draft);
  } else if (kind == MESSAGE_COUNT) {
    viewer->told_count = viewer->audience->announced_count;
    text_append(draft, "{\"type\":\"viewers\",\"count\":%d}", viewer->told_count);
  } else {
    window_write_mark(&viewer->window, viewer->serve_time, draft);
    viewer->owed_ping = false;
  }
  return connection_send_draft(viewer->connection, kind == MESSAGE_PING ? LWS_WRITE_PING : LWS_WRITE_TEXT);
}

bool viewer_on_writable(viewer *viewer) {
  message_kind kind = viewer->writing;
  viewer->writing = MESSAGE_NONE;
  if (kind == MESSAGE_TICKS || kind == MESSAGE_BULK) return write_piece(viewer);
  if (kind != MESSAGE_NONE) return write_text(viewer, kind);
  if (viewer->state == VIEWER_BLOCKED) viewer->state = VIEWER_READY;
  scheduler_wake(viewer);
  return true;
}

static void write_message(viewer *viewer, message_kind kind) {
  struct lws *socket = viewer->connection->socket;
  viewer->writing = kind;
  bool broken = lws_handle_POLLOUT_event(socket, nullptr) != 0;
  bool passed_over = viewer->writing != MESSAGE_NONE; /* lws had something of its own to send */
  viewer->writing = MESSAGE_NONE;
  if (broken) {
    viewer_fall_silent(viewer);
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
  } else if (passed_over || lws_partial_buffered(socket)) {
    viewer->state = VIEWER_BLOCKED;
    scheduler_forget(viewer);
    lws_callback_on_writable(socket);
  }
  if (viewer->reading_paused) viewer_regulate_reading(viewer);
}

viewer_need viewer_serve(viewer *viewer, bool bulk_allowed, nanoseconds now) {
  viewer->serve_time = now;
  for (int writes = 0; viewer->state == VIEWER_READY; writes++) {
    message_kind kind = next_message(viewer, now);
    if (kind == MESSAGE_NONE) break;
    if (kind == MESSAGE_GOODBYE) return NEED_CLOSING;
    if (kind == MESSAGE_BULK && (!bulk_allowed || writes == MOST_WRITES_IN_A_TURN)) return NEED_BULK;
    if (writes == MOST_WRITES_IN_A_TURN) return NEED_URGENT;
    write_message(viewer, kind);
  }
  return NEED_NOTHING;
}
