/* The step one cell at a time, as docs/model.md states it. */
#include "kernels/ripple.h"

#include <stdlib.h>

static int scale(int value, int fraction) {
  return (value * fraction + 16384) >> 15;
}

static inline void step_row(const ripple_step *step, const ripple_area *area, ripple_rules rules, int y) {
  const ripple_row row = step->rows[y];
  const int indent = (y - area->top + 1) % 2, damping = step->damping, carry = step->carry;
  const uint32_t *water = step->rows[y].water[indent];
  /* These four are indexed by x. */
  const int16_t *now = step->now + y * step->pitch + (1 - indent);
  const int16_t *above = step->now + (y - 1) * step->pitch + indent;
  const int16_t *below = step->now + (y + 1) * step->pitch + indent;
  int16_t *before = step->next + y * step->pitch + indent;

  for (unsigned slot = area->left * RIPPLE_COLUMN, end = area->right * RIPPLE_COLUMN; slot < end; slot++) {
    if (!(water[slot / RIPPLE_COLUMN] >> slot % RIPPLE_COLUMN & 1)) continue;
    ptrdiff_t x = (ptrdiff_t)slot - indent;
    int half = (now[x - 1] + now[x + 1] + above[x] + below[x] + carry) >> 1;
    if (rules >= RIPPLE_SLOW) half -= scale(half - 2 * now[x], row.slowness[x]);
    int next = half - before[x];
    if (rules >= RIPPLE_SLOW && step->friction && row.slowness[x] > 0)
      next -= (next > before[x]) - (next < before[x]);
    if (rules == RIPPLE_BORDER) {
      int pace = row.pace[x], pull_x = scale(step->pull[x], pace), pull_y = scale(row.pull, pace);
      next -= scale(next - before[x], abs(pull_x) + abs(pull_y));
      next += scale(now[x + 1] - now[x - 1], scale(pull_x, pace));
      next += scale(below[x] - above[x], scale(pull_y, pace));
    }
    if (damping > 0) next -= next >> damping;
    if (damping > 0 && rules >= RIPPLE_SLOW && row.slowness[x] > 0 && next > 0) next--;
    if (next < TARN_HEIGHT_MIN) next = TARN_HEIGHT_MIN;
    if (next > TARN_HEIGHT_MAX) next = TARN_HEIGHT_MAX;
    before[x] = (int16_t)next;
  }
}

static void step_area(const ripple_step *step, const ripple_area *area, ripple_rules rules) {
  for (int y = area->top; y < area->bottom; y++) {
    /* A constant lets the compiler leave the other rules out of open water's loop. */
    if (rules == RIPPLE_OPEN)
      step_row(step, area, RIPPLE_OPEN, y);
    else
      step_row(step, area, rules, y);
  }
}

const ripple_kernels tarn_ripple_kernels_scalar = {.step = step_area};
