/* What each command does to a rack. */
#include "bottle/rack_state.h"

#include <string.h>

#include "bottle/rack_timing.h"

/* In an order that keeps the first few far apart, for any kind of colour vision. */
const uint32_t tarn_rack_palette[TARN_RACK_COLOURS_MAX] = {
    0xee3b45, 0x2f6df6, 0xffd52e, 0x1fae55, 0x9347e8, 0xff8a1f, 0x45dcf2, 0xff8fc7,
    0xa8e633, 0x96592f, 0xf2f2f0, 0x0e8f8f, 0xdd2bb8, 0x868e9c, 0x2a3596, 0x7d7f1c};

static void start_from(tarn_rack *rack, const tarn_board *board) {
  rack->board = *board;
  rack->start = rack->board;
  rack->move_count = 0;
  rack->history_count = 0;
  memset(rack->pours, 0, sizeof rack->pours);
  memset(rack->tilts, 0, sizeof rack->tilts);
}

static int colours_used(const tarn_board *board) {
  int count = 0;
  for (const tarn_stack *stack = board->bottles; stack < board->bottles + board->count; stack++)
    for (int unit = 0; unit < stack->height; unit++)
      if (stack->units[unit] >= count) count = stack->units[unit] + 1;
  return count;
}

tarn_status tarn_rack_init(tarn_rack *rack, const tarn_board *board) {
  if (!tarn_board_is_valid(board)) return TARN_ERROR_ARGUMENT;
  *rack = (tarn_rack){.colour_count = colours_used(board)};
  memcpy(rack->colours, tarn_rack_palette, sizeof rack->colours);
  start_from(rack, board);
  return TARN_OK;
}

static bool is_within(uint64_t tick, uint64_t start, int length) {
  return tick >= start && tick - start < (uint64_t)length;
}

bool tarn_rack_is_busy(const tarn_rack *rack, int bottle, uint64_t tick) {
  int capacity = rack->board.capacity;
  for (const tarn_pour *pour = rack->pours; pour < rack->pours + rack->board.count; pour++) {
    if (!pour->move.amount) continue;
    if (pour->move.from == bottle && is_within(tick, pour->tick, pour_source_ticks(pour, capacity)))
      return true;
    if (pour->move.to == bottle && is_within(tick, pour->tick, pour_target_ticks(pour, capacity)))
      return true;
  }
  return false;
}

/* Turns on from wherever the last turn has reached. */
static void turn(tarn_tilt *tilt, int angle, uint64_t tick) {
  int reached = tilt->to, length = tilt_ticks(tilt);
  if (is_within(tick, tilt->tick, length))
    reached = tilt->from + (tilt->to - tilt->from) * (int)(tick - tilt->tick) / length;
  *tilt = reached || angle ? (tarn_tilt){(int16_t)reached, (int16_t)angle, tick} : (tarn_tilt){};
}

static bool has_bottle(const tarn_rack *rack, int bottle) {
  return bottle >= 0 && bottle < rack->board.count;
}

static tarn_status apply_tilt(tarn_rack *rack, int bottle, int angle, uint64_t tick) {
  if (!has_bottle(rack, bottle)) return TARN_ERROR_NO_SUCH_BOTTLE;
  if (tarn_rack_is_busy(rack, bottle, tick)) return TARN_ERROR_BOTTLE_BUSY;
  turn(&rack->tilts[bottle], angle, tick);
  return TARN_OK;
}

static void remember(tarn_rack *rack, tarn_move move) {
  if (rack->history_count == TARN_RACK_HISTORY_MAX)
    memmove(rack->history, rack->history + 1, --rack->history_count * sizeof move);
  rack->history[rack->history_count++] = move;
  if (rack->move_count < UINT32_MAX) rack->move_count++;
}

static tarn_status apply_pour(tarn_rack *rack, int from, int to, uint64_t tick) {
  if (!has_bottle(rack, from) || !has_bottle(rack, to)) return TARN_ERROR_NO_SUCH_BOTTLE;
  /* Before the rules: the loser of a race is told of the race, not of a board that they have not seen. */
  if (from != to && (tarn_rack_is_busy(rack, from, tick) || tarn_rack_is_busy(rack, to, tick)))
    return TARN_ERROR_BOTTLE_BUSY;
  tarn_move move;
  tarn_status status = tarn_board_find_move(&rack->board, from, to, &move);
  if (status != TARN_OK) return status;
  const tarn_stack *source = &rack->board.bottles[from];
  rack->pours[from] = (tarn_pour){move, source->units[source->height - 1], tick};
  tarn_board_play(&rack->board, move);
  remember(rack, move);
  turn(&rack->tilts[from], 0, tick);
  turn(&rack->tilts[to], 0, tick);
  return TARN_OK;
}

/* Never busy: the last pour is called off if it is still under way. */
static tarn_status apply_undo(tarn_rack *rack) {
  if (!rack->history_count) return TARN_ERROR_NOTHING_TO_UNDO;
  tarn_move move = rack->history[--rack->history_count];
  tarn_board_take_back(&rack->board, move);
  rack->pours[move.from] = (tarn_pour){};
  rack->move_count--;
  return TARN_OK;
}

/* What the command gives, or else what the rack has now, brought into range. */
static int given_or(int32_t given, int present, int least, int most) {
  if (given != TARN_UNSET) return given;
  return present < least ? least : present > most ? most : present;
}

static uint32_t fresh_seed(const tarn_board *board, uint64_t tick) {
  uint32_t seed = (uint32_t)tick;
  for (int bottle = 0; bottle < board->count; bottle++)
    for (int unit = 0; unit < board->bottles[bottle].height; unit++)
      seed = seed * 31 + board->bottles[bottle].units[unit];
  return seed;
}

static tarn_status apply_deal(tarn_rack *rack, const tarn_command *command, uint64_t tick) {
  uint32_t seed = command->seed != TARN_UNSET ? (uint32_t)command->seed : fresh_seed(&rack->start, tick);
  int colours = given_or(command->colours, rack->colour_count, 2, TARN_RACK_COLOURS_MAX);
  int capacity = given_or(command->capacity, rack->board.capacity, 2, TARN_RACK_CAPACITY_MAX);
  int empty = given_or(command->empty, rack->board.count - rack->colour_count, 1, TARN_DEAL_EMPTY_MAX);
  tarn_board board;
  tarn_status status = tarn_board_deal(seed, colours, capacity, empty, &board);
  if (status != TARN_OK) return status;
  /* A scene's own colours stay while there are enough of them. */
  if (colours > rack->colour_count) memcpy(rack->colours, tarn_rack_palette, sizeof rack->colours);
  rack->colour_count = colours;
  start_from(rack, &board);
  return TARN_OK;
}

tarn_status tarn_rack_apply(tarn_rack *rack, const tarn_command *command, uint64_t tick) {
  switch (command->op) {
  case TARN_OP_POUR:
    return apply_pour(rack, command->from, command->to, tick);
  case TARN_OP_TILT:
    return apply_tilt(rack, command->bottle, command->angle, tick);
  case TARN_OP_UNDO:
    return apply_undo(rack);
  case TARN_OP_RESET:
    start_from(rack, &rack->start);
    return TARN_OK;
  case TARN_OP_DEAL:
    return apply_deal(rack, command, tick);
  default:
    return TARN_ERROR_WORLD_KIND;
  }
}
