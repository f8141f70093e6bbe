/* An edge keeps a room for each world that an origin lists. */
#ifndef TARN_NATS_EDGE_H
#define TARN_NATS_EDGE_H

#include "calls.h"

typedef struct edge edge;

edge *edge_create(hub *hub, bus *bus, calls *calls);
/* Waits a moment for the origins that are there to list their worlds. */
bool edge_start(edge *edge, tarn_problem *problem);
/* After bus_stop(). Accepts nullptr. */
void edge_destroy(edge *edge);

#endif
