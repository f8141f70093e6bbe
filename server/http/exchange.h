/* One HTTP request and its response. It belongs to its connection's thread. */
#ifndef TARN_SERVER_EXCHANGE_H
#define TARN_SERVER_EXCHANGE_H

#include "commands/replies.h"
#include "http/response.h"
#include "net/thread.h"

typedef struct route route;

/* Makes the response from an answer that is no refusal. */
typedef response outcome_handler(const outcome *result);

typedef enum exchange_stage { STAGE_READING, STAGE_WORKING, STAGE_WRITING, STAGE_DISCARDING } exchange_stage;

struct exchange {
  letter letter; /* brings the answer back */
  net_thread *thread;
  connection *connection; /* nullptr if it closed while an answer was awaited */
  exchange_stage stage;

  request request;
  const route *route;
  char name[PATH_SIZE]; /* what the route's "*" stands for */
  grant grant;
  sender sender;
  room *room; /* for a route that needs one */
  tarn_buffer body;
  uint64_t body_left;
  size_t body_counted; /* in the server's total */

  bool awaiting, reading_paused;
  outcome outcome;
  outcome_handler *on_outcome;
  reply_queue replies;

  response response;
  bool head_sent;
  size_t body_sent;
};

/* For routes: each does exactly one of these three. */
void exchange_respond(exchange *exchange, response response);
void exchange_refuse(exchange *exchange, const refusal *refused);
answer exchange_await(exchange *exchange, outcome_handler *on_outcome);
/* Or this, and it responds later by itself. */
void exchange_pause(exchange *exchange);

/* For the connection. Those that return false ask for it to be closed. */
bool exchange_begin(connection *connection);
void exchange_receive(exchange *exchange, tarn_bytes chunk);
bool exchange_write(exchange *exchange);
void exchange_end(connection *connection);

#endif
