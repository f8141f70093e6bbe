/* How the hub and its rooms answer whatever takes time. */
#ifndef TARN_WORLDS_OUTCOME_H
#define TARN_WORLDS_OUTCOME_H

#include <tarn/problem.h>

#include "blob.h"

/* The numbers are HTTP's. */
typedef enum verdict {
  VERDICT_OK = 200,
  VERDICT_INVALID = 400,
  VERDICT_FORBIDDEN = 403,
  VERDICT_NOT_FOUND = 404,
  VERDICT_CONFLICT = 409,
  VERDICT_TOO_LARGE = 413,
  VERDICT_TOO_MANY = 429,
  VERDICT_UNAVAILABLE = 503
} verdict;

typedef struct outcome {
  verdict verdict;
  tarn_problem problem; /* unless the verdict is OK */
  uint64_t tick;        /* of a command: the tick that applied it */
  bool is_hint;
  int from, to; /* a hint's move */
  blob *body;   /* of a call that yields bytes; hold it to keep it past the callback */
} outcome;

/* Called exactly once, on any thread, perhaps before the call that it answers returns. It must be
 * quick, and must not call the hub or a room. Answers may overtake each other. */
typedef struct answer {
  void (*deliver)(void *context, const outcome *result);
  void *context;
} answer;

void answer_with(answer reply, const outcome *result);
/* Releases `body`. nullptr stands for memory that ran out. */
void answer_body(answer reply, blob *body);
[[gnu::format(printf, 3, 4)]] void answer_refuse(answer reply, verdict why, const char *format, ...);
void answer_no_memory(answer reply);

#endif
