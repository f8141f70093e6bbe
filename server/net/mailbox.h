/* The way into a libuv loop from other threads. */
#ifndef TARN_SERVER_MAILBOX_H
#define TARN_SERVER_MAILBOX_H

#include <pthread.h>
#include <sys/queue.h>
#include <uv.h>

/* The first member of whatever is sent. `open` runs on the loop's thread, and owns the letter. */
typedef struct letter {
  STAILQ_ENTRY(letter) link;
  void (*open)(struct letter *letter);
} letter;

typedef struct mailbox {
  uv_async_t bell;
  pthread_mutex_t lock;
  STAILQ_HEAD(letter_queue, letter) letters;
} mailbox;

bool mailbox_start(mailbox *box, uv_loop_t *loop);
/* Letters are opened in the order of posting. Never fails and never waits for the loop. */
void mailbox_post(mailbox *box, letter *sent);
/* Opens the letters that have arrived. The loop does so by itself whenever it is free. */
void mailbox_open_all(mailbox *box);
/* On the loop's thread, once nobody will post again. */
void mailbox_stop(mailbox *box);

#endif
