#include "bottle/solver_states.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_ROOM = 64, ROOM_MAX = 1 << 30 };

static uint32_t *chain_of(const state_store *store, const uint8_t *key) {
  return &store->chains[XXH3_64bits(key, store->key_size) & (store->room - 1)];
}

static void link_state(state_store *store, uint32_t number) {
  state *linked = state_at(store, number);
  uint32_t *chain = chain_of(store, state_key(linked));
  linked->sibling = *chain;
  *chain = number;
}

static bool make_room(state_store *store, uint32_t room) {
  uint8_t *states = realloc(store->states, room * store->state_size);
  if (!states) return false;
  store->states = states;
  free(store->chains);
  store->chains = calloc(room, sizeof *store->chains);
  if (!store->chains) return false;
  store->room = room;
  for (uint32_t number = 1; number < store->count; number++) link_state(store, number);
  return true;
}

bool tarn_states_open(state_store *store, size_t key_size, int priorities, size_t bytes) {
  size_t state_size = sizeof(state) + (key_size + 3) / 4 * 4;
  /* Doubling may hold the old states beside the new. */
  size_t most = bytes / (state_size + state_size / 2 + sizeof *store->chains);
  *store = (state_store){.key_size = key_size,
                         .state_size = state_size,
                         .count = 1,
                         .most = most < ROOM_MAX ? (uint32_t)most : ROOM_MAX,
                         .queues = calloc((size_t)priorities, sizeof *store->queues),
                         .priorities = priorities,
                         .best = priorities};
  return store->queues && make_room(store, FIRST_ROOM);
}

void tarn_states_close(state_store *store) {
  free(store->states);
  free(store->chains);
  free(store->queues);
}

uint32_t tarn_states_find(const state_store *store, const uint8_t *key) {
  uint32_t number = *chain_of(store, key);
  while (number && memcmp(state_key(state_at(store, number)), key, store->key_size) != 0)
    number = state_at(store, number)->sibling;
  return number;
}

tarn_status tarn_states_add(state_store *store, state added, const uint8_t *key, int priority) {
  if (store->count == store->room) {
    if (2 * store->room > store->most) return TARN_ERROR_SOLVER_BUDGET;
    if (!make_room(store, 2 * store->room)) return TARN_ERROR_MEMORY;
  }
  uint32_t number = store->count++;
  added.next = store->queues[priority];
  store->queues[priority] = number;
  if (priority < store->best) store->best = priority;
  *state_at(store, number) = added;
  memcpy(state_at(store, number) + 1, key, store->key_size);
  link_state(store, number);
  return TARN_OK;
}

uint32_t tarn_states_take(state_store *store) {
  while (store->best < store->priorities && !store->queues[store->best]) store->best++;
  if (store->best == store->priorities) return 0;
  uint32_t number = store->queues[store->best];
  store->queues[store->best] = state_at(store, number)->next;
  return number;
}
