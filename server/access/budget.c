#include "access/budget.h"

#include <string.h>
#include <sys/param.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

/* How far a sender may run ahead of its rates. The admin's rates are ten times a player's, but its
 * burst of commands is only twice as long. */
#define COMMANDS_AHEAD SECOND
#define COST_AHEAD (2 * SECOND)

enum { ADMIN_SHARES = 10, ADMIN_BURSTS = 2, ADDRESS_SHARES = 8 };

void budgets_start(address_budgets *budgets, double command_rate, double cost_rate) {
  pthread_mutex_init(&budgets->lock, nullptr);
  budgets->command_rate = command_rate;
  budgets->cost_rate = cost_rate;
}

sender budgets_sender(address_budgets *budgets, const char *address, role held, budget *own) {
  address_budget *shared = &budgets->slots[XXH3_64bits(address, strlen(address)) % ADDRESS_SLOTS][held];
  return (sender){held, shared, own ? own : &shared->http};
}

static void spend(nanoseconds *earned, double seconds, nanoseconds now) {
  /* One vast command, such as a reset of the largest pond, must not silence its sender for long. */
  *earned = MAX(*earned, now) + (nanoseconds)MIN(seconds * SECOND, (double)COST_AHEAD);
}

bool budgets_spend(address_budgets *budgets, const sender *from, uint64_t cost, nanoseconds now,
                   nanoseconds *answer_at, refusal *refused) {
  int shares = from->role == ROLE_ADMIN ? ADMIN_SHARES : 1;
  double command_rate = budgets->command_rate * shares, cost_rate = budgets->cost_rate * shares;

  nanoseconds ahead = shares > 1 ? COMMANDS_AHEAD * ADMIN_BURSTS / shares : COMMANDS_AHEAD;

  pthread_mutex_lock(&budgets->lock);
  nanoseconds command_wait = from->own->commands_earned - ahead - now;
  nanoseconds cost_wait = MAX(from->own->cost_earned, from->address->cost_earned) - COST_AHEAD - now;
  bool allowed = command_wait <= 0 && cost_wait <= 0;
  if (allowed) {
    *answer_at = from->own->commands_earned - ahead / 2;
    spend(&from->own->commands_earned, 1 / command_rate, now);
    spend(&from->own->cost_earned, (double)cost / cost_rate, now);
    spend(&from->address->cost_earned, (double)cost / (cost_rate * ADDRESS_SHARES), now);
  }
  pthread_mutex_unlock(&budgets->lock);
  if (allowed) return true;

  if (command_wait > 0)
    refuse(refused, VERDICT_TOO_MANY, REFUSED_RATE, "too many commands: the rate limit is %.0f a second",
           command_rate);
  else
    refuse(refused, VERDICT_TOO_MANY, REFUSED_COST,
           "over the cost budget of %.0f cells a second: send smaller shapes, or fewer", cost_rate);
  refused->retry_ms = (int)(MAX(command_wait, cost_wait) / MILLISECOND) + 1;
  return false;
}
