#include "net/connection.h"

#include <stdlib.h>
#include <unistd.h>

#include "http/exchange.h"
#include "websocket/viewer.h"

/* Every viewer has a receive buffer, so it is small; but lws 4.3 hangs up unless it can read a whole
 * TLS record in ten tries. It cuts any write at the packet size. */
enum { RECEIVE_BYTES = 2048, PACKET_BYTES = 128 << 10 };
enum { MOST_BODY_ENDINGS = 16 };

void connection_adopt(net_thread *thread, int descriptor) {
  connection *connection = calloc(1, sizeof *connection);
  if (!connection) close(descriptor);
  struct lws *socket = connection ? lws_adopt_socket_vhost(thread->vhost, descriptor) : nullptr;
  if (!socket) {
    free(connection);
    thread->counts.connections--;
    return;
  }
  *connection = (struct connection){.thread = thread, .socket = socket};
  LIST_INSERT_HEAD(&thread->connections, connection, link);
  lws_set_opaque_user_data(socket, connection);
}

void connection_end_work(connection *connection) {
  exchange_end(connection);
  if (connection->viewer) viewer_destroy(connection->viewer);
}

static void destroy(connection *connection) {
  connection_end_work(connection);
  lws_set_opaque_user_data(connection->socket, nullptr);
  LIST_REMOVE(connection, link);
  connection->thread->counts.connections--;
  free(connection);
}

bool connection_send(connection *connection, uint8_t *data, size_t size, enum lws_write_protocol kind) {
  tally(&connection->thread->counts.writes, 1);
  tally(&connection->thread->counts.bytes_sent, size);
  return lws_write(connection->socket, data, size, kind) >= 0;
}

tarn_buffer *connection_draft(connection *connection) {
  tarn_buffer *draft = &connection->thread->draft;
  tarn_buffer_clear(draft);
  tarn_buffer_extend(draft, LWS_PRE);
  return draft;
}

bool connection_send_draft(connection *connection, enum lws_write_protocol kind) {
  tarn_buffer *draft = &connection->thread->draft;
  if (!draft->failed) return connection_send(connection, draft->data + LWS_PRE, draft->size - LWS_PRE, kind);
  tarn_buffer_free(draft);
  return false;
}

/* These return whether the connection stays open. */

static bool on_exchange_event(exchange *exchange, enum lws_callback_reasons reason, tarn_bytes data) {
  switch (reason) {
  case LWS_CALLBACK_HTTP_BODY:
    tally(&exchange->thread->counts.bytes_received, data.size);
    exchange_receive(exchange, data);
    return true;
  case LWS_CALLBACK_HTTP_WRITEABLE:
    return exchange_write(exchange);
  case LWS_CALLBACK_TIMER: /* the time for discarding a refused body is up */
    return false;
  default:
    return true;
  }
}

static bool on_viewer_event(viewer *viewer, enum lws_callback_reasons reason, tarn_bytes data) {
  switch (reason) {
  case LWS_CALLBACK_SERVER_WRITEABLE:
    return viewer_on_writable(viewer);
  case LWS_CALLBACK_RECEIVE:
    tally(&viewer->thread->counts.bytes_received, data.size);
    viewer_receive(viewer, data);
    return true;
  case LWS_CALLBACK_RECEIVE_PONG:
    viewer_receive_pong(viewer, data);
    return true;
  case LWS_CALLBACK_ESTABLISHED:
    viewer_start(viewer);
    return true;
  case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
    viewer_fall_silent(viewer);
    return true;
  default:
    return true;
  }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, [[maybe_unused]] void *user,
                    void *data, size_t size) {
  connection *connection = socket ? lws_get_opaque_user_data(socket) : nullptr;
  if (!connection) return 0;
  switch (reason) {
  case LWS_CALLBACK_HTTP:
    connection->body_endings = 0;
    return exchange_begin(connection) ? 0 : -1;
  case LWS_CALLBACK_HTTP_BODY_COMPLETION:
    /* Given a pipelined request with a body, lws 4.1 repeats this call for ever. */
    return ++connection->body_endings < MOST_BODY_ENDINGS ? 0 : -1;
  case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
    return upgrade_consider(connection, data) ? 0 : -1;
  case LWS_CALLBACK_RAW_ADOPT: /* what lws makes of a CONNECT request */
    return -1;
  case LWS_CALLBACK_CLOSED:
  case LWS_CALLBACK_CLOSED_HTTP:
    connection_end_work(connection);
    return 0;
  case LWS_CALLBACK_WSI_DESTROY:
    destroy(connection);
    return 0;
  default:
    break;
  }
  tarn_bytes bytes = {data, size};
  if (connection->viewer) return on_viewer_event(connection->viewer, reason, bytes) ? 0 : -1;
  return !connection->exchange || on_exchange_event(connection->exchange, reason, bytes) ? 0 : -1;
}

const struct lws_protocols CONNECTION_PROTOCOLS[] = {
    {.name = "tarn", .callback = on_event, .rx_buffer_size = RECEIVE_BYTES, .tx_packet_size = PACKET_BYTES},
    {}};
