/* A browser cannot put a header on a websocket, and a token in the address would reach proxies'
 * logs. So it trades its token for a ticket, which is good once and briefly. Safe from any thread. */
#ifndef TARN_SERVER_TICKETS_H
#define TARN_SERVER_TICKETS_H

#include "access/tokens.h"

/* A ticket is its slot's number in hex, and then its secret. */
enum { TICKET_SLOT_DIGITS = 4, TICKET_SIZE = TICKET_SLOT_DIGITS + SECRET_LENGTH + 1, TICKET_SLOTS = 1 << 15 };

typedef struct ticket_slot {
  char secret[SECRET_LENGTH];
  grant grant;
  nanoseconds expiry;
} ticket_slot;

/* A ring: the newest ticket takes the place of the oldest. */
typedef struct ticket_book {
  pthread_mutex_t lock;
  unsigned issued;
  ticket_slot slots[TICKET_SLOTS];
} ticket_book;

/* The book must be all zeros. */
void tickets_start(ticket_book *book);
void ticket_issue(ticket_book *book, grant given, nanoseconds now, char ticket[TICKET_SIZE]);
/* The role is ROLE_NONE for a ticket that is wrong, used or too old. */
grant ticket_redeem(ticket_book *book, const char *ticket, nanoseconds now);

#endif
