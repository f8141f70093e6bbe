#include "racks.h"

enum { LATER = 1000 };

static void check_board(const tarn_rack *rack, tarn_board expected) {
  CHECK(same_boards(&rack->board, &expected));
}

TEST(a_pour_moves_as_much_of_the_top_colour_as_fits) {
  tarn_rack rack = rack_of(BOARD(4, "abbb", "ccb", ""));
  CHECK_OK(pour(&rack, 0, 1, 0));
  check_board(&rack, BOARD(4, "abb", "ccbb", ""));
  CHECK_OK(pour(&rack, 0, 2, LATER));
  check_board(&rack, BOARD(4, "a", "ccbb", "bb"));
  CHECK_OK(apply(&rack, TARN_OP_UNDO, LATER));
  check_board(&rack, BOARD(4, "abb", "ccbb", ""));
  CHECK_OK(apply(&rack, TARN_OP_RESET, LATER));
  check_board(&rack, BOARD(4, "abbb", "ccb", ""));
  CHECK_STATUS(apply(&rack, TARN_OP_UNDO, LATER), TARN_ERROR_NOTHING_TO_UNDO);
}

TEST(each_illegal_move_has_its_own_reason) {
  tarn_rack rack = rack_of(BOARD(2, "a", "b", "ba", ""));
  CHECK_STATUS(pour(&rack, 0, 4, 0), TARN_ERROR_NO_SUCH_BOTTLE);
  CHECK_STATUS(tilt(&rack, 4, 10, 0), TARN_ERROR_NO_SUCH_BOTTLE);
  CHECK_STATUS(pour(&rack, 0, 0, 0), TARN_ERROR_SAME_BOTTLE);
  CHECK_STATUS(pour(&rack, 3, 0, 0), TARN_ERROR_SOURCE_EMPTY);
  CHECK_STATUS(pour(&rack, 0, 2, 0), TARN_ERROR_TARGET_FULL);
  CHECK_STATUS(pour(&rack, 0, 1, 0), TARN_ERROR_COLOURS_DIFFER);
  check_board(&rack, rack.start);
}

TEST(pours_on_different_bottles_run_together_and_one_bottle_has_one_winner) {
  tarn_rack rack = rack_of(BOARD(4, "ab", "ab", "", "", ""));
  CHECK_OK(tilt(&rack, 0, 40, 0));
  CHECK_OK(pour(&rack, 0, 2, 10));
  CHECK_EQUAL(rack.tilts[0].to, 0);
  CHECK_STATUS(pour(&rack, 0, 3, 10), TARN_ERROR_BOTTLE_BUSY);
  CHECK_STATUS(pour(&rack, 1, 2, 10), TARN_ERROR_BOTTLE_BUSY);
  CHECK_STATUS(tilt(&rack, 2, 5, 10), TARN_ERROR_BOTTLE_BUSY);
  CHECK_OK(pour(&rack, 1, 3, 10));
  CHECK(tarn_rack_is_busy(&rack, 2, 66) && !tarn_rack_is_busy(&rack, 2, 67));
  CHECK(tarn_rack_is_busy(&rack, 0, 80) && !tarn_rack_is_busy(&rack, 0, 81));
  CHECK_OK(apply(&rack, TARN_OP_UNDO, 11));
  CHECK_OK(pour(&rack, 1, 4, 11));
}

TEST(undo_forgets_only_the_oldest_moves) {
  tarn_rack rack = rack_of(BOARD(2, "a", ""));
  for (int move = 0; move <= TARN_RACK_HISTORY_MAX; move++)
    CHECK_OK(pour(&rack, move % 2, 1 - move % 2, move * LATER));
  for (int move = 0; move < TARN_RACK_HISTORY_MAX; move++) CHECK_OK(apply(&rack, TARN_OP_UNDO, 0));
  CHECK_STATUS(apply(&rack, TARN_OP_UNDO, 0), TARN_ERROR_NOTHING_TO_UNDO);
  CHECK_EQUAL(rack.move_count, 1);
  check_board(&rack, BOARD(2, "", "a"));
}

