/* What all network threads share. Each part is either fixed or guards itself. */
#ifndef TARN_SERVER_SERVER_H
#define TARN_SERVER_SERVER_H

#include "access/budget.h"
#include "access/running.h"
#include "access/tickets.h"
#include "net/listener.h"
#include "refusals.h"
#include "settings.h"

enum {
  MOST_MESSAGE_BYTES = 64 << 10,
  MOST_COMMANDS_AT_ONCE = 1000,
  MOST_COMMANDS_BODY_BYTES = 256 << 10,
  MOST_IMAGE_BYTES = 32 << 20,
  MOST_BYTES_IN_ALL_BODIES = 256 << 20
};

typedef struct net_thread net_thread;

typedef struct server {
  server_settings settings;
  listener listener;
  hub *hub;

  token_store tokens;
  ticket_book tickets;
  running_file running;
  address_budgets budgets;
  char *page_policy; /* the Content-Security-Policy */

  net_thread *threads;
  int thread_count;
  int most_viewers, most_connections; /* as the descriptor limit allows */
  atomic_int viewers;
  atomic_size_t body_bytes; /* of all requests in progress */
  refusal_counts refusals;
  atomic_bool stopping;
} server;

#endif
