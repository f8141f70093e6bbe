/* A pond: two fields of heights, walls, and the step. docs/model.md gives the arithmetic.
 * Calls that take a const pond may run together; any other call needs the pond to itself. */
#ifndef TARN_POND_H
#define TARN_POND_H

#include <tarn/compute.h>

TARN_BEGIN_API

enum {
  TARN_POND_MIN_SIZE = 3,
  TARN_POND_MAX_SIZE = 16384,
  TARN_HEIGHT_MIN = -8192,
  TARN_HEIGHT_MAX = 8191,
  TARN_DAMPING_MAX = 12,
  TARN_DAMPING_DEFAULT = 6,
  TARN_DROP_MAX_RADIUS = 1024,
  TARN_SPEED_MIN = 250, /* in thousandths of open water's speed */
  TARN_SPEED_FULL = 1000
};

typedef struct tarn_pond tarn_pond;
typedef enum tarn_field { TARN_FIELD_NOW, TARN_FIELD_BEFORE } tarn_field;

/* Cells `begin` to `end - 1` of one row. */
typedef struct tarn_span {
  int begin, end;
} tarn_span;

/* Makes still, open water with the default damping. `compute` may be NULL. */
tarn_status tarn_pond_create(int width, int height, const tarn_compute *compute, tarn_pond **pond);
void tarn_pond_destroy(tarn_pond *pond);
/* Makes `copy`, a pond of the same size, equal to `pond`. It keeps its own kernel and jobs. */
tarn_status tarn_pond_copy(tarn_pond *copy, const tarn_pond *pond);

int tarn_pond_width(const tarn_pond *pond);
int tarn_pond_height(const tarn_pond *pond);

/* Takes `steps` steps. One call with many is faster than many calls, and still water costs nothing. */
void tarn_pond_step(tarn_pond *pond, uint64_t steps);
/* Between these two, the pond may put steps off and take them together, although drops, raises and
 * pushes come between them. Only the speed differs, but until the end even a call that takes a
 * const pond needs the pond to itself. Batches may nest. */
void tarn_pond_begin_batch(tarn_pond *pond);
void tarn_pond_end_batch(tarn_pond *pond);
uint64_t tarn_pond_steps_taken(const tarn_pond *pond);
void tarn_pond_set_steps_taken(tarn_pond *pond, uint64_t steps);

tarn_status tarn_pond_set_damping(tarn_pond *pond, int damping);
int tarn_pond_damping(const tarn_pond *pond);
tarn_status tarn_pond_set_absorbing(tarn_pond *pond, bool absorbing);
bool tarn_pond_absorbing(const tarn_pond *pond);

/* Disturbances. Whatever reaches past the edge is clipped. */
tarn_status tarn_pond_drop(tarn_pond *pond, int x, int y, int radius, int strength);
/* Adds amounts[0..] to both fields along the span, in water cells, and clamps. */
void tarn_pond_raise_row(tarn_pond *pond, int y, tarn_span span, const int16_t *amounts);
/* Adds to `now` alone at one water cell, and clamps: a push, as an oscillator gives. */
void tarn_pond_push(tarn_pond *pond, int x, int y, int amount);
/* Sets every height to zero. */
void tarn_pond_calm(tarn_pond *pond);

/* Spans are clipped, and the outer ring stays wall. A cell keeps its speed while it is wall. */
tarn_status tarn_pond_set_wall(tarn_pond *pond, int y, tarn_span span, bool wall);
tarn_status tarn_pond_set_speed(tarn_pond *pond, int y, tarn_span span, int speed);

/* Each reads the longest run of like cells that starts at (x, y), and returns where it ends. */
int tarn_pond_wall_run(const tarn_pond *pond, int x, int y, bool *wall);
int tarn_pond_speed_run(const tarn_pond *pond, int x, int y, int *speed);

/* 0 outside the pond. */
int tarn_pond_height_at(const tarn_pond *pond, int x, int y);
/* Copies a span that lies inside the pond to heights[0..]. */
void tarn_pond_read_row(const tarn_pond *pond, tarn_field field, int y, tarn_span span, int16_t *heights);
/* Replaces a whole row of one field. Heights are clamped, and walls stay 0. */
void tarn_pond_write_row(tarn_pond *pond, tarn_field field, int y, const int16_t *heights);

/* Outside this span, row `y` is zero in both fields. It may be wider than it need be. */
tarn_span tarn_pond_moving_span(const tarn_pond *pond, int y);
/* True only if every height is zero. It may stay false for up to 100 steps after they all are. */
bool tarn_pond_is_still(const tarn_pond *pond);

TARN_END_API

#endif
