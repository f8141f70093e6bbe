/* Parcels to and from other servers. Sending never blocks and never tries again: a parcel arrives
 * once or not at all, and those that arrive are in order. */
#ifndef TARN_NATS_BUS_H
#define TARN_NATS_BUS_H

#include "parcel.h"
#include "worlds/cursor.h"
#include "worlds/hub.h"

enum { SUBJECT_SIZE = 192 };

typedef struct bus bus;
typedef struct subscription subscription;

typedef struct subject {
  char text[SUBJECT_SIZE];
} subject;

/* The bus never makes two of these calls at once, so what only they touch needs no lock. */
typedef struct bus_client {
  void *context;
  /* A request that nobody listens for comes back as {"type": "undelivered", "call": its number}. */
  void (*receive)(void *context, const parcel *parcel, nanoseconds now);
  nanoseconds (*work)(void *context, nanoseconds now); /* returns when it is next due */
} bus_client;

bus *bus_open(const nats_settings *settings, tarn_problem *problem);
/* Starts calling the client, with the parcels on these subjects. */
bool bus_start(bus *bus, bus_client client, const subject *subjects, int count, tarn_problem *problem);
/* Stops calling the client. */
void bus_stop(bus *bus);
/* Sends what is queued, and takes no more. */
void bus_flush(bus *bus);
void bus_destroy(bus *bus);

const char *bus_prefix(const bus *bus);
/* Random, and new at each start. */
uint64_t bus_id(const bus *bus);
/* The client's work is done whenever either of these changes. */
bool bus_is_connected(bus *bus);
unsigned bus_outages(bus *bus);
/* Makes the client's work due now. */
waker bus_waker(bus *bus);

/* Takes the header. `reply` may be nullptr. False if the parcel will certainly not arrive. */
bool bus_send(bus *bus, const char *subject, const char *reply, json_t *header, tarn_bytes body);
/* These two may block while the broker does. */
subscription *bus_subscribe(bus *bus, const char *subject);
void bus_unsubscribe(subscription *subscription);

#endif
