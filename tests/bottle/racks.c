#include "racks.h"

tarn_board board_of(int capacity, const char **bottles) {
  tarn_board board = {.capacity = capacity};
  for (; *bottles; bottles++) {
    tarn_stack *stack = &board.bottles[board.count++];
    for (const char *unit = *bottles; *unit; unit++) stack->units[stack->height++] = (uint8_t)(*unit - 'a');
  }
  return board;
}

tarn_rack rack_of(tarn_board board) {
  tarn_rack rack;
  CHECK_OK(tarn_rack_init(&rack, &board));
  return rack;
}

bool same_boards(const tarn_board *a, const tarn_board *b) {
  return a->count == b->count && a->capacity == b->capacity &&
         memcmp(a->bottles, b->bottles, sizeof a->bottles) == 0;
}

tarn_status pour(tarn_rack *rack, int from, int to, uint64_t tick) {
  return tarn_rack_apply(rack, &(tarn_command){.op = TARN_OP_POUR, .from = from, .to = to}, tick);
}

tarn_status tilt(tarn_rack *rack, int bottle, int angle, uint64_t tick) {
  return tarn_rack_apply(rack, &(tarn_command){.op = TARN_OP_TILT, .bottle = bottle, .angle = angle}, tick);
}

tarn_status apply(tarn_rack *rack, tarn_op op, uint64_t tick) {
  tarn_command command = tarn_command_make(op);
  return tarn_rack_apply(rack, &command, tick);
}

tarn_status random_command(tarn_rack *rack, uint64_t tick) {
  int choice = random_between(0, 499), bottle = random_between(0, rack->board.count);
  if (choice < 20) return apply(rack, choice ? TARN_OP_UNDO : TARN_OP_RESET, tick);
  if (choice < 40) return tilt(rack, bottle, random_between(-180, 180), tick);
  return pour(rack, bottle, random_between(0, rack->board.count - 1), tick);
}
