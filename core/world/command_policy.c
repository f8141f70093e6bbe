/* What a server needs to know before it lets a command in: who may send it, and what it costs. */
#include <tarn/command.h>

#include <stdlib.h>

#include "world/shapes.h"

/* The unit is one cell of a drop. Painting and stepping handle many cells in that time. */
enum { BASE_COST = 64, STROKE_CELL_COST = 3, CELLS_PAINTED_PER_UNIT = 8, CELLS_STEPPED_PER_UNIT = 32 };

static bool is_disturbance(tarn_op op) {
  return op == TARN_OP_DROP || op == TARN_OP_STROKE;
}

tarn_access tarn_command_access(const tarn_command *command, tarn_world_kind kind) {
  if (command->op == TARN_OP_LOCK || command->op == TARN_OP_RESTORE) return TARN_ACCESS_ADMIN;
  return kind == TARN_WORLD_BOTTLES || is_disturbance(command->op) ? TARN_ACCESS_PLAY : TARN_ACCESS_EDIT;
}

bool tarn_command_changes_setup(const tarn_command *command, tarn_world_kind kind) {
  if (kind == TARN_WORLD_BOTTLES) return command->op != TARN_OP_HINT;
  return !is_disturbance(command->op) && command->op != TARN_OP_STEP;
}

static uint64_t at_most(uint64_t value, uint64_t limit) {
  return value < limit ? value : limit;
}

/* An upper bound on the cells within `radius` of a segment. */
static uint64_t segment_cells(segment line, int radius, int width, int height) {
  uint64_t across = at_most(abs(line.to.x - line.from.x) + 2 * radius, width);
  uint64_t down = at_most(abs(line.to.y - line.from.y) + 2 * radius, height);
  return at_most(across * down, (across + down) * 2 * radius);
}

static uint64_t shape_cost(const tarn_command *command, int width, int height) {
  uint64_t cost = (uint64_t)width * height / CELLS_PAINTED_PER_UNIT / CELLS_PAINTED_PER_UNIT;
  int radius = command->shape == TARN_SHAPE_POLYGON ? 1 : command->radius;
  for (int i = 0; i < tarn_shape_segment_count(command); i++)
    cost += segment_cells(tarn_shape_segment(command, i), radius, width, height);
  return cost;
}

uint64_t tarn_command_cost(const tarn_command *command, int width, int height) {
  uint64_t cells = (uint64_t)width * height;
  tarn_point centre = {command->x, command->y};
  switch (command->op) {
  case TARN_OP_DROP:
    return BASE_COST + segment_cells((segment){centre, centre}, command->radius, width, height);
  case TARN_OP_STROKE:
    return BASE_COST +
           STROKE_CELL_COST * segment_cells(command_segment(command), command->radius, width, height);
  case TARN_OP_WALL:
  case TARN_OP_SLOW:
    return BASE_COST + shape_cost(command, width, height);
  case TARN_OP_STEP:
    return BASE_COST + cells * command->steps / CELLS_STEPPED_PER_UNIT;
  case TARN_OP_IMAGE:
  case TARN_OP_RESET:
  case TARN_OP_UNDO:
  case TARN_OP_RESTORE:
    return BASE_COST + cells / CELLS_PAINTED_PER_UNIT;
  default:
    return BASE_COST;
  }
}
