/* Deals by unsorting a solved board, so the same steps backwards solve it and no search is needed.
 * Streams carry only a deal's seed, which makes every choice here part of their format. */
#include <tarn/rack.h>

enum { ATTEMPTS = 24 };

/* Bottle i starts full of colour i, and gives its units away until it is opened to take others. */
typedef struct dealer {
  tarn_board board;
  int colours;
  int spare; /* this many empty bottles get filled, and as many colours' bottles end up empty */
  bool open[TARN_RACK_BOTTLES_MAX];
  uint64_t random;
} dealer;

static int random_below(dealer *deal, int limit) {
  deal->random = deal->random * 6364136223846793005u + 1442695040888963407u;
  return (int)((deal->random >> 32) * (uint64_t)limit >> 32);
}

static bool may_open(const dealer *deal, int bottle) {
  return bottle < deal->colours - deal->spare && !deal->open[bottle];
}

/* Only the first few colours give at a time: room is scarce, and each must be nearly gone before
 * its bottle is opened. Returns -1 when all is dealt. */
static int choose_giver(dealer *deal) {
  int givers[TARN_RACK_COLOURS_MAX], count = 0;
  for (int bottle = 0; bottle < deal->colours && count <= deal->spare; bottle++)
    if (!deal->open[bottle] && deal->board.bottles[bottle].height) givers[count++] = bottle;
  return count ? givers[random_below(deal, count)] : -1;
}

/* An open bottle with room, and if possible another colour on top. Returns -1 if none has room. */
static int choose_taker(dealer *deal, int colour) {
  int takers[TARN_RACK_BOTTLES_MAX], count = 0, alike = -1;
  for (int bottle = 0; bottle < deal->board.count; bottle++) {
    const tarn_stack *stack = &deal->board.bottles[bottle];
    if (!deal->open[bottle] || stack->height == deal->board.capacity) continue;
    if (stack->height && stack->units[stack->height - 1] == colour)
      alike = bottle;
    else
      takers[count++] = bottle;
  }
  return count ? takers[random_below(deal, count)] : alike;
}

static void open_lowest(dealer *deal) {
  int lowest = -1;
  for (int bottle = 0; bottle < deal->colours; bottle++) {
    if (!may_open(deal, bottle)) continue;
    if (lowest < 0 || deal->board.bottles[bottle].height < deal->board.bottles[lowest].height)
      lowest = bottle;
  }
  if (lowest >= 0) deal->open[lowest] = true;
}

static void unsort(dealer *deal) {
  for (int bottle = 0; bottle < deal->board.count; bottle++) {
    tarn_stack *stack = &deal->board.bottles[bottle];
    *stack = (tarn_stack){};
    deal->open[bottle] = bottle >= deal->colours && bottle < deal->colours + deal->spare;
    while (bottle < deal->colours && stack->height < deal->board.capacity)
      stack->units[stack->height++] = (uint8_t)bottle;
  }
  for (int giver = choose_giver(deal); giver >= 0; giver = choose_giver(deal)) {
    int taker = choose_taker(deal, giver);
    if (taker < 0) {
      open_lowest(deal);
      continue;
    }
    tarn_board_play(&deal->board, (tarn_move){(uint8_t)giver, (uint8_t)taker, 1});
    int left = deal->board.bottles[giver].height;
    if (may_open(deal, giver) && left <= (random_below(deal, 4) != 0)) deal->open[giver] = true;
  }
}

/* Counts changes of colour, and counts a bottle's first one many times. */
static int mixedness(const tarn_board *board) {
  int score = 0;
  for (int bottle = 0; bottle < board->count; bottle++) {
    const tarn_stack *stack = &board->bottles[bottle];
    int changes = 0;
    for (int unit = 1; unit < stack->height; unit++) changes += stack->units[unit] != stack->units[unit - 1];
    score += changes ? changes + TARN_RACK_CAPACITY_MAX : 0;
  }
  return score;
}

static void random_order(dealer *deal, uint8_t order[TARN_RACK_COLOURS_MAX]) {
  for (int i = 0; i < deal->colours; i++) {
    int other = random_below(deal, i + 1);
    order[i] = order[other];
    order[other] = (uint8_t)i;
  }
}

/* Hides the order of the unsorting, and puts the empty bottles last. */
static void shuffle(dealer *deal, const tarn_board *mixed, tarn_board *board) {
  uint8_t places[TARN_RACK_COLOURS_MAX] = {}, colours[TARN_RACK_COLOURS_MAX] = {};
  random_order(deal, places);
  random_order(deal, colours);
  *board = (tarn_board){.count = mixed->count, .capacity = mixed->capacity};
  for (int bottle = 0, placed = 0; bottle < mixed->count; bottle++) {
    tarn_stack stack = mixed->bottles[bottle];
    for (int unit = 0; unit < stack.height; unit++) stack.units[unit] = colours[stack.units[unit]];
    if (stack.height) board->bottles[places[placed++]] = stack;
  }
}

tarn_status tarn_board_deal(uint32_t seed, int colours, int capacity, int empty, tarn_board *board) {
  if (colours < 1 || colours > TARN_RACK_COLOURS_MAX || capacity < 2 || capacity > TARN_RACK_CAPACITY_MAX ||
      empty < 1 || empty > TARN_DEAL_EMPTY_MAX)
    return TARN_ERROR_ARGUMENT;
  dealer deal = {.board = {.count = colours + empty, .capacity = capacity},
                 .colours = colours,
                 .spare = empty < colours ? empty : colours,
                 .random = (seed + UINT64_C(1)) * 0x9e3779b97f4a7c15u};
  tarn_board best = {};
  for (int attempt = 0, best_score = -1; attempt < ATTEMPTS; attempt++) {
    unsort(&deal);
    int score = mixedness(&deal.board);
    if (score <= best_score) continue;
    best_score = score;
    best = deal.board;
  }
  shuffle(&deal, &best, board);
  /* A single colour cannot be mixed, only split. */
  if (tarn_board_is_solved(board)) tarn_board_play(board, (tarn_move){0, (uint8_t)colours, 1});
  return TARN_OK;
}
