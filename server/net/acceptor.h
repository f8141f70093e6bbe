/* The main thread's loop: it accepts connections, and shares them among the network threads. */
#ifndef TARN_SERVER_ACCEPTOR_H
#define TARN_SERVER_ACCEPTOR_H

#include "server.h"

/* Sets the descriptor limit to what the server needs, or as near as is allowed, and sets the
 * server's limits on viewers and connections to fit. Call it before any world or network thread starts. */
bool acceptor_claim_descriptors(server *server, tarn_problem *problem);
/* Holds SIGINT and SIGTERM back for acceptor_run(). Call it before any thread starts. */
void acceptor_claim_signals(void);
/* Returns at SIGINT or SIGTERM. */
bool acceptor_run(server *server, tarn_problem *problem);

#endif
