/* One accepted socket. It carries HTTP exchanges one after another, or becomes a viewer. */
#ifndef TARN_SERVER_CONNECTION_H
#define TARN_SERVER_CONNECTION_H

#include <libwebsockets.h>
#include <sys/queue.h>

#include "server.h"

typedef struct exchange exchange;
typedef struct viewer viewer;

typedef struct connection {
  LIST_ENTRY(connection) link;
  net_thread *thread;
  struct lws *socket;
  exchange *exchange; /* at most one of these two is set */
  viewer *viewer;
  int body_endings; /* how often lws has announced the end of this request's body */
} connection;

extern const struct lws_protocols CONNECTION_PROTOCOLS[];

/* Takes the descriptor, which the thread's count already includes. */
void connection_adopt(net_thread *thread, int descriptor);
/* Lets go of its exchange or viewer, and leaves the socket to lws. */
void connection_end_work(connection *connection);

/* `data` needs LWS_PRE bytes before it. What the socket does not take at once, lws keeps. */
bool connection_send(connection *connection, uint8_t *data, size_t size, enum lws_write_protocol kind);
/* The thread's buffer, emptied, for text to be appended to it and then sent. */
tarn_buffer *connection_draft(connection *connection);
bool connection_send_draft(connection *connection, enum lws_write_protocol kind);

#endif
