/* docs/model.md as plain loops over plain arrays. It shares no code with the core. */
#ifndef TARN_TESTS_PLAIN_POND_H
#define TARN_TESTS_PLAIN_POND_H

#include <tarn/pond.h>

typedef struct plain_cell {
  int height[2]; /* by tarn_field */
  int speed;
  bool wall;
} plain_cell;

typedef struct plain_pond {
  int width, height, damping;
  bool absorbing;
  uint64_t steps;
  plain_cell *cells;
} plain_pond;

plain_pond plain_create(int width, int height);
void plain_destroy(plain_pond *pond);
/* nullptr outside the pond. */
plain_cell *plain_at(const plain_pond *pond, int x, int y);

/* These ignore cells that they may not change. */
void plain_set(plain_pond *pond, tarn_field field, int x, int y, int height);
void plain_add(plain_pond *pond, tarn_field field, int x, int y, int amount);
void plain_set_wall(plain_pond *pond, int x, int y, bool wall);
void plain_drop(plain_pond *pond, int x, int y, int radius, int strength);
void plain_step(plain_pond *pond, int steps);

/* Fails the test unless all that can be read from `pond` agrees with `expected`. */
void check_same_pond(const tarn_pond *pond, const plain_pond *expected, const char *label);

#endif
