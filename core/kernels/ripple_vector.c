/* The step a vector at a time. Everything is inlined into loops whose rules are constants. */
#include "kernels/ripple.h"
#include "kernels/ripple_strays.h"

/* What a loop is compiled for. */
typedef struct variant {
  ripple_rules rules;
  bool damped;
  int damping;
  bool fetching;
  bool clamps_late; /* after the area, and only if a height strayed */
} variant;

/* A pair of rows, held by value so that stores to the field cannot be thought to change it. */
typedef struct pair {
  i16v carry;
  const int16_t *upper, *lower; /* in `now` */
  int16_t *next;                /* the upper row */
  ptrdiff_t pitch;
  ripple_row upper_row, lower_row;
  const int16_t *pull;
  bool friction;
} pair;

/* Where one column of a pair starts, in each row that it reads or writes. */
typedef struct column_rows {
  ptrdiff_t slot;
  const int16_t *above, *upper, *lower, *below;
  int16_t *next_upper, *next_lower;
} column_rows;

/* The cells of `now` round a vector of cells. */
typedef struct neighbours {
  i16v left, right, up, down;
  i16v half_sum;
  const int16_t *centre;
} neighbours;

/* The vectors of `now` that were loaded for one slot, and are needed again for the next. */
typedef struct carried {
  i16v upper_previous, lower_here;
} carried;

I16_INLINE i16v clamp(i16v heights) {
  return i16v_min(i16v_max(heights, i16v_splat(TARN_HEIGHT_MIN)), i16v_splat(TARN_HEIGHT_MAX));
}

I16_INLINE i16v magnitude(i16v value) {
  return i16v_max(value, i16v_sub(i16v_splat(0), value));
}

/* 1 in slower water, and 0 elsewhere. */
I16_INLINE i16v grip_of(i16v slowness) {
  return i16v_min(slowness, i16v_splat(1));
}

I16_INLINE i16v settle(i16v next, i16v slowness) {
  return i16v_sub(next, i16v_max(i16v_min(next, grip_of(slowness)), i16v_splat(0)));
}

I16_INLINE i16v rub(i16v next, i16v before, i16v slowness) {
  i16v grip = grip_of(slowness);
  return i16v_sub(next, i16v_max(i16v_min(i16v_sub(next, before), grip), i16v_sub(i16v_splat(0), grip)));
}

I16_INLINE i16v absorb(i16v next, i16v before, neighbours now, i16v pull_x, i16v pull_y, i16v pace) {
  pull_x = i16v_scale(pull_x, pace);
  pull_y = i16v_scale(pull_y, pace);
  next = i16v_sub(next, i16v_scale(i16v_sub(next, before), i16v_add(magnitude(pull_x), magnitude(pull_y))));
  next = i16v_add(next, i16v_scale(i16v_sub(now.right, now.left), i16v_scale(pull_x, pace)));
  return i16v_add(next, i16v_scale(i16v_sub(now.down, now.up), i16v_scale(pull_y, pace)));
}

I16_INLINE i16v next_heights(variant loop, const pair *rows, const ripple_row *row, ptrdiff_t x,
                             neighbours now, i16v before, i16v *strays) {
  i16v half = now.half_sum;
  if (loop.rules >= RIPPLE_SLOW) {
    i16v centre = i16v_load_unaligned(now.centre);
    half = i16v_sub(
        half, i16v_scale(i16v_sub(half, i16v_add(centre, centre)), i16v_load_unaligned(row->slowness + x)));
  }
  i16v next = i16v_sub(half, before);
  if (loop.rules >= RIPPLE_SLOW && __builtin_expect(rows->friction, 0))
    next = rub(next, before, i16v_load_unaligned(row->slowness + x));
  if (loop.rules == RIPPLE_BORDER)
    next = absorb(next, before, now, i16v_load_unaligned(rows->pull + x), i16v_splat(row->pull),
                  i16v_load_unaligned(row->pace + x));
  i16v lost = i16v_shift_right(next, loop.damping);
  if (loop.clamps_late) *strays = note_strays(*strays, next, lost);
  if (loop.damped) next = i16v_sub(next, lost);
  if (loop.damped && loop.rules >= RIPPLE_SLOW) next = settle(next, i16v_load_unaligned(row->slowness + x));
  return loop.clamps_late ? next : clamp(next);
}

