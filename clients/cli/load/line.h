/* A light viewer's socket, plain or with TLS. Nothing here waits. */
#ifndef TARN_CLI_LINE_H
#define TARN_CLI_LINE_H

#include <netdb.h>

#include <openssl/ssl.h>
#include <tarn/client.h>

/* Where all the lines go. */
typedef struct destination {
  tarn_client *client; /* gives the request's path and token */
  struct addrinfo *addresses, *address;
  SSL_CTX *tls; /* nullptr for plain sockets */
} destination;

typedef struct line {
  int descriptor;
  SSL *tls;
} line;

/* What reading and writing return in place of a size. */
enum { LINE_NOT_YET = 0, LINE_BROKEN = -1 };

/* Exits when it fails. */
destination destination_find(tarn_client *client);
void destination_free(destination *self);

/* A `window` of 0 leaves the receive buffer to the system. False with errno set. */
bool line_open(line *self, const destination *to, int window);
void line_close(line *self);
/* Sends the request for a websocket. With TLS, call it again on input while it is LINE_NOT_YET. */
ssize_t line_request_upgrade(line *self, const destination *to);
ssize_t line_read(line *self, void *into, size_t size);
void line_send_pong(line *self, tarn_bytes payload);

#endif
