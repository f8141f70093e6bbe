#include "memo.h"

#include <string.h>

void memo_init(memo *memo) {
  *memo = (struct memo){};
  pthread_mutex_init(&memo->lock, nullptr);
}

void memo_destroy(memo *memo) {
  blob_release(memo->value);
  pthread_mutex_destroy(&memo->lock);
}

bool memo_ask(memo *memo, nanoseconds now, nanoseconds most_age, answer reply) {
  pthread_mutex_lock(&memo->lock);
  blob *fresh = now - memo->asked_at <= most_age ? blob_hold(memo->value) : nullptr;
  bool first = memo->waiting.size == 0;
  if (!fresh) tarn_buffer_append(&memo->waiting, &reply, sizeof reply);
  bool waits = !fresh && !memo->waiting.failed;
  if (waits && first) {
    blob_release(memo->value);
    memo->value = nullptr;
    memo->asked_at = now;
  }
  memo->waiting.failed = false;
  pthread_mutex_unlock(&memo->lock);
  if (!waits) answer_body(reply, fresh);
  return waits && first;
}

static void fill(void *context, const outcome *result) {
  memo *memo = context;
  pthread_mutex_lock(&memo->lock);
  memo->value = blob_hold(result->body);
  tarn_buffer waiting = memo->waiting;
  memo->waiting = (tarn_buffer){};
  pthread_mutex_unlock(&memo->lock);
  for (size_t at = 0; at < waiting.size; at += sizeof(answer)) {
    answer reply;
    memcpy(&reply, waiting.data + at, sizeof reply);
    answer_with(reply, result);
  }
  tarn_buffer_free(&waiting);
}

answer memo_filler(memo *memo) {
  return (answer){fill, memo};
}

memo_state memo_state_of(memo *memo) {
  pthread_mutex_lock(&memo->lock);
  memo_state state = memo->value ? MEMO_FULL : MEMO_EMPTY;
  if (memo->waiting.size > 0) state = MEMO_BUSY;
  pthread_mutex_unlock(&memo->lock);
  return state;
}

void memo_forget(memo *memo) {
  pthread_mutex_lock(&memo->lock);
  blob_release(memo->value);
  memo->value = nullptr;
  pthread_mutex_unlock(&memo->lock);
}
