/* The source of a world that an origin rules: followed while it is watched, and otherwise only listed. */
#ifndef TARN_NATS_REMOTE_H
#define TARN_NATS_REMOTE_H

#include "calls.h"
#include "claim.h"
#include "worlds/services.h"

/* A room that has not started, or nullptr. The other calls take such a room, on any thread. */
room *remote_open(const claim *claim, bus *bus, calls *calls, const services *services,
                  tarn_problem *problem);
/* Takes the latest word of the world. If it is of another origin, viewers start over on that one. */
void remote_update(room *room, const claim *claim);
/* Until the next update, requests are refused at once. */
void remote_mark_away(room *room);
/* False while it is away. */
bool remote_origin(room *room, uint64_t *origin);
void remote_take_frame(room *room, const parcel *parcel);

#endif
