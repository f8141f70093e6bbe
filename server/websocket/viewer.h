/* One websocket: a stream going out, commands coming in, and their replies. */
#ifndef TARN_SERVER_VIEWER_H
#define TARN_SERVER_VIEWER_H

#include "commands/replies.h"
#include "http/request.h"
#include "websocket/audience.h"
#include "websocket/window.h"

typedef enum close_code {
  CLOSE_NONE,
  CLOSE_STOPPING = 1001,
  CLOSE_TOO_LARGE = 1009,
  CLOSE_NO_MEMORY = 1011,
  CLOSE_TOKEN_REPLACED = 4401,
  CLOSE_WORLD_GONE = 4404
} close_code;

typedef enum viewer_state {
  VIEWER_UPGRADING,
  VIEWER_READY,   /* the socket is thought to be writable */
  VIEWER_BLOCKED, /* until lws says that it is */
  VIEWER_SILENT   /* nothing more is sent */
} viewer_state;

typedef enum viewer_need { NEED_NOTHING, NEED_URGENT, NEED_BULK, NEED_CLOSING } viewer_need;

typedef enum message_kind {
  MESSAGE_NONE,
  MESSAGE_HELLO,
  MESSAGE_TICKS,
  MESSAGE_REPLY,
  MESSAGE_COUNT,
  MESSAGE_PING,
  MESSAGE_BULK,
  MESSAGE_GOODBYE
} message_kind;

/* What is used at every tick comes first. */
struct viewer {
  net_thread *thread;
  connection *connection;
  audience *audience; /* nullptr if it follows no stream */
  LIST_ENTRY(viewer) lane_link;
  TAILQ_ENTRY(viewer) queue_link;
  queue_name queue;
  viewer_state state;
  viewer_class class;
  message_kind writing; /* what the writable callback is to send */
  close_code goodbye;   /* 0, or why it is to be closed once its replies are out */
  bool owed_hello, owed_ping, mid_message, bulk_begun, held;
  int lane, told_count;
  nanoseconds serve_time, playing_until;
  reply_queue replies;
  bulk_window window; /* only for one who asked for a preview or for setups, as the web viewer does */
  cursor cursor;

  LIST_ENTRY(viewer) held_link;
  room *room;
  grant grant;
  sender sender;
  budget budget;
  tarn_buffer incoming; /* a message that has come in part */
  bool reading_paused, pinged;
  nanoseconds heard_time;
};

/* upgrade.c. Gives the connection its viewer, or answers with a refusal and returns false. */
bool upgrade_consider(connection *connection, char *protocol);

/* viewer.c. `stream` is nullptr for commands alone. */
bool viewer_create(connection *connection, const request *request, grant given, room *room,
                   const stream_request *stream, refusal *refused);
void viewer_start(viewer *viewer);
void viewer_destroy(viewer *viewer);
/* Its replies go first, and then the scheduler calls viewer_send_close(), which may destroy it. */
void viewer_close(viewer *viewer, close_code code);
void viewer_send_close(viewer *viewer);
/* Closes it because its world has ended, or the whole server. */
void viewer_say_goodbye(viewer *viewer);
void viewer_fall_silent(viewer *viewer);
void viewer_note_alive(viewer *viewer);
/* Once a second. Returns whether the viewer has stopped reading. */
bool viewer_do_chores(viewer *viewer, nanoseconds now);

/* input.c */
void viewer_receive(viewer *viewer, tarn_bytes chunk);
void viewer_receive_pong(viewer *viewer, tarn_bytes payload);
/* Stops reading from a sender that leaves its replies unread, and starts again when it has read them. */
void viewer_regulate_reading(viewer *viewer);

/* output.c. Sends a few messages, and returns what is left. */
viewer_need viewer_serve(viewer *viewer, bool bulk_allowed, nanoseconds now);
/* False closes the connection. */
bool viewer_on_writable(viewer *viewer);

#endif
