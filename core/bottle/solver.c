/* Best-first search. It looks for a shortest solution first, since hints along one can never go
 * round in a circle. If that would take long, it searches again, greedily. */
#include <string.h>

#include "bottle/solver_states.h"

enum {
  DEFAULT_BYTES = 64 << 20,
  DEFAULT_WORK = 100000000,
  SHORTEST_SHARE = 40, /* of the work: about 25 ms of the default */
  GREEDY_WEIGHT = 4,
  UNITS_MAX = TARN_RACK_BOTTLES_MAX * TARN_RACK_CAPACITY_MAX,
  KEY_MAX = TARN_RACK_BOTTLES_MAX * 9
};

/* Four bits a unit, with the top unit lowest. */
typedef struct vial {
  uint64_t units;
  int height;
} vial;

/* A board's bottles are kept sorted, so that their order makes no new position. */
typedef struct search {
  state_store store;
  int count, capacity, vial_bytes;
  int weight;
  uint64_t work_left;
  bool cut_short; /* a line of play was too long to follow */
} search;

static vial vial_of(const tarn_stack *stack) {
  vial made = {0, stack->height};
  for (int unit = 0; unit < stack->height; unit++) made.units = made.units << 4 | stack->units[unit];
  return made;
}

static bool same(vial a, vial b) {
  return a.units == b.units && a.height == b.height;
}

static int top_run(vial of) {
  uint64_t others = of.units ^ (of.units & 15) * 0x1111111111111111u;
  int run = others ? __builtin_ctzll(others) / 4 : TARN_RACK_CAPACITY_MAX;
  return run < of.height ? run : of.height;
}

static void sort_vials(vial *vials, int count) {
  for (int i = 1; i < count; i++) {
    vial moved = vials[i];
    int at = i;
    for (; at > 0 && (vials[at - 1].height != moved.height ? vials[at - 1].height > moved.height
                                                           : vials[at - 1].units > moved.units);
         at--)
      vials[at] = vials[at - 1];
    vials[at] = moved;
  }
}

static void pack(const search *run, const vial *vials, uint8_t *key) {
  for (int i = 0; i < run->count; i++) {
    *key++ = (uint8_t)vials[i].height;
    for (int byte = 0; byte < run->vial_bytes; byte++) *key++ = (uint8_t)(vials[i].units >> 8 * byte);
  }
}

static void unpack(const search *run, uint32_t number, vial *vials) {
  const uint8_t *key = state_key(state_at(&run->store, number));
  for (int i = 0; i < run->count; i++) {
    vials[i] = (vial){0, *key++};
    for (int byte = 0; byte < run->vial_bytes; byte++) vials[i].units |= (uint64_t)*key++ << 8 * byte;
  }
}

/* Every run of colour must move at least once, but for one at the bottom for each colour. No move
 * lowers this by more than 1, and it is 0 just when the board is solved. */
static int moves_needed(const vial *vials, int count) {
  int runs = 0;
  unsigned bottoms = 0;
  for (int i = 0; i < count; i++) {
    if (!vials[i].height) continue;
    uint64_t units = vials[i].units;
    for (int unit = 1; unit < vials[i].height; unit++, units >>= 4) runs += ((units ^ units >> 4) & 15) != 0;
    runs += bottoms >> units & 1;
    bottoms |= 1u << units;
  }
  return runs;
}

static tarn_status reach(search *run, state reached, vial *vials) {
  if (run->work_left < (uint64_t)run->count) return TARN_ERROR_SOLVER_BUDGET;
  run->work_left -= (uint64_t)run->count;
  uint8_t key[KEY_MAX];
  sort_vials(vials, run->count);
  pack(run, vials, key);
  uint32_t known = tarn_states_find(&run->store, key);
  if (known && (run->weight > 1 || state_at(&run->store, known)->depth <= reached.depth)) return TARN_OK;
  return tarn_states_add(&run->store, reached, key,
                         reached.depth + run->weight * moves_needed(vials, run->count));
}

static tarn_status try_pour(search *run, state reached, const vial *vials, int amount) {
  vial after[TARN_RACK_BOTTLES_MAX];
  memcpy(after, vials, (size_t)run->count * sizeof *vials);
  vial *source = &after[reached.from], *target = &after[reached.to];
  for (; amount > 0; amount--) {
    *target = (vial){target->units << 4 | (source->units & 15), target->height + 1};
    *source = (vial){source->units >> 4, source->height - 1};
  }
  return reach(run, reached, after);
}

/* Tries each move out of one bottle. Of equal targets one is enough, and a bottle of one colour
 * gains nothing by moving into an empty one. */
static tarn_status pour_from(search *run, state reached, const vial *vials) {
  vial source = vials[reached.from];
  int on_top = top_run(source);
  for (int to = 0; to < run->count && vials[to].height < run->capacity; to++) {
    vial target = vials[to];
    if (to == reached.from || (to && to - 1 != reached.from && same(target, vials[to - 1]))) continue;
    if (target.height ? (target.units ^ source.units) & 15 : on_top == source.height) continue;
    int room = run->capacity - target.height;
    reached.to = (uint8_t)to;
    tarn_status status = try_pour(run, reached, vials, on_top < room ? on_top : room);
    if (status != TARN_OK) return status;
  }
  return TARN_OK;
}

