/* The water-sort game: its rules, its solver, and a rack's state. All of it is plain integers with
 * no pointer, so assignment copies it and every machine agrees on it. */
#ifndef TARN_RACK_H
#define TARN_RACK_H

#include <tarn/bottle_slosh.h>

TARN_BEGIN_API

enum {
  TARN_RACK_BOTTLES_MAX = 64,
  TARN_RACK_CAPACITY_MAX = 16,
  TARN_RACK_COLOURS_MAX = 16,
  TARN_RACK_HISTORY_MAX = 1024, /* beyond this, undo forgets the oldest move */
  TARN_DEAL_EMPTY_MAX = 8,
  TARN_SOLUTION_MAX = 4096
};

/* One bottle's units of liquid, bottom first. Each is a colour's index. */
typedef struct tarn_stack {
  uint8_t height;
  uint8_t units[TARN_RACK_CAPACITY_MAX];
} tarn_stack;

/* A position of the game. */
typedef struct tarn_board {
  int count, capacity;
  tarn_stack bottles[TARN_RACK_BOTTLES_MAX];
} tarn_board;

typedef struct tarn_move {
  uint8_t from, to;
  uint8_t amount; /* in units */
} tarn_move;

/* Whether every count and colour is in range. The other calls on a board assume it. */
bool tarn_board_is_valid(const tarn_board *board);
/* Whether each colour is alone in one bottle. */
bool tarn_board_is_solved(const tarn_board *board);
/* The move that pouring would make: as much of the top colour as fits. Or the reason why not. */
tarn_status tarn_board_find_move(const tarn_board *board, int from, int to, tarn_move *move);
void tarn_board_play(tarn_board *board, tarn_move move);
void tarn_board_take_back(tarn_board *board, tarn_move move);
/* One full bottle for each colour, mixed, and then `empty` empty ones. It can always be solved. */
tarn_status tarn_board_deal(uint32_t seed, int colours, int capacity, int empty, tarn_board *board);

/* A zero takes the default. The solver reads no clock, so its answer is the same everywhere. */
typedef struct tarn_solver_budget {
  size_t bytes;  /* default 64 MiB */
  uint64_t work; /* moves tried times bottles; the default of 100 million takes about a second */
} tarn_solver_budget;

typedef struct tarn_solution {
  int length;    /* 0 for a board that is already solved */
  bool shortest; /* no solution has fewer moves; false where proving so would take too long */
  tarn_move moves[TARN_SOLUTION_MAX];
} tarn_solution;

/* TARN_OK with a solution, TARN_ERROR_UNSOLVABLE if there is none, or TARN_ERROR_SOLVER_BUDGET if
 * it could not tell. `budget` may be NULL. Safe on any thread. */
tarn_status tarn_board_solve(const tarn_board *board, const tarn_solver_budget *budget,
                             tarn_solution *solution);
/* A solution's first move. Fails as tarn_board_solve() does, or with TARN_ERROR_ALREADY_SOLVED. */
tarn_status tarn_board_hint(const tarn_board *board, const tarn_solver_budget *budget, tarn_move *move);

/* The numbers of these choices are part of the stream format. */
typedef enum tarn_glass {
  TARN_GLASS_TUBE,
  TARN_GLASS_BOTTLE,
  TARN_GLASS_FLASK,
  TARN_GLASS_RECTANGLE
} tarn_glass;

/* The last pour out of a bottle; none if its amount is 0. The board already holds its outcome. */
typedef struct tarn_pour {
  tarn_move move;
  uint8_t colour;
  uint64_t tick;
} tarn_pour;

/* A corked bottle that began to turn at `tick`, in degrees counter-clockwise. */
typedef struct tarn_tilt {
  int16_t from, to;
  uint64_t tick;
} tarn_tilt;

typedef struct tarn_rack {
  tarn_board board, start;
  int colour_count;
  uint32_t colours[TARN_RACK_COLOURS_MAX]; /* 0xRRGGBB */
  tarn_glass glass;
  tarn_waves waves;
  uint32_t move_count; /* pours since the start, less those undone */
  int history_count;
  tarn_move history[TARN_RACK_HISTORY_MAX]; /* oldest first */
  tarn_pour pours[TARN_RACK_BOTTLES_MAX];   /* by the bottle poured from */
  tarn_tilt tilts[TARN_RACK_BOTTLES_MAX];
} tarn_rack;

/* The colours that a rack starts with, as 0xRRGGBB. */
extern const uint32_t tarn_rack_palette[TARN_RACK_COLOURS_MAX];

/* A rack at rest that starts from `board`, with the standard colours and look. */
tarn_status tarn_rack_init(tarn_rack *rack, const tarn_board *board);
/* Whether a pour has hold of the bottle at `tick`, so that `pour` and `tilt` would be refused. */
bool tarn_rack_is_busy(const tarn_rack *rack, int bottle, uint64_t tick);

TARN_END_API

#endif
