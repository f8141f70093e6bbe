#include "inbox.h"

#include <stdlib.h>
#include <tarn/world.h>

#include "room_state.h"

enum { MOST_WAITING = 8192, MOST_WAITING_BYTES = 64 << 20, MOST_PER_TICK = 256 };
/* In the units of tarn_command_cost(), of which a million take about 5 ms. */
enum {
  COST_PER_TICK = 1 << 20,
  MOST_CREDIT = 4 * COST_PER_TICK,
  MOST_WAITING_COST = 2 * TARN_TICKS_PER_SECOND * COST_PER_TICK
};

void inbox_init(inbox *inbox) {
  *inbox = (struct inbox){.credit = MOST_CREDIT};
  pthread_mutex_init(&inbox->lock, nullptr);
  STAILQ_INIT(&inbox->waiting);
}

void inbox_close(inbox *inbox) {
  pthread_mutex_lock(&inbox->lock);
  inbox->closed = true;
  pthread_mutex_unlock(&inbox->lock);
  for (letter *next; (next = letters_pop(&inbox->waiting)); letter_free(next)) answer_closed(next->reply);
}

void inbox_destroy(inbox *inbox) {
  pthread_mutex_destroy(&inbox->lock);
}

static bool has_space(const inbox *inbox, role sender) {
  return inbox->count < MOST_WAITING && inbox->bytes < MOST_WAITING_BYTES &&
         (sender == ROLE_ADMIN || inbox->cost < MOST_WAITING_COST);
}

inbox_result inbox_add(inbox *inbox, order *order, role sender, answer reply) {
  letter *letter = malloc(sizeof *letter);
  pthread_mutex_lock(&inbox->lock);
  bool closed = inbox->closed, first = inbox->count == 0;
  bool accepted = letter && !closed && has_space(inbox, sender);
  if (accepted) {
    *letter = (struct letter){.order = *order, .sender = sender, .reply = reply};
    STAILQ_INSERT_TAIL(&inbox->waiting, letter, link);
    inbox->count++;
    inbox->bytes += order->encoded.size;
    inbox->cost += order->cost;
    order->encoded = (tarn_buffer){};
  }
  pthread_mutex_unlock(&inbox->lock);
  if (accepted) return first ? INBOX_FIRST : INBOX_QUEUED;
  free(letter);
  if (closed)
    answer_closed(reply);
  else
    answer_refuse(reply, VERDICT_TOO_MANY, "too many commands are waiting for this world; try again shortly");
  return INBOX_REFUSED;
}

bool inbox_is_empty(inbox *inbox) {
  pthread_mutex_lock(&inbox->lock);
  bool empty = inbox->count == 0;
  pthread_mutex_unlock(&inbox->lock);
  return empty;
}

void inbox_take(inbox *inbox, letters *taken) {
  pthread_mutex_lock(&inbox->lock);
  inbox->credit = inbox->credit + COST_PER_TICK < MOST_CREDIT ? inbox->credit + COST_PER_TICK : MOST_CREDIT;
  for (int count = 0; count < MOST_PER_TICK && inbox->count > 0 && inbox->credit > 0; count++) {
    letter *next = letters_pop(&inbox->waiting);
    inbox->count--;
    inbox->bytes -= next->order.encoded.size;
    inbox->cost -= next->order.cost;
    inbox->credit -= (int64_t)next->order.cost;
    STAILQ_INSERT_TAIL(taken, next, link);
  }
  pthread_mutex_unlock(&inbox->lock);
}

letter *letters_pop(letters *letters) {
  letter *first = STAILQ_FIRST(letters);
  if (first) STAILQ_REMOVE_HEAD(letters, link);
  return first;
}

void letter_free(letter *letter) {
  tarn_buffer_free(&letter->order.encoded);
  free(letter);
}
