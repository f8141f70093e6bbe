#include "session.h"

#include <stdlib.h>
#include <string.h>

enum { MESSAGE_MAX = 1 << 30 }; /* above a lossless snapshot of the largest pond */

void tarn_letter_destroy(letter *message) {
  if (message) tarn_buffer_free(&message->contents);
  free(message);
}

static letter *take_first(letter_queue *queue) {
  letter *first = STAILQ_FIRST(queue);
  if (first) STAILQ_REMOVE_HEAD(queue, link);
  return first;
}

static letter *make_command(const char *text, size_t size) {
  letter *command = calloc(1, sizeof *command);
  uint8_t *space = command ? tarn_buffer_extend(&command->contents, LWS_PRE + size) : nullptr;
  if (!space) {
    tarn_letter_destroy(command);
    return nullptr;
  }
  memcpy(space + LWS_PRE, text, size);
  return command;
}

static int receive(session *self, const void *data, size_t size) {
  struct lws *socket = self->connection.socket;
  tarn_buffer_append(&self->arriving, data, size);
  bool whole = lws_is_final_fragment(socket) && !lws_remaining_packet_payload(socket);
  if (whole) tarn_buffer_append(&self->arriving, "", 1);
  if (self->arriving.failed || self->arriving.size > MESSAGE_MAX) {
    tarn_fail(&self->connection.cause, "a message is too large");
    return -1;
  }
  if (!whole) return 0;
  letter *message = malloc(sizeof *message);
  if (!message) return -1;
  self->arriving.size--;
  *message = (letter){.binary = lws_frame_is_binary(socket), .contents = self->arriving};
  self->arriving = (tarn_buffer){};
  STAILQ_INSERT_TAIL(&self->inbox, message, link);
  return 0;
}

static letter *next_to_send(session *self) {
  static const char resync[] = "{\"op\":\"resync\",\"id\":\"" SESSION_RESYNC_ID "\"}";
  if (self->wants_resync) {
    self->wants_resync = false;
    return make_command(resync, strlen(resync));
  }
  pthread_mutex_lock(&self->outbox_lock);
  letter *command = take_first(&self->outbox);
  pthread_mutex_unlock(&self->outbox_lock);
  self->unanswered += command != nullptr;
  return command;
}

static int transmit(session *self) {
  struct lws *socket = self->connection.socket;
  if (self->wants_close) {
    lws_close_reason(socket, LWS_CLOSE_STATUS_NORMAL, nullptr, 0);
    return -1;
  }
  letter *command = self->greeted ? next_to_send(self) : nullptr;
  if (!command) return 0;
  tarn_buffer *contents = &command->contents;
  int written = lws_write(socket, contents->data + LWS_PRE, contents->size - LWS_PRE, LWS_WRITE_TEXT);
  tarn_letter_destroy(command);
  return written < 0 ? -1 : 0;
}

/* A close frame holds a big-endian code, and then words. */
static void note_close(session *self, const uint8_t *frame, size_t size) {
  if (size < 2) return;
  self->close_code = frame[0] << 8 | frame[1];
  tarn_fail(&self->connection.cause, "the server closed the connection (%d%s%.*s)", self->close_code,
            size > 2 ? ", " : "", (int)size - 2, (const char *)frame + 2);
}

static int on_session_event(exchange *connection, enum lws_callback_reasons reason, void *data, size_t size) {
  session *self = (session *)connection;
  switch (reason) {
  case LWS_CALLBACK_CLIENT_ESTABLISHED:
    connection->status = STATUS_UPGRADED;
    return 0;
  case LWS_CALLBACK_CLIENT_RECEIVE:
    return receive(self, data, size);
  case LWS_CALLBACK_CLIENT_WRITEABLE:
    return transmit(self);
  case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
    note_close(self, data, size);
    return 0;
  default:
    return 0;
  }
}

void tarn_session_init(session *self) {
  *self = (session){.connection.on_event = on_session_event, .outbox_lock = PTHREAD_MUTEX_INITIALIZER};
  STAILQ_INIT(&self->inbox);
  STAILQ_INIT(&self->outbox);
}

void tarn_session_free(session *self) {
  while (!STAILQ_EMPTY(&self->inbox)) tarn_letter_destroy(take_first(&self->inbox));
  while (!STAILQ_EMPTY(&self->outbox)) tarn_letter_destroy(take_first(&self->outbox));
  tarn_buffer_free(&self->arriving);
  pthread_mutex_destroy(&self->outbox_lock);
}

void tarn_session_connect(session *self, network *net, const char *path) {
  self->greeted = self->wants_resync = false;
  self->close_code = 0;
  tarn_buffer_free(&self->arriving);
  tarn_exchange_begin(&self->connection, net, path, true);
}

bool tarn_session_post(session *self, const char *text, size_t size) {
  letter *command = make_command(text, size);
  if (!command) return false;
  pthread_mutex_lock(&self->outbox_lock);
  STAILQ_INSERT_TAIL(&self->outbox, command, link);
  pthread_mutex_unlock(&self->outbox_lock);
  return true;
}

void tarn_session_flush(session *self) {
  if (!self->connection.socket || !self->greeted) return;
  pthread_mutex_lock(&self->outbox_lock);
  bool waiting = !STAILQ_EMPTY(&self->outbox);
  pthread_mutex_unlock(&self->outbox_lock);
  if (waiting || self->wants_resync || self->wants_close) lws_callback_on_writable(self->connection.socket);
}

letter *tarn_session_take(session *self) {
  return take_first(&self->inbox);
}
