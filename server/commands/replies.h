/* The replies owed to one sender. Rooms answer in any order and on any thread; the queue puts the
 * answers back in the order of the commands, on the sender's thread. */
#ifndef TARN_SERVER_REPLIES_H
#define TARN_SERVER_REPLIES_H

#include "net/mailbox.h"
#include "refusals.h"
#include "worlds/room.h"

typedef struct reply reply;

typedef struct reply_queue {
  TAILQ_HEAD(reply_list, reply) replies;
  int count, unanswered;
  mailbox *mailbox;
  refusal_counts *refusals;
  void (*on_reply)(void *context); /* optional; called when a room's answer has come in */
  void *context;
} reply_queue;

void replies_start(reply_queue *queue, mailbox *box, refusal_counts *refusals);
/* Drops every reply; those still with a room are dropped when they come back. */
void replies_abandon(reply_queue *queue);

/* Adds a place in the queue, and holds `id`, which may be nullptr. nullptr if memory has run out. */
reply *replies_add(reply_queue *queue, json_t *id);
/* Fill each place in one of these three ways. Later replies may overtake one that is `unhurried`. */
void reply_accept(reply *reply, uint64_t tick);
void reply_refuse(reply *reply, const refusal *refused);
answer reply_await(reply *reply, nanoseconds not_before, bool unhurried);

bool replies_all_in(const reply_queue *queue);
/* When the next reply may be sent; NEVER if it is not in yet. */
nanoseconds replies_due(const reply_queue *queue);

typedef struct reply_summary {
  int status; /* HTTP's; 0 if no reply was due */
  int retry_ms;
} reply_summary;

/* Removes the next reply, if it is due, and appends its JSON. */
reply_summary replies_take(reply_queue *queue, nanoseconds now, tarn_buffer *text);

#endif
