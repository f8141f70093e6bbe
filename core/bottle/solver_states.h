/* The positions that the solver has met, and the queue of those that it has yet to play from. */
#ifndef TARN_BOTTLE_SOLVER_STATES_H
#define TARN_BOTTLE_SOLVER_STATES_H

#include <tarn/rack.h>

/* Followed in memory by the position's packed bottles. States are numbered from 1; 0 is none. */
typedef struct state {
  uint32_t parent;
  uint32_t next;    /* in its queue */
  uint32_t sibling; /* in its chain of the hash table */
  uint16_t depth;
  uint8_t from, to; /* the move from the parent, among the parent's sorted bottles */
} state;

typedef struct state_store {
  uint8_t *states;
  size_t key_size, state_size;
  uint32_t count, room, most;
  uint32_t *chains; /* `room` of them, which is a power of two */
  uint32_t *queues; /* a stack for each priority */
  int priorities, best;
} state_store;

/* All of it together stays within `bytes`, even while it grows. False if memory has run out. */
bool tarn_states_open(state_store *store, size_t key_size, int priorities, size_t bytes);
void tarn_states_close(state_store *store);

static inline state *state_at(const state_store *store, uint32_t number) {
  return (state *)(store->states + number * store->state_size);
}

static inline const uint8_t *state_key(const state *of) {
  return (const uint8_t *)(of + 1);
}

/* The newest state with this key, or 0. */
uint32_t tarn_states_find(const state_store *store, const uint8_t *key);
/* Stores and queues a state, which may move the others. Fails if the budget or memory runs out. */
tarn_status tarn_states_add(state_store *store, state added, const uint8_t *key, int priority);
/* The newest of the queued states with the lowest priority, or 0. */
uint32_t tarn_states_take(state_store *store);

#endif
