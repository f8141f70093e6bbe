/* Bytes that are slow to get, got once for everyone who asks at about the same time. */
#ifndef TARN_WORLDS_MEMO_H
#define TARN_WORLDS_MEMO_H

#include <pthread.h>

#include "clock.h"
#include "outcome.h"

typedef struct memo {
  pthread_mutex_t lock;
  blob *value;
  nanoseconds asked_at;
  tarn_buffer waiting; /* of answer */
} memo;

void memo_init(memo *memo);
void memo_destroy(memo *memo);
/* If this returns true, the caller is to get the bytes and give them to memo_filler(). */
bool memo_ask(memo *memo, nanoseconds now, nanoseconds most_age, answer reply);
answer memo_filler(memo *memo);

/* While it is busy, somebody is getting the bytes, and it must not be forgotten or destroyed. */
typedef enum memo_state { MEMO_EMPTY, MEMO_BUSY, MEMO_FULL } memo_state;

memo_state memo_state_of(memo *memo);
void memo_forget(memo *memo);

#endif