/* Steps one vector of each row. The water bits are read only if `walled`. */
I16_INLINE carried step_vectors(variant loop, const pair *rows, const column_rows *at, int lane,
                                carried loaded, bool walled, i16v *strays) {
  const ptrdiff_t slot = at->slot + lane;
  const int16_t *upper = at->upper + lane, *lower = at->lower + lane;
  i16v upper_here = i16v_load(upper), lower_here = loaded.lower_here;
  i16v lower_following = i16v_load(lower + I16_LANES);
  neighbours first = {.left = i16v_two_left(upper, loaded.upper_previous, upper_here),
                      .right = upper_here,
                      .up = i16v_load(at->above + lane),
                      .down = lower_here,
                      .centre = upper - 1};
  neighbours second = {.left = lower_here,
                       .right = i16v_two_right(lower, lower_here, lower_following),
                       .up = upper_here,
                       .down = i16v_load(at->below + lane),
                       .centre = lower + 1};
  i16v shared = i16v_add(upper_here, lower_here);
  if (!loop.damped) shared = i16v_add(shared, rows->carry);
  first.half_sum = i16v_half_sum(shared, i16v_add(first.left, first.up));
  second.half_sum = i16v_half_sum(shared, i16v_add(second.right, second.down));

  int16_t *next_upper = at->next_upper + lane, *next_lower = at->next_lower + lane;
  i16v new_upper = next_heights(loop, rows, &rows->upper_row, slot - 1, first, i16v_load(next_upper), strays);
  i16v new_lower = next_heights(loop, rows, &rows->lower_row, slot, second, i16v_load(next_lower), strays);
  if (walled) {
    size_t column = (size_t)at->slot / RIPPLE_COLUMN;
    new_upper = i16v_keep(new_upper, rows->upper_row.water[1][column] >> lane);
    new_lower = i16v_keep(new_lower, rows->lower_row.water[0][column] >> lane);
  }
  i16v_store(next_upper, new_upper);
  i16v_store(next_lower, new_lower);
  return (carried){upper_here, lower_following};
}

I16_INLINE carried step_column(variant loop, const pair *rows, ptrdiff_t slot, carried loaded, bool walled,
                               i16v *strays) {
  const column_rows at = {.slot = slot,
                          .above = i16v_base(rows->upper - rows->pitch + slot),
                          .upper = i16v_base(rows->upper + slot),
                          .lower = i16v_base(rows->lower + slot),
                          .below = i16v_base(rows->lower + rows->pitch + slot),
                          .next_upper = i16v_base(rows->next + slot),
                          .next_lower = i16v_base(rows->next + rows->pitch + slot)};
#pragma GCC unroll 4
  for (int lane = 0; lane < RIPPLE_COLUMN; lane += I16_LANES)
    loaded = step_vectors(loop, rows, &at, lane, loaded, walled, strays);
  return loaded;
}

/* Each of a pair's streams skips every other row, which throws off the hardware's own prefetching. */
I16_INLINE void fetch_next_pair(const pair *rows, ptrdiff_t slot) {
  for (int row = 2; row < 4; row++) {
    __builtin_prefetch(rows->lower + row * rows->pitch + slot);
    __builtin_prefetch(rows->next + row * rows->pitch + slot);
  }
}

[[gnu::noinline]] static void clamp_area(const ripple_step *step, const ripple_area *area) {
  for (int y = area->top; y < area->bottom; y++) {
    int16_t *row = step->next + y * step->pitch;
    for (int slot = area->left * RIPPLE_COLUMN; slot < area->right * RIPPLE_COLUMN; slot += I16_LANES)
      i16v_store(row + slot, clamp(i16v_load(row + slot)));
  }
}

