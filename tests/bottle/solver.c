#include "racks.h"

static tarn_solution solution;

/* Each colour's units go to random bottles among the first `used`. It may well have no solution. */
static tarn_board shuffled(int colours, int units, int capacity, int used, int count) {
  tarn_board board = {.count = count, .capacity = capacity};
  for (int left[TARN_RACK_COLOURS_MAX] = {}, placed = 0; placed < colours * units;) {
    tarn_stack *stack = &board.bottles[random_between(0, used - 1)];
    int colour = random_between(0, colours - 1);
    if (stack->height == capacity || left[colour] == units) continue;
    stack->units[stack->height++] = (uint8_t)colour;
    left[colour]++;
    placed++;
  }
  return board;
}

static void check_solution(tarn_board board) {
  for (int i = 0; i < solution.length; i++) {
    tarn_move move;
    CHECK_OK(tarn_board_find_move(&board, solution.moves[i].from, solution.moves[i].to, &move));
    CHECK_EQUAL(move.amount, solution.moves[i].amount);
    tarn_board_play(&board, move);
  }
  CHECK(tarn_board_is_solved(&board));
}

/* Breadth first over every legal move, with no pruning. -1 if there is no solution. */
static int fewest_moves(const tarn_board *start) {
  enum { MOST = 20000, BOTTLES = 4 };
  static tarn_stack met[MOST][BOTTLES];
  static int depths[MOST];
  tarn_board board = *start;
  memcpy(met[0], board.bottles, sizeof *met);
  for (int next = 0, count = 1; next < count; next++) {
    memcpy(board.bottles, met[next], sizeof *met);
    if (tarn_board_is_solved(&board)) return depths[next];
    for (int pair = 0; pair < BOTTLES * BOTTLES; pair++) {
      tarn_move move;
      if (tarn_board_find_move(&board, pair / BOTTLES, pair % BOTTLES, &move) != TARN_OK) continue;
      tarn_board_play(&board, move);
      int known = 0;
      while (known < count && memcmp(met[known], board.bottles, sizeof *met) != 0) known++;
      CHECK(known < MOST);
      if (known == count) memcpy(met[count], board.bottles, sizeof *met), depths[count++] = depths[next] + 1;
      tarn_board_take_back(&board, move);
    }
  }
  return -1;
}

TEST(the_solver_agrees_with_exhaustive_search) {
  int unsolvable = 0;
  for (int round = 0; round < 200; round++) {
    int capacity = random_between(3, 4);
    tarn_board board = shuffled(3, random_between(3, capacity), capacity, random_between(3, 4), 4);
    int fewest = fewest_moves(&board);
    CHECK_STATUS(tarn_board_solve(&board, nullptr, &solution), fewest < 0 ? TARN_ERROR_UNSOLVABLE : TARN_OK);
    unsolvable += fewest < 0;
    if (fewest < 0) continue;
    CHECK(solution.shortest);
    CHECK_EQUAL(solution.length, fewest);
    check_solution(board);
  }
  CHECK(unsolvable > 10 && unsolvable < 190);
}

TEST(solved_means_each_colour_alone_in_one_bottle) {
  tarn_board part_full = BOARD(4, "aa", "", "b"), split = BOARD(4, "aa", "aa"),
             too_much = BOARD(2, "aa", "a", "");
  tarn_move move;
  CHECK(tarn_board_is_solved(&part_full) && !tarn_board_is_solved(&split));
  CHECK_STATUS(tarn_board_hint(&part_full, nullptr, &move), TARN_ERROR_ALREADY_SOLVED);
  CHECK_OK(tarn_board_solve(&split, nullptr, &solution));
  CHECK_EQUAL(solution.length, 1);
  CHECK_STATUS(tarn_board_hint(&too_much, nullptr, &move), TARN_ERROR_UNSOLVABLE);
  too_much.count = 0;
  CHECK_STATUS(tarn_board_solve(&too_much, nullptr, &solution), TARN_ERROR_ARGUMENT);
}

TEST(running_out_of_work_or_memory_is_a_third_answer) {
  tarn_board board;
  CHECK_OK(tarn_board_deal(3, 12, 4, 2, &board));
  CHECK_STATUS(tarn_board_solve(&board, &(tarn_solver_budget){.work = 200}, &solution),
               TARN_ERROR_SOLVER_BUDGET);
  CHECK_STATUS(tarn_board_solve(&board, &(tarn_solver_budget){.bytes = 1}, &solution),
               TARN_ERROR_SOLVER_BUDGET);
}

TEST(following_hints_solves_a_shuffled_board_of_twelve_colours) {
  tarn_board board = shuffled(12, 4, 4, 12, 14);
  tarn_move move;
  for (int moves = 0; !tarn_board_is_solved(&board); moves++) {
    CHECK(moves < 60);
    CHECK_OK(tarn_board_hint(&board, nullptr, &move));
    tarn_board_play(&board, move);
  }
}

TEST(every_deal_is_full_mixed_and_solvable) {
  for (int round = 0; round < 120; round++) {
    int colours = round % 16 + 1, capacity = random_between(2, round % 5 ? 5 : 16);
    int empty = random_between(1, round % 3 ? 2 : TARN_DEAL_EMPTY_MAX);
    tarn_board board;
    CHECK_OK(tarn_board_deal(random_bits(), colours, capacity, empty, &board));
    CHECK_EQUAL(board.count, colours + empty);
    for (int i = 0; colours > 1 && i < board.count; i++)
      CHECK_EQUAL(board.bottles[i].height, i < colours ? capacity : 0);
    CHECK(!tarn_board_is_solved(&board));
    CHECK_OK(tarn_board_solve(&board, &(tarn_solver_budget){.work = 10000000}, &solution));
    check_solution(board);
  }
}
