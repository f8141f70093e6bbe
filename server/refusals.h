/* Why the server turned something away, for the log and the metrics. */
#ifndef TARN_SERVER_REFUSALS_H
#define TARN_SERVER_REFUSALS_H

#include <tarn/problem.h>

#include "worlds/log.h"

typedef enum refusal_reason {
  REFUSED_HOST,
  REFUSED_ORIGIN,
  REFUSED_TOKEN,
  REFUSED_ROLE,
  REFUSED_INVALID,
  REFUSED_SIZE,
  REFUSED_RATE,
  REFUSED_COST,
  REFUSED_RESYNC,
  REFUSED_CONNECTIONS,
  REFUSED_BUSY,
  REFUSAL_REASONS
} refusal_reason;

typedef struct refusal_counts {
  _Atomic uint64_t totals[REFUSAL_REASONS];
  log_limit logs[REFUSAL_REASONS];
} refusal_counts;

typedef struct refusal {
  int status; /* HTTP's */
  refusal_reason reason;
  int retry_ms; /* 0 if waiting will not help */
  tarn_problem problem;
} refusal;

/* Returns false, for `return refuse(...)`. */
[[gnu::format(printf, 4, 5)]] bool refuse(refusal *refused, int status, refusal_reason reason,
                                          const char *format, ...);
/* The refusal for a problem that the hub or a room has reported. */
refusal refusal_of_problem(int status, const tarn_problem *problem);

const char *refusal_reason_name(refusal_reason reason);
/* Counts it, and now and then logs it. */
void refusal_record(refusal_counts *counts, const refusal *refused);

#endif
