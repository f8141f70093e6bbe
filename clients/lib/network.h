/* The libwebsockets loop, and what the websocket and HTTP requests on it have in common. */
#ifndef TARN_CLIENT_NETWORK_H
#define TARN_CLIENT_NETWORK_H

#include <libwebsockets.h>
#include <openssl/ssl.h>

#include "own_server.h"

enum { NETWORK_PATIENCE_SECONDS = 15, REQUEST_PATH_SIZE = 2 * URL_PATH_SIZE, STATUS_UPGRADED = 101 };

typedef struct network {
  server_url url;
  credentials credentials; /* of the last connection that was begun */
  SSL_CTX *tls;            /* nullptr for plain connections */
  struct lws_context *context;
  lws_sorted_usec_list_t alarm;
} network;

/* One connection. Its owner sets `on_event`, which gets the callbacks that network.c leaves. */
typedef struct exchange exchange;
struct exchange {
  int (*on_event)(exchange *self, enum lws_callback_reasons reason, void *data, size_t size);
  network *net;
  struct lws *socket; /* nullptr once it has ended */
  int status;         /* of the HTTP response; 0 if none came */
  tarn_problem cause; /* of its end; may be empty */
};

/* `net->url` must be set. */
bool tarn_network_start(network *net, const char *ca_file, tarn_problem *problem);
void tarn_network_stop(network *net);
/* Sets `net->credentials` for a connection that is about to begin. */
void tarn_network_choose_credentials(network *net);
/* Serves the connections until something happens, or until `deadline` on lws_now_usecs(). */
void tarn_network_wait(network *net, lws_usec_t deadline);

/* Begins a GET, or with `websocket` an upgrade. `path` follows the URL's prefix. */
void tarn_exchange_begin(exchange *self, network *net, const char *path, bool websocket);
/* Ends the connection now, if it has not ended. */
void tarn_exchange_abandon(exchange *self, const char *cause);
/* Says why the server could not be reached, or what its status means. Returns false. */
bool tarn_exchange_explain(const exchange *self, tarn_problem *problem);

#endif
