/* How much a sender may ask. Every viewer repeats a command's work, so cost is rationed as well as
 * number. A budget holds the times at which all that was spent will have been earned back; a
 * command is let in unless that is too far off, so even the dearest command is possible. */
#ifndef TARN_SERVER_BUDGET_H
#define TARN_SERVER_BUDGET_H

#include "access/tokens.h"
#include "refusals.h"

typedef struct budget {
  nanoseconds commands_earned, cost_earned;
} budget;

/* For one network address and role: its HTTP requests' budget, and the cost of all that it sends,
 * so that more connections do not buy unlimited work. */
typedef struct address_budget {
  budget http;
  nanoseconds cost_earned;
} address_budget;

enum { ADDRESS_SLOTS = 1 << 12 };

/* Addresses are hashed into slots, and the few that collide share. */
typedef struct address_budgets {
  pthread_mutex_t lock; /* for the slots */
  double command_rate, cost_rate;
  address_budget slots[ADDRESS_SLOTS][ROLE_COUNT];
} address_budgets;

typedef struct sender {
  role role;
  address_budget *address;
  budget *own; /* a websocket's own, or the address's for HTTP */
} sender;

/* `budgets` must be all zeros. */
void budgets_start(address_budgets *budgets, double command_rate, double cost_rate);
/* With a nullptr `own`, the sender is an HTTP request. */
sender budgets_sender(address_budgets *budgets, const char *address, role held, budget *own);

/* Spends one command of this cost, or refuses. The sender should not be answered before
 * `answer_at`: one that waits for its answers then slows down instead of being refused. */
bool budgets_spend(address_budgets *budgets, const sender *from, uint64_t cost, nanoseconds now,
                   nanoseconds *answer_at, refusal *refused);

#endif
