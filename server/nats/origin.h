/* An origin lists its worlds on NATS, relays those that an edge follows, and answers the edges' calls. */
#ifndef TARN_NATS_ORIGIN_H
#define TARN_NATS_ORIGIN_H

#include "bus.h"

typedef struct origin origin;

origin *origin_create(hub *hub, bus *bus);
bool origin_start(origin *origin, tarn_problem *problem);
/* After bus_stop(). */
void origin_destroy(origin *origin);

/* Does what an edge's "call" parcel asks, and sends the answer. `room` is nullptr if its world is gone. */
void origin_serve_call(hub *hub, bus *bus, room *room, const parcel *call);

#endif
