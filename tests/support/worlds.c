#include "worlds.h"

#include "check.h"

tarn_authority *new_pond_authority(int width, int height, tarn_kernel kernel) {
  tarn_world *world = nullptr;
  tarn_authority *authority = nullptr;
  CHECK_OK(tarn_world_create_pond(width, height, &(tarn_compute){.kernel = kernel}, &world));
  CHECK_OK(tarn_authority_create(world, &authority));
  return authority;
}

void must_submit(tarn_authority *authority, tarn_command command) {
  CHECK_OK(tarn_authority_submit(authority, &command));
}

static void draw_places(tarn_command *command, int width, int height) {
  int32_t *across[] = {&command->x, &command->x0, &command->x1, &command->to_x};
  int32_t *down[] = {&command->y, &command->y0, &command->y1, &command->to_y};
  for (int i = 0; i < 4; i++) {
    *across[i] = random_between(-8, width + 8);
    *down[i] = random_between(-8, height + 8);
    command->points[i] = (tarn_point){*across[i], *down[i]};
  }
  command->point_count = 4;
}

tarn_command random_pond_command(int width, int height) {
  static const tarn_op ops[] = {TARN_OP_DROP,       TARN_OP_DROP,  TARN_OP_DROP, TARN_OP_STROKE,
                                TARN_OP_STROKE,     TARN_OP_WALL,  TARN_OP_WALL, TARN_OP_SLOW,
                                TARN_OP_SET,        TARN_OP_RAIN,  TARN_OP_STEP, TARN_OP_PROBE,
                                TARN_OP_OSCILLATOR, TARN_OP_RESET, TARN_OP_UNDO};
  tarn_command command = tarn_command_make(ops[random_between(0, sizeof ops / sizeof *ops - 1)]);
  draw_places(&command, width, height);
  command.radius = random_between(1, 12);
  command.strength = random_between(-TARN_HEIGHT_MAX, TARN_HEIGHT_MAX);
  command.shape = random_between(TARN_SHAPE_RECTANGLE, TARN_SHAPE_POLYGON);
  command.erase = random_between(0, 1);
  command.edges = random_between(0, 1);
  command.edits = random_between(0, 3) == 0;
  command.paused = random_between(0, 5) == 0;
  command.speed = random_between(TARN_SPEED_MIN, TARN_SPEED_FULL);
  command.damping = random_between(0, TARN_DAMPING_MAX);
  command.steps_per_tick = random_between(1, 3);
  command.rate = random_between(0, 90000);
  command.frequency = random_between(500, 8000);
  command.travel = random_between(1, 200);
  return command;
}

void check_same_water(const tarn_pond *a, const tarn_pond *b) {
  static int16_t row_a[TARN_POND_MAX_SIZE], row_b[TARN_POND_MAX_SIZE];
  tarn_span whole = {0, tarn_pond_width(a)};
  CHECK_EQUAL(tarn_pond_width(b), whole.end);
  CHECK_EQUAL(tarn_pond_height(b), tarn_pond_height(a));
  for (int y = 0; y < tarn_pond_height(a); y++) {
    for (tarn_field field = TARN_FIELD_NOW; field <= TARN_FIELD_BEFORE; field++) {
      tarn_pond_read_row(a, field, y, whole, row_a);
      tarn_pond_read_row(b, field, y, whole, row_b);
      CHECK_THAT(memcmp(row_a, row_b, whole.end * sizeof *row_a) == 0, "row %d of field %d differs", y,
                 field);
    }
  }
}

bool is_wall_at(const tarn_pond *pond, int x, int y) {
  bool wall = false;
  tarn_pond_wall_run(pond, x, y, &wall);
  return wall;
}
