/* Racks and commands for tests. */
#ifndef TARN_TESTS_BOTTLE_RACKS_H
#define TARN_TESTS_BOTTLE_RACKS_H

#include "bottle/rack_state.h"
#include "check.h"

/* Bottles are strings of letters, bottom first. */
#define BOARD(capacity, ...) board_of(capacity, (const char *[]){__VA_ARGS__, nullptr})
tarn_board board_of(int capacity, const char **bottles);
tarn_rack rack_of(tarn_board board);
bool same_boards(const tarn_board *a, const tarn_board *b);

tarn_status pour(tarn_rack *rack, int from, int to, uint64_t tick);
tarn_status tilt(tarn_rack *rack, int bottle, int angle, uint64_t tick);
/* Undo, reset, or a deal with nothing given. */
tarn_status apply(tarn_rack *rack, tarn_op op, uint64_t tick);
/* Mostly a pour, which may well be illegal; never a deal. */
tarn_status random_command(tarn_rack *rack, uint64_t tick);

#endif
