/* An edge's requests to origins. Each is sent once and never again, so it is applied at most once,
 * and each gets an answer, if only that none came. Thread-safe. */
#ifndef TARN_NATS_CALLS_H
#define TARN_NATS_CALLS_H

#include "bus.h"

typedef struct calls calls;

typedef struct call_request {
  uint64_t origin;
  json_t *header; /* taken */
  tarn_bytes body;
  nanoseconds patience;
  room *room; /* held until the answer; may be nullptr */
} call_request;

calls *calls_create(bus *bus);
void calls_destroy(calls *calls);

void calls_start(calls *calls, call_request request, answer reply);
/* Takes an "answer" or "undelivered" parcel. */
void calls_finish(calls *calls, const parcel *parcel);
/* Gives up on the calls whose patience has run out by `now`; on all, for good, if that is NEVER. */
void calls_expire(calls *calls, nanoseconds now);
void calls_abandon_origin(calls *calls, uint64_t origin);

void answer_unreachable(answer reply);

#endif
