/* The rules of the game. */
#include <tarn/rack.h>

static bool stack_is_valid(const tarn_stack *stack, int capacity) {
  if (stack->height > capacity) return false;
  for (int unit = 0; unit < stack->height; unit++)
    if (stack->units[unit] >= TARN_RACK_COLOURS_MAX) return false;
  return true;
}

bool tarn_board_is_valid(const tarn_board *board) {
  if (board->count < 1 || board->count > TARN_RACK_BOTTLES_MAX) return false;
  if (board->capacity < 1 || board->capacity > TARN_RACK_CAPACITY_MAX) return false;
  for (int bottle = 0; bottle < board->count; bottle++)
    if (!stack_is_valid(&board->bottles[bottle], board->capacity)) return false;
  return true;
}

static int top_colour(const tarn_stack *stack) {
  return stack->units[stack->height - 1];
}

/* How many units of one colour lie on top. */
static int top_run(const tarn_stack *stack) {
  int run = 0;
  while (run < stack->height && stack->units[stack->height - 1 - run] == top_colour(stack)) run++;
  return run;
}

bool tarn_board_is_solved(const tarn_board *board) {
  bool seen[TARN_RACK_COLOURS_MAX] = {false};
  for (int bottle = 0; bottle < board->count; bottle++) {
    const tarn_stack *stack = &board->bottles[bottle];
    if (!stack->height) continue;
    if (top_run(stack) < stack->height || seen[top_colour(stack)]) return false;
    seen[top_colour(stack)] = true;
  }
  return true;
}

tarn_status tarn_board_find_move(const tarn_board *board, int from, int to, tarn_move *move) {
  if (from < 0 || from >= board->count || to < 0 || to >= board->count) return TARN_ERROR_NO_SUCH_BOTTLE;
  if (from == to) return TARN_ERROR_SAME_BOTTLE;
  const tarn_stack *source = &board->bottles[from], *target = &board->bottles[to];
  int run = top_run(source), room = board->capacity - target->height;
  if (!run) return TARN_ERROR_SOURCE_EMPTY;
  if (!room) return TARN_ERROR_TARGET_FULL;
  if (target->height && top_colour(target) != top_colour(source)) return TARN_ERROR_COLOURS_DIFFER;
  *move = (tarn_move){(uint8_t)from, (uint8_t)to, (uint8_t)(run < room ? run : room)};
  return TARN_OK;
}

void tarn_board_play(tarn_board *board, tarn_move move) {
  tarn_stack *source = &board->bottles[move.from], *target = &board->bottles[move.to];
  for (int unit = 0; unit < move.amount; unit++) {
    target->units[target->height++] = source->units[--source->height];
    source->units[source->height] = 0; /* so that equal boards are equal bytes */
  }
}

void tarn_board_take_back(tarn_board *board, tarn_move move) {
  tarn_board_play(board, (tarn_move){move.to, move.from, move.amount});
}