I16_INLINE void step_pairs(variant loop, const ripple_step *step, const ripple_area *area) {
  const ptrdiff_t pitch = step->pitch, begin = area->left * RIPPLE_COLUMN, end = area->right * RIPPLE_COLUMN;
  const uint64_t walled_columns = area->walled;
  const ripple_row *row = step->rows + area->top, *rows_end = step->rows + area->bottom;
  pair rows = {.upper = step->now + area->top * pitch,
               .next = step->next + area->top * pitch,
               .pitch = pitch,
               .pull = step->pull,
               .carry = i16v_splat(step->carry),
               .friction = step->friction};
  /* Fetching what is about to be read anyway is cheaper than a test in the loop. */
  const char *ahead = area->ahead ? area->ahead : (const char *)(rows.upper + begin);
  i16v strays = i16v_splat(0);
  do {
    rows.lower = rows.upper + pitch;
    rows.upper_row = row[0];
    rows.lower_row = row[1];
    carried loaded = {i16v_load(rows.upper + begin - I16_LANES), i16v_load(rows.lower + begin)};
    uint64_t walled = walled_columns;
    ptrdiff_t slot = begin;
    do {
      if (loop.fetching) fetch_next_pair(&rows, slot);
      __builtin_prefetch(ahead, 0, 2);
      ahead += RIPPLE_PREFETCH_BYTES;
      if (__builtin_expect(walled & 1, 0))
        loaded = step_column(loop, &rows, slot, loaded, true, &strays);
      else
        loaded = step_column(loop, &rows, slot, loaded, false, &strays);
      walled >>= 1;
    } while ((slot += RIPPLE_COLUMN) != end);
    rows.upper += 2 * pitch;
    rows.next += 2 * pitch;
  } while ((row += 2) != rows_end);
  if (loop.clamps_late && any_strayed(strays)) clamp_area(step, area);
}

typedef void area_loop(const ripple_step *step, const ripple_area *area);

#define DEFINE_LOOP(name, ...)                                                                               \
  static void name(const ripple_step *step, const ripple_area *area) {                                       \
    step_pairs((variant){__VA_ARGS__}, step, area);                                                          \
  }

/* Open water has a loop for each damping, because a shift by a constant is cheaper. */
/* clang-format off */
#define EACH_DAMPING(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12)
#define DEFINE_OPEN_LOOP(damping) \
  DEFINE_LOOP(step_open_##damping, RIPPLE_OPEN, (damping) > 0, damping, false, WATCHES_STRAYS(damping))
#define OPEN_LOOP(damping) step_open_##damping,

EACH_DAMPING(DEFINE_OPEN_LOOP)
DEFINE_LOOP(step_fetching_undamped, RIPPLE_OPEN, false, 0, true, false)
DEFINE_LOOP(step_fetching_damped, RIPPLE_OPEN, true, step->damping, true, false)
DEFINE_LOOP(step_slow_undamped, RIPPLE_SLOW, false, 0, false, false)
DEFINE_LOOP(step_slow_damped, RIPPLE_SLOW, true, step->damping, false, false)
DEFINE_LOOP(step_border_undamped, RIPPLE_BORDER, false, 0, false, false)
DEFINE_LOOP(step_border_damped, RIPPLE_BORDER, true, step->damping, false, false)

static area_loop *const open_loops[] = {EACH_DAMPING(OPEN_LOOP)};
/* clang-format on */

static void step_area(const ripple_step *step, const ripple_area *area, ripple_rules rules) {
  area_loop *loop = open_loops[step->damping];
  if (step->fetching) loop = step->damping > 0 ? step_fetching_damped : step_fetching_undamped;
  if (rules == RIPPLE_SLOW) loop = step->damping > 0 ? step_slow_damped : step_slow_undamped;
  if (rules == RIPPLE_BORDER) loop = step->damping > 0 ? step_border_damped : step_border_undamped;
  loop(step, area);
}

const ripple_kernels VECTOR_KERNELS(ripple) = {.step = step_area};
