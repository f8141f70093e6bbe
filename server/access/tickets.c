#include "access/tickets.h"

#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICKET_LIFE (30 * SECOND)

void tickets_start(ticket_book *book) {
  pthread_mutex_init(&book->lock, nullptr);
}

void ticket_issue(ticket_book *book, grant given, nanoseconds now, char ticket[TICKET_SIZE]) {
  char secret[SECRET_LENGTH + 1];
  secret_make(secret);
  ticket_slot slot = {.grant = given, .expiry = now + TICKET_LIFE};
  memcpy(slot.secret, secret, SECRET_LENGTH);
  pthread_mutex_lock(&book->lock);
  unsigned number = book->issued++ % TICKET_SLOTS;
  book->slots[number] = slot;
  pthread_mutex_unlock(&book->lock);
  snprintf(ticket, TICKET_SIZE, "%0*X%s", TICKET_SLOT_DIGITS, number, secret);
}

grant ticket_redeem(ticket_book *book, const char *ticket, nanoseconds now) {
  grant given = {ROLE_NONE, 0};
  if (strlen(ticket) != TICKET_SIZE - 1) return given;
  char digits[TICKET_SLOT_DIGITS + 1] = {};
  memcpy(digits, ticket, TICKET_SLOT_DIGITS);
  ticket_slot *slot = &book->slots[strtoul(digits, nullptr, 16) % TICKET_SLOTS];
  pthread_mutex_lock(&book->lock);
  if (!CRYPTO_memcmp(slot->secret, ticket + TICKET_SLOT_DIGITS, SECRET_LENGTH) && now < slot->expiry) {
    given = slot->grant;
    slot->expiry = 0;
  }
  pthread_mutex_unlock(&book->lock);
  return given;
}
