#include <stdlib.h>

#include <tarn/rack.h>

#include "common.h"
#include "output.h"
#include "script.h"
#include "subcommands.h"

enum { MEBIBYTE = 1 << 20, MILLION = 1000000 };

/* The board as the world shows it after `ticks` of its script. */
static tarn_board load_board(const char *path, uint64_t ticks) {
  tarn_authority *authority = load_scene(path, &(tarn_compute){}, nullptr).authority;
  if (!tarn_world_rack(tarn_authority_world(authority)))
    exit_failure("%s is a pond; only a scene of the kind \"bottles\" can be solved", path);
  run_script(authority, ticks);
  tarn_board board = tarn_world_rack(tarn_authority_world(authority))->board;
  tarn_authority_destroy(authority);
  return board;
}

static json_t *moves_to_json(const tarn_solution *solution) {
  json_t *moves = json_array();
  for (int i = 0; i < solution->length; i++)
    json_array_append_new(moves, json_pack("[ii]", solution->moves[i].from, solution->moves[i].to));
  return moves;
}

int run_solve(int argc, char **argv) {
  int64_t mebibytes = 0, ticks = 1;
  double millions = 0;
  const option_spec options[] = {
      {"memory", "MIB", "Use at most this much memory (default: 64)", .integer = &mebibytes, .least = 1,
       .most = 65536},
      {"work", "MILLIONS", "Stop after this much work (default: 100, about a second)", .number = &millions,
       .least = 1e-6, .most = 1e9},
      {"ticks", "N", "Solve the board as N ticks of its script leave it (default: 1)", .integer = &ticks,
       .most = MOST_TICKS},
      {}};
  program_spec program = {.name = "tarn solve",
                          .operand_names = "SCENE",
                          .summary =
                              "Solve a scene of bottles.\vPrints {\"solvable\": true, \"moves\": [[from, "
                              "to], ...]} or {\"solvable\": false}. If the budget runs out first, it "
                              "prints {\"solvable\": null, \"error\": ...} and exits with 1.",
                          .options = options,
                          .least_operands = 1,
                          .most_operands = 1};
  const char *path = options_parse(&program, argc, argv).items[0];

  tarn_board board = load_board(path, ticks);
  tarn_solver_budget budget = {(size_t)mebibytes * MEBIBYTE, (uint64_t)(millions * MILLION)};
  tarn_solution solution;
  tarn_status status = tarn_board_solve(&board, &budget, &solution);
  if (status == TARN_ERROR_SOLVER_BUDGET) {
    print_json(json_pack("{snss}", "solvable", "error", tarn_status_message(status)));
    exit_failure("%s; --work and --memory raise it", tarn_status_message(status));
  }
  if (status == TARN_ERROR_UNSOLVABLE) {
    print_json(json_pack("{sb}", "solvable", false));
  } else {
    require_ok(status);
    print_json(json_pack("{sbso}", "solvable", true, "moves", moves_to_json(&solution)));
  }
  return EXIT_SUCCESS;
}
