/* What the server prints once it is ready. */
#ifndef TARN_SERVER_LINKS_H
#define TARN_SERVER_LINKS_H

#include "server.h"

/* The address, and then a link to the first world for each role. */
void links_print(server *server);

#endif