/* Streams and recordings carry only the seed, so this board must never change. */
TEST(a_seed_always_deals_the_same_board) {
  tarn_rack rack = rack_of(BOARD(4, "a", "b", "c", "d", "e", "", ""));
  tarn_command deal = tarn_command_make(TARN_OP_DEAL);
  deal.seed = 7;
  CHECK_OK(tarn_rack_apply(&rack, &deal, 0));
  check_board(&rack, BOARD(4, "ebdc", "cada", "bebe", "bcad", "ecda", "", ""));
  tarn_board seeded = rack.board;
  CHECK_OK(apply(&rack, TARN_OP_DEAL, 0));
  CHECK(rack.board.count == 7 && !same_boards(&rack.board, &seeded) && same_boards(&rack.board, &rack.start));
}

static void check_volumes(const tarn_board *board, int colours) {
  int totals[TARN_RACK_COLOURS_MAX] = {};
  CHECK(tarn_board_is_valid(board));
  for (const tarn_stack *stack = board->bottles; stack < board->bottles + board->count; stack++)
    for (int unit = 0; unit < stack->height; unit++) totals[stack->units[unit]]++;
  for (int colour = 0; colour < colours; colour++) CHECK_EQUAL(totals[colour], board->capacity);
}

static tarn_rack played_rack(int commands, int *accepted) {
  tarn_board board;
  int colours = random_between(2, 16);
  CHECK_OK(tarn_board_deal(random_bits(), colours, random_between(2, 16), random_between(1, 8), &board));
  tarn_rack rack = rack_of(board);
  for (uint64_t tick = 0; commands-- > 0; tick += (uint64_t)random_between(0, 40)) {
    board = rack.board;
    tarn_status status = random_command(&rack, tick);
    CHECK(status == TARN_OK || same_boards(&rack.board, &board));
    *accepted += status == TARN_OK;
    check_volumes(&rack.board, colours);
  }
  return rack;
}

TEST(thousands_of_random_moves_keep_every_colours_volume_and_can_all_be_undone) {
  int accepted = 0;
  for (int round = 0; round < 40; round++) {
    tarn_rack rack = played_rack(2000, &accepted);
    while (rack.history_count) CHECK_OK(apply(&rack, TARN_OP_UNDO, 0));
    check_board(&rack, rack.start);
  }
  CHECK_THAT(accepted > 5000, "only %d were legal", accepted);
}

/* Whatever the reader accepts must be safe to play on. */
static void read_damaged(tarn_buffer *bytes) {
  size_t at = (size_t)random_between(0, (int)bytes->size - 1);
  uint8_t was = bytes->data[at];
  bytes->data[at] = (uint8_t)random_between(0, random_between(0, 1) ? 20 : 255);
  tarn_rack rack;
  if (tarn_rack_read(&(wire_reader){tarn_buffer_bytes(bytes), false}, &rack) == TARN_OK) {
    while (rack.history_count) CHECK_OK(apply(&rack, TARN_OP_UNDO, 0));
    for (int i = 0; i < 20; i++) random_command(&rack, 0);
    CHECK(tarn_board_is_valid(&rack.board));
  }
  bytes->data[at] = was;
  CHECK_STATUS(tarn_rack_read(&(wire_reader){{bytes->data, at}, false}, &rack), TARN_ERROR_DAMAGED);
}

TEST(the_binary_form_holds_everything_and_its_reader_survives_damage) {
  for (int round = 0, accepted = 0; round < 20; round++) {
    tarn_rack rack = played_rack(300, &accepted), copy;
    tarn_buffer bytes = {}, again = {};
    tarn_rack_write(&rack, &bytes);
    wire_reader in = {tarn_buffer_bytes(&bytes), false};
    CHECK_OK(tarn_rack_read(&in, &copy));
    tarn_rack_write(&copy, &again);
    CHECK(in.rest.size == 0 && again.size == bytes.size && memcmp(again.data, bytes.data, bytes.size) == 0);
    CHECK(same_boards(&copy.board, &rack.board) && same_boards(&copy.start, &rack.start));
    for (int i = 0; i < rack.board.count; i++)
      CHECK(copy.pours[i].tick == rack.pours[i].tick && copy.tilts[i].to == rack.tilts[i].to);
    for (int damage = 0; damage < 100; damage++) read_damaged(&bytes);
    tarn_buffer_free(&bytes);
    tarn_buffer_free(&again);
  }
}
