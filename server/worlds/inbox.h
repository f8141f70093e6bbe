/* The commands that wait for a world's next tick, bounded in number, size and cost. Thread-safe. */
#ifndef TARN_WORLDS_INBOX_H
#define TARN_WORLDS_INBOX_H

#include <pthread.h>
#include <sys/queue.h>

#include "room.h"

typedef struct letter {
  order order;
  role sender;
  answer reply;
  bool is_edit; /* known once it has been applied */
  STAILQ_ENTRY(letter) link;
} letter;

typedef STAILQ_HEAD(letters, letter) letters;

typedef struct inbox {
  pthread_mutex_t lock;
  letters waiting;
  size_t count, bytes;
  uint64_t cost;
  int64_t credit; /* the cost that may be spent now */
  bool closed;
} inbox;

typedef enum inbox_result { INBOX_FIRST, INBOX_QUEUED, INBOX_REFUSED } inbox_result;

void inbox_init(inbox *inbox);
/* Refuses what waits, and all that comes later. */
void inbox_close(inbox *inbox);
void inbox_destroy(inbox *inbox);

/* Takes the order's buffer, or answers with a refusal. */
inbox_result inbox_add(inbox *inbox, order *order, role sender, answer reply);
bool inbox_is_empty(inbox *inbox);
/* Moves one tick's worth of letters to `taken`. The rest wait, because every viewer repeats the work. */
void inbox_take(inbox *inbox, letters *taken);

/* nullptr when there is none. */
letter *letters_pop(letters *letters);
void letter_free(letter *letter);

#endif
