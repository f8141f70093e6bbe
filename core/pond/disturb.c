/* Drops and other additions to the water. */
#include "pond/state.h"

static void add(tarn_pond *pond, const pond_addition *addition) {
  if (pond->backlog.steps > 0) {
    if (tarn_backlog_keep(&pond->backlog, &pond->grid, addition)) return;
    tarn_pond_take_backlog(pond);
  }
  pond_wake(pond, addition->y, addition->cells);
  tarn_addition_make(addition, &pond->grid, pond->now_plane);
}

void tarn_pond_raise_row(tarn_pond *pond, int y, tarn_span span, const int16_t *amounts) {
  tarn_span inner = pond_inner_span(pond, y, span);
  if (span_is_empty(inner)) return;
  FOR_EACH_RUN(water, terrain_water(&pond->terrain, y), inner.begin, inner.end, true)
  add(pond, &(pond_addition){.y = y,
                             .cells = water,
                             .amounts = amounts + ((ptrdiff_t)water.begin - span.begin),
                             .both_fields = true});
}

void tarn_pond_push(tarn_pond *pond, int x, int y, int amount) {
  if (amount == 0 || x < 0 || x >= pond->grid.width || y < 0 || y >= pond->grid.height) return;
  if (!bit_at(terrain_water(&pond->terrain, y), x)) return;
  int16_t limited = (int16_t)smaller(larger(amount, -HEIGHT_RANGE), HEIGHT_RANGE);
  add(pond, &(pond_addition){.y = y, .cells = {x, x + 1}, .amounts = &limited});
}

/* Sets middle[-reach..reach] to a drop's row, whose centre has `left` = radius^2 - dy^2.
 * Doubles divide faster than 64-bit integers, and exactly here: the numerator is under 2^53, and a
 * quotient under 2^13 that is not whole misses the next whole number by at least 2^-40. */
static void shape_drop_row(int16_t *middle, int reach, int left, int radius, int strength) {
  double fourth_power = (double)(radius * radius) * (radius * radius);
  for (int dx = 0; dx <= reach; dx++) {
    double here = left - dx * dx;
    middle[dx] = (int16_t)(int)(strength * here * here / fourth_power);
  }
  for (int dx = 1; dx <= reach; dx++) middle[-dx] = middle[dx];
}

tarn_status tarn_pond_drop(tarn_pond *pond, int x, int y, int radius, int strength) {
  if (radius < 1 || radius > TARN_DROP_MAX_RADIUS || strength < -TARN_HEIGHT_MAX ||
      strength > TARN_HEIGHT_MAX)
    return TARN_ERROR_ARGUMENT;
  int width = pond->grid.width, height = pond->grid.height;
  if (x <= -radius || y <= -radius || x >= width + radius || y >= height + radius) return TARN_OK;
  if (strength == 0) return TARN_OK;

  int16_t amounts[2 * TARN_DROP_MAX_RADIUS], *middle = amounts + TARN_DROP_MAX_RADIUS;
  int reach = radius - 1;
  for (int dy = 0; dy < radius; dy++) {
    int left = radius * radius - dy * dy;
    while (reach * reach >= left) reach--;
    tarn_span span = {x - reach, x + reach + 1};
    if (span_is_empty(pond_inner_span(pond, y - dy, span)) &&
        span_is_empty(pond_inner_span(pond, y + dy, span)))
      continue;
    shape_drop_row(middle, reach, left, radius, strength);
    tarn_pond_raise_row(pond, y - dy, span, middle - reach);
    if (dy > 0) tarn_pond_raise_row(pond, y + dy, span, middle - reach);
  }
  return TARN_OK;
}
