/* Pond worlds and commands for tests. */
#ifndef TARN_TESTS_WORLDS_H
#define TARN_TESTS_WORLDS_H

#include <tarn/authority.h>

/* A command with some fields given and the rest at their defaults, as in COMMAND(DROP, c.x = 1, c.y = 2). */
#define COMMAND(name, ...)                                                                                   \
  __extension__({                                                                                            \
    tarn_command c = tarn_command_make(TARN_OP_##name);                                                      \
    __VA_ARGS__;                                                                                             \
    c;                                                                                                       \
  })

tarn_authority *new_pond_authority(int width, int height, tarn_kernel kernel);
/* Submits a command that must be accepted. */
void must_submit(tarn_authority *authority, tarn_command command);
/* Any command for a pond of this size, which the world may yet refuse. */
tarn_command random_pond_command(int width, int height);
void check_same_water(const tarn_pond *a, const tarn_pond *b);
bool is_wall_at(const tarn_pond *pond, int x, int y);

#endif