static tarn_status play_from(search *run, uint32_t number, const vial *vials) {
  int depth = state_at(&run->store, number)->depth + 1;
  run->cut_short |= depth > TARN_SOLUTION_MAX;
  tarn_status status = TARN_OK;
  for (int from = 0; from < run->count && depth <= TARN_SOLUTION_MAX && status == TARN_OK; from++) {
    if (!vials[from].height || (from && same(vials[from], vials[from - 1]))) continue;
    status =
        pour_from(run, (state){.parent = number, .depth = (uint16_t)depth, .from = (uint8_t)from}, vials);
  }
  return status;
}

static int find_bottle(const tarn_board *board, vial wanted, int other_than) {
  int bottle = 0;
  while (bottle == other_than || !same(vial_of(&board->bottles[bottle]), wanted)) bottle++;
  return bottle;
}

/* Plays the way to `goal` on the real board, to learn which bottle each sorted one is. */
static void write_solution(search *run, uint32_t goal, tarn_board board, tarn_solution *solution) {
  solution->length = state_at(&run->store, goal)->depth;
  solution->shortest = run->weight == 1;
  uint32_t first = 0;
  for (uint32_t number = goal; state_at(&run->store, number)->parent;) {
    state *step = state_at(&run->store, number);
    step->next = first;
    first = number;
    number = step->parent;
  }
  for (tarn_move *move = solution->moves; first; move++) {
    const state *step = state_at(&run->store, first);
    vial vials[TARN_RACK_BOTTLES_MAX];
    unpack(run, step->parent, vials);
    int from = find_bottle(&board, vials[step->from], -1);
    tarn_board_find_move(&board, from, find_bottle(&board, vials[step->to], from), move);
    tarn_board_play(&board, *move);
    first = step->next;
  }
}

static tarn_status explore(search *run, const tarn_board *board, tarn_solution *solution) {
  vial vials[TARN_RACK_BOTTLES_MAX] = {};
  for (int i = 0; i < run->count; i++) vials[i] = vial_of(&board->bottles[i]);
  tarn_status status = reach(run, (state){}, vials);
  while (status == TARN_OK) {
    uint32_t number = tarn_states_take(&run->store);
    if (!number) return run->cut_short ? TARN_ERROR_SOLVER_BUDGET : TARN_ERROR_UNSOLVABLE;
    unpack(run, number, vials);
    if (moves_needed(vials, run->count) == 0) {
      write_solution(run, number, *board, solution);
      break;
    }
    status = play_from(run, number, vials);
  }
  return status;
}

static tarn_status solve(const tarn_board *board, int weight, size_t bytes, uint64_t work,
                         tarn_solution *solution) {
  search run = {.count = board->count,
                .capacity = board->capacity,
                .vial_bytes = (board->capacity + 1) / 2,
                .weight = weight,
                .work_left = work};
  size_t key_size = (size_t)run.count * (size_t)(1 + run.vial_bytes);
  bool opened = tarn_states_open(&run.store, key_size, TARN_SOLUTION_MAX + weight * UNITS_MAX + 1, bytes);
  tarn_status status = opened ? explore(&run, board, solution) : TARN_ERROR_MEMORY;
  tarn_states_close(&run.store);
  return status;
}

static bool each_colour_fits(const tarn_board *board) {
  int totals[TARN_RACK_COLOURS_MAX] = {};
  for (const tarn_stack *stack = board->bottles; stack < board->bottles + board->count; stack++)
    for (int unit = 0; unit < stack->height; unit++)
      if (++totals[stack->units[unit]] > board->capacity) return false;
  int colours = 0;
  for (int colour = 0; colour < TARN_RACK_COLOURS_MAX; colour++) colours += totals[colour] > 0;
  return colours <= board->count;
}

tarn_status tarn_board_solve(const tarn_board *board, const tarn_solver_budget *budget,
                             tarn_solution *solution) {
  solution->length = 0;
  solution->shortest = false;
  if (!tarn_board_is_valid(board)) return TARN_ERROR_ARGUMENT;
  if (!each_colour_fits(board)) return TARN_ERROR_UNSOLVABLE;
  size_t bytes = budget && budget->bytes ? budget->bytes : DEFAULT_BYTES;
  uint64_t work = budget && budget->work ? budget->work : DEFAULT_WORK;
  tarn_status status = solve(board, 1, bytes, work / SHORTEST_SHARE, solution);
  if (status != TARN_ERROR_SOLVER_BUDGET) return status;
  return solve(board, GREEDY_WEIGHT, bytes, work - work / SHORTEST_SHARE, solution);
}

tarn_status tarn_board_hint(const tarn_board *board, const tarn_solver_budget *budget, tarn_move *move) {
  tarn_solution solution;
  tarn_status status = tarn_board_solve(board, budget, &solution);
  if (status != TARN_OK) return status;
  if (!solution.length) return TARN_ERROR_ALREADY_SOLVED;
  *move = solution.moves[0];
  return TARN_OK;
}
