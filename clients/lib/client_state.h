#ifndef TARN_CLIENT_STATE_H
#define TARN_CLIENT_STATE_H

#include <stdatomic.h>

#include <tarn/client.h>

#include "session.h"

typedef enum client_phase {
  CLIENT_CONNECTING, /* until the hello comes */
  CLIENT_ONLINE,
  CLIENT_RESTING, /* between attempts */
  CLIENT_FAILED
} client_phase;

struct tarn_client {
  network net;
  session session;
  char path[REQUEST_PATH_SIZE];                       /* of the websocket, after the prefix */
  char whole_path[URL_PATH_SIZE + REQUEST_PATH_SIZE]; /* and with it */
  tarn_hello hello;
  letter *lent; /* what the last event points into */
  atomic_bool woken;

  client_phase phase;
  lws_usec_t phase_deadline;
  lws_usec_t patience;   /* how long a break may last */
  lws_usec_t give_up_at; /* in this break; 0 before the first hello */
  lws_usec_t rest;       /* the last pause between attempts */
  tarn_problem trouble;  /* why the last connection ended */
};

/* Begins an attempt to connect. */
void tarn_client_dial(tarn_client *client);

#endif
