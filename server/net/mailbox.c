#include "net/mailbox.h"

void mailbox_open_all(mailbox *box) {
  pthread_mutex_lock(&box->lock);
  letter *next = STAILQ_FIRST(&box->letters);
  STAILQ_INIT(&box->letters);
  pthread_mutex_unlock(&box->lock);
  while (next) {
    letter *current = next;
    next = STAILQ_NEXT(current, link);
    current->open(current);
  }
}

static void on_bell(uv_async_t *bell) {
  mailbox_open_all(bell->data);
}

bool mailbox_start(mailbox *box, uv_loop_t *loop) {
  pthread_mutex_init(&box->lock, nullptr);
  STAILQ_INIT(&box->letters);
  box->bell.data = box;
  return !uv_async_init(loop, &box->bell, on_bell);
}

void mailbox_post(mailbox *box, letter *sent) {
  /* The bell rings under the lock, so that the last letter's reader can safely stop the mailbox. */
  pthread_mutex_lock(&box->lock);
  bool first = STAILQ_EMPTY(&box->letters);
  STAILQ_INSERT_TAIL(&box->letters, sent, link);
  if (first) uv_async_send(&box->bell);
  pthread_mutex_unlock(&box->lock);
}

void mailbox_stop(mailbox *box) {
  uv_close((uv_handle_t *)&box->bell, nullptr);
}
