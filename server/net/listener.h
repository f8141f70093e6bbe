/* The listening socket. It is ours and not libwebsockets', which listens on every interface when
 * asked for 127.0.0.1. */
#ifndef TARN_SERVER_LISTENER_H
#define TARN_SERVER_LISTENER_H

#include <netinet/in.h>
#include <tarn/problem.h>

typedef struct listener {
  int socket;
  char address[INET6_ADDRSTRLEN]; /* as really bound */
  int port;
} listener;

/* The socket does not block. Port 0 picks a free one. */
bool listener_open(listener *listening, const char *host, int port, tarn_problem *problem);
bool listener_is_on_every_interface(const listener *listening);

#endif
