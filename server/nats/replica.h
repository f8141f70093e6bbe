/* An edge's copy of one world, rebuilt with the decoder that every viewer has, and fed on to its own
 * viewers. It belongs to the room's thread, and exists only while the world is followed. */
#ifndef TARN_NATS_REPLICA_H
#define TARN_NATS_REPLICA_H

#include <tarn/world.h>

#include "bus.h"
#include "claim.h"

typedef struct replica replica;

replica *replica_open(bus *bus, room *room, const claim *claim);
/* Accepts nullptr. */
void replica_close(replica *replica);

/* Takes a message of the origin's stream. */
void replica_take(replica *replica, uint32_t era, tarn_bytes message, nanoseconds now);
/* Tells the origin that the world is still followed, and what it lacks. Returns when that is next due. */
nanoseconds replica_keep_up(replica *replica, nanoseconds now);
/* nullptr while it waits for a keyframe. */
const tarn_world *replica_world(replica *replica);

#endif
