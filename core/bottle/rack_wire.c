/* A rack's binary form, which docs/bottles.md describes. */
#include "bottle/rack_state.h"

enum { COLOUR_BYTES = 3, ANGLE_MAX = 180 };

static void write_board(const tarn_board *board, tarn_buffer *out) {
  for (const tarn_stack *stack = board->bottles; stack < board->bottles + board->count; stack++)
    tarn_wire_put_blob(out, (tarn_bytes){stack->units, stack->height});
}

static void write_move(tarn_move move, tarn_buffer *out) {
  tarn_buffer_append(out, (uint8_t[]){move.from, move.to, move.amount}, 3);
}

static void write_motion(const tarn_pour *pour, const tarn_tilt *tilt, tarn_buffer *out) {
  write_move(pour->move, out);
  tarn_wire_put_varint(out, pour->colour);
  tarn_wire_put_varint(out, pour->tick);
  tarn_wire_put_signed(out, tilt->from);
  tarn_wire_put_signed(out, tilt->to);
  tarn_wire_put_varint(out, tilt->tick);
}

void tarn_rack_write(const tarn_rack *rack, tarn_buffer *out) {
  tarn_wire_put_varint(out, (uint64_t)rack->board.count);
  tarn_wire_put_varint(out, (uint64_t)rack->board.capacity);
  tarn_wire_put_varint(out, rack->glass);
  tarn_wire_put_varint(out, rack->waves);
  tarn_wire_put_varint(out, (uint64_t)rack->colour_count);
  for (int i = 0; i < rack->colour_count; i++) tarn_wire_put_fixed(out, rack->colours[i], COLOUR_BYTES);
  write_board(&rack->start, out);
  write_board(&rack->board, out);
  tarn_wire_put_varint(out, rack->move_count);
  tarn_wire_put_varint(out, (uint64_t)rack->history_count);
  for (int i = 0; i < rack->history_count; i++) write_move(rack->history[i], out);
  for (int i = 0; i < rack->board.count; i++) write_motion(&rack->pours[i], &rack->tilts[i], out);
}

static uint8_t read_below(wire_reader *in, int limit) {
  if (limit < 1) in->failed = true;
  return in->failed ? 0 : (uint8_t)tarn_wire_get_varint(in, (uint64_t)limit - 1);
}

static void read_board(wire_reader *in, int colour_count, tarn_board *board) {
  for (tarn_stack *stack = board->bottles; stack < board->bottles + board->count; stack++) {
    stack->height = read_below(in, board->capacity + 1);
    for (int unit = 0; unit < stack->height; unit++) stack->units[unit] = read_below(in, colour_count);
  }
}

static tarn_move read_move(wire_reader *in, const tarn_board *board) {
  tarn_move move;
  move.from = read_below(in, board->count);
  move.to = read_below(in, board->count);
  move.amount = read_below(in, board->capacity + 1);
  return move;
}

static void read_motion(wire_reader *in, tarn_rack *rack, int bottle) {
  tarn_pour *pour = &rack->pours[bottle];
  pour->move = read_move(in, &rack->board);
  pour->colour = read_below(in, pour->move.amount ? rack->colour_count : 1);
  pour->tick = tarn_wire_get_varint(in, UINT64_MAX);
  if (pour->move.amount && (pour->move.from != bottle || pour->move.to == bottle)) in->failed = true;
  tarn_tilt *tilt = &rack->tilts[bottle];
  tilt->from = (int16_t)tarn_wire_get_signed(in, -ANGLE_MAX, ANGLE_MAX);
  tilt->to = (int16_t)tarn_wire_get_signed(in, -ANGLE_MAX, ANGLE_MAX);
  tilt->tick = tarn_wire_get_varint(in, UINT64_MAX);
}

/* Undo trusts the history, so each move must fit the board that it would be taken back from. */
static bool history_fits(const tarn_rack *rack) {
  tarn_board board = rack->board;
  for (int i = rack->history_count - 1; i >= 0; i--) {
    tarn_move move = rack->history[i];
    if (move.from == move.to || !move.amount || board.bottles[move.to].height < move.amount ||
        board.bottles[move.from].height + move.amount > board.capacity)
      return false;
    tarn_board_take_back(&board, move);
  }
  return rack->move_count >= (uint32_t)rack->history_count;
}

tarn_status tarn_rack_read(wire_reader *in, tarn_rack *rack) {
  tarn_rack read = {};
  read.board.count = read.start.count = read_below(in, TARN_RACK_BOTTLES_MAX + 1);
  read.board.capacity = read.start.capacity = read_below(in, TARN_RACK_CAPACITY_MAX + 1);
  read.glass = (tarn_glass)read_below(in, TARN_GLASS_RECTANGLE + 1);
  read.waves = (tarn_waves)read_below(in, TARN_WAVES_SINE + 1);
  read.colour_count = read_below(in, TARN_RACK_COLOURS_MAX + 1);
  for (int i = 0; i < read.colour_count; i++)
    read.colours[i] = (uint32_t)tarn_wire_get_fixed(in, COLOUR_BYTES);
  read_board(in, read.colour_count, &read.start);
  read_board(in, read.colour_count, &read.board);
  read.move_count = (uint32_t)tarn_wire_get_varint(in, UINT32_MAX);
  read.history_count = (int)tarn_wire_get_varint(in, TARN_RACK_HISTORY_MAX);
  for (int i = 0; i < read.history_count; i++) read.history[i] = read_move(in, &read.board);
  for (int i = 0; i < read.board.count; i++) read_motion(in, &read, i);
  if (in->failed || !tarn_board_is_valid(&read.board) || !history_fits(&read)) return TARN_ERROR_DAMAGED;
  *rack = read;
  return TARN_OK;
}
