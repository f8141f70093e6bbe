/* One world's stream, on its way from an origin to the edges that follow it.
 *
 * Ticks are published once, for all edges. An edge that joins, or has missed some, is sent what it
 * lacks privately, through a cursor of its own, until that stands where the published stream does. */
#ifndef TARN_NATS_RELAY_H
#define TARN_NATS_RELAY_H

#include "bus.h"

typedef struct relay relay;

relay *relay_open(bus *bus, room *room);
void relay_close(relay *relay);
/* Serves an edge's "follow" parcel. */
void relay_help(relay *relay, const parcel *follow);
/* Sends all that is due. False once the room has closed. */
bool relay_pump(relay *relay, nanoseconds now);

#endif
