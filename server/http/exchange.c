#include "http/exchange.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "http/routes.h"

enum { CHUNK_BYTES = 32 << 10, STALL_SECONDS = 30, DISCARD_SECONDS = 5 };

static void destroy(exchange *exchange) {
  exchange->thread->server->body_bytes -= exchange->body_counted;
  replies_abandon(&exchange->replies);
  blob_release(exchange->response.holder);
  blob_release(exchange->outcome.body);
  tarn_buffer_free(&exchange->body);
  room_release(exchange->room);
  free(exchange);
}

void exchange_end(connection *connection) {
  exchange *exchange = connection->exchange;
  if (!exchange) return;
  connection->exchange = nullptr;
  exchange->connection = nullptr;
  if (!exchange->awaiting) destroy(exchange);
}

void exchange_respond(exchange *exchange, response response) {
  struct lws *socket = exchange->connection->socket;
  exchange->response = response;
  exchange->response.closes = exchange->body_left || exchange->request.unsized_body;
  exchange->stage = STAGE_WRITING;
  if (exchange->reading_paused) lws_rx_flow_control(socket, true);
  lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, STALL_SECONDS);
  lws_callback_on_writable(socket);
}

void exchange_refuse(exchange *exchange, const refusal *refused) {
  refusal_record(&exchange->thread->server->refusals, refused);
  exchange_respond(exchange, response_of_refusal(refused));
}

void exchange_pause(exchange *exchange) {
  /* lws reads nothing in mid-transaction, so a caller that hung up would keep the loop spinning. */
  exchange->reading_paused = true;
  lws_rx_flow_control(exchange->connection->socket, false);
  lws_set_timeout(exchange->connection->socket, NO_PENDING_TIMEOUT, 0);
}

static void open_answer(letter *arrived) {
  exchange *exchange = (struct exchange *)arrived;
  exchange->awaiting = false;
  if (!exchange->connection) {
    destroy(exchange);
  } else if (exchange->outcome.verdict == VERDICT_OK) {
    exchange_respond(exchange, exchange->on_outcome(&exchange->outcome));
  } else {
    refusal refused = refusal_of_problem(exchange->outcome.verdict, &exchange->outcome.problem);
    exchange_refuse(exchange, &refused);
  }
}

/* On any thread. */
static void deliver_answer(void *context, const outcome *result) {
  exchange *exchange = context;
  exchange->outcome = *result;
  blob_hold(result->body);
  mailbox_post(&exchange->thread->mailbox, &exchange->letter);
}

answer exchange_await(exchange *exchange, outcome_handler *on_outcome) {
  exchange_pause(exchange);
  exchange->awaiting = true;
  exchange->on_outcome = on_outcome;
  exchange->letter.open = open_answer;
  return (answer){deliver_answer, exchange};
}

static void work(exchange *exchange) {
  exchange->stage = STAGE_WORKING;
  exchange->route->serve(exchange);
}

/* curl asks before it sends a large body, and waits a second if it hears nothing. */
static bool invite_body(connection *connection) {
  static const char GO_ON[] = "HTTP/1.1 100 Continue\r\n\r\n";
  if (!request_header_has(connection->socket, WSI_TOKEN_HTTP_EXPECT, "100-continue")) return true;
  tarn_buffer_append(connection_draft(connection), GO_ON, strlen(GO_ON));
  return connection_send_draft(connection, LWS_WRITE_HTTP_HEADERS);
}

bool exchange_begin(connection *connection) {
  exchange_end(connection);
  exchange *exchange = connection->exchange = calloc(1, sizeof *exchange);
  if (!exchange) return false;
  exchange->thread = connection->thread;
  exchange->connection = connection;
  replies_start(&exchange->replies, &exchange->thread->mailbox, &exchange->thread->server->refusals);
  tally(&exchange->thread->counts.requests, 1);

  refusal refused;
  bool readable = request_read(connection->socket, &exchange->request, &refused);
  exchange->body_left = exchange->request.body_size;
  if (!readable || !routes_admit(exchange, &refused))
    exchange_refuse(exchange, &refused);
  else if (exchange->body_left)
    return invite_body(connection);
  else
    work(exchange);
  return true;
}

void exchange_receive(exchange *exchange, tarn_bytes chunk) {
  chunk.size = MIN(chunk.size, exchange->body_left);
  exchange->body_left -= chunk.size;
  if (exchange->stage == STAGE_DISCARDING && !exchange->body_left)
    lws_callback_on_writable(exchange->connection->socket);
  if (exchange->stage != STAGE_READING) return;

  size_t in_all = atomic_fetch_add(&exchange->thread->server->body_bytes, chunk.size) + chunk.size;
  exchange->body_counted += chunk.size;
  tarn_buffer_append(&exchange->body, chunk.data, chunk.size);
  /* Commands are small, and must get through however many uploads there are. */
  if (exchange->body.failed ||
      (in_all > MOST_BYTES_IN_ALL_BODIES && exchange->request.body_size > MOST_MESSAGE_BYTES)) {
    refusal refused;
    refuse(&refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_BUSY, "too many uploads at once; try again");
    exchange_refuse(exchange, &refused);
  } else if (!exchange->body_left) {
    work(exchange);
  }
}

static bool finish(exchange *exchange) {
  connection *connection = exchange->connection;
  if (!exchange->response.closes) {
    exchange_end(connection);
    return !lws_http_transaction_completed(connection->socket);
  }
  /* Closing on unread input resets the connection, and the caller might never see the response. */
  exchange->stage = STAGE_DISCARDING;
  bool chunked = exchange->response.status == HTTP_STATUS_LENGTH_REQUIRED;
  lws_set_timer_usecs(connection->socket, DISCARD_SECONDS * LWS_USEC_PER_SEC);
  return exchange->body_left || chunked;
}

bool exchange_write(exchange *exchange) {
  if (exchange->stage == STAGE_DISCARDING) return exchange->body_left || exchange->request.unsized_body;
  if (exchange->stage != STAGE_WRITING) return true;
  connection *connection = exchange->connection;
  const response *response = &exchange->response;
  size_t left = strcmp(exchange->request.method, "HEAD") ? response->body.size - exchange->body_sent : 0;
  size_t size = MIN(left, (size_t)CHUNK_BYTES);

  tarn_buffer *draft = connection_draft(connection);
  if (!exchange->head_sent)
    response_write_head(response, &exchange->request, exchange->thread->server->page_policy, draft);
  if (size) tarn_buffer_append(draft, response->body.data + exchange->body_sent, size);
  exchange->head_sent = true;
  exchange->body_sent += size;
  if (!connection_send_draft(connection, size == left ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP)) return false;
  if (size == left) return finish(exchange);
  lws_set_timeout(connection->socket, PENDING_TIMEOUT_USER_OK, STALL_SECONDS);
  lws_callback_on_writable(connection->socket);
  return true;
}
