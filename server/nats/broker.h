/* The connection to NATS, which mends itself for ever. */
#ifndef TARN_NATS_BROKER_H
#define TARN_NATS_BROKER_H

#include <nats/nats.h>

#include "worlds/cursor.h"
#include "worlds/hub.h"

/* Kept up to date from the library's callbacks, because asking it waits for any write under way. */
typedef struct broker_state {
  atomic_bool connected;
  atomic_uint outages;
  waker changed;
} broker_state;

/* Fails for wrong settings or credentials, but not for a broker that is away. */
natsConnection *broker_connect(const nats_settings *settings, broker_state *state, tarn_problem *problem);
bool broker_is_connected(natsConnection *connection);
/* Accepts nullptr. When it returns, no callback runs any more. */
void broker_disconnect(natsConnection *connection);

#endif
