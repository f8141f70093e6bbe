/* Finding the token of a server that this user runs on this machine. */
#ifndef TARN_CLIENT_OWN_SERVER_H
#define TARN_CLIENT_OWN_SERVER_H

#include "url.h"

typedef struct credentials {
  char address[URL_NAME_SIZE]; /* the only place to which the token may go */
  char token[URL_TOKEN_SIZE];
} credentials;

/* Each running server locks a private file that is named after its port. While the lock is held,
 * nobody else can be listening at that server's address, so its token is safe to send there. Ask
 * again before every connection. Leaves `found` alone unless the URL leads to such a server. */
void tarn_find_own_server(const server_url *url, credentials *found);

#endif
