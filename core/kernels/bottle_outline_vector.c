/* Levels in any outline, one bottle to a lane, by the method of bottle/polygon.c. */
#include "kernels/bottle.h"
#include "kernels/vector_f32_angle.h"

enum { CORNERS_MAX = 2 * TARN_OUTLINE_MAX, ROUNDS_MAX = 40 };

/* Of the bottle's area. */
#define TOLERANCE 2e-6f
/* Rounding grows with an outline's longest side squared over its area; past this, doubles are needed. */
#define SLENDERNESS_MAX 40

/* Counter-clockwise from the bottom right, about the centre. The first corner is also the last. */
typedef struct ring {
  int edges, lip;
  float x[CORNERS_MAX + 1], y[CORNERS_MAX + 1];
  float area, longest;
} ring;

static void make_ring(const tarn_outline *outline, ring *made) {
  float height = outline->points[outline->count - 1].height;
  made->edges = 2 * outline->count;
  made->lip = outline->count;
  made->longest = height;
  double area = 0;
  for (int i = 0; i < outline->count; i++) {
    tarn_outline_point point = outline->points[i], below = outline->points[i ? i - 1 : 0];
    int mirror = made->edges - 1 - i;
    made->x[i] = point.half_width;
    made->x[mirror] = -point.half_width;
    made->y[i] = made->y[mirror] = point.height - height / 2;
    area += (double)(point.half_width + below.half_width) * (point.height - below.height);
    if (2 * point.half_width > made->longest) made->longest = 2 * point.half_width;
  }
  made->x[made->edges] = outline->points[0].half_width;
  made->y[made->edges] = -height / 2;
  made->area = (float)area;
}

typedef struct turned_ring {
  vf sine, cosine, lowest, highest;
  vf height[CORNERS_MAX + 1];
  vf inverse_rise[CORNERS_MAX];
} turned_ring;

/* The outline is symmetric, so every bottle is turned to the left. */
static void turn_ring(const ring *shape, vf angle, turned_ring *turned) {
  vector_angle turn = vf_angle(angle);
  vf sine = vf_abs(turn.sine), cosine = turn.cosine;
  vf before = sine * shape->x[0] + cosine * shape->y[0], lowest = before, highest = before;
  turned->height[0] = before;
  for (int edge = 0; edge < shape->edges; edge++) {
    vf height = sine * shape->x[edge + 1] + cosine * shape->y[edge + 1];
    turned->height[edge + 1] = height;
    turned->inverse_rise[edge] = vf_divide(vf_all(1), vf_abs(height - before) + 1e-20f);
    lowest = vf_min(lowest, height);
    highest = vf_max(highest, height);
    before = height;
  }
  turned->sine = sine;
  turned->cosine = cosine;
  turned->lowest = lowest;
  turned->highest = highest;
}

typedef struct pool {
  vf area, surface;
} pool;

static pool pool_below(const ring *shape, const turned_ring *turned, vf level) {
  vf zero = vf_all(0), area = zero, surface = zero;
  vf depth_before = vf_max(level - turned->height[0], zero);
  for (int edge = 0; edge < shape->edges; edge++) {
    vf depth = vf_max(level - turned->height[edge + 1], zero);
    vf wet = vf_min(vf_max(depth, depth_before) * turned->inverse_rise[edge], vf_all(1));
    vf run = vf_multiply_add(turned->cosine, vf_all(shape->x[edge + 1] - shape->x[edge]),
                             turned->sine * (shape->y[edge] - shape->y[edge + 1]));
    area = vf_multiply_add(wet * run, depth + depth_before, area);
    surface = vf_multiply_add(wet, run, surface);
    depth_before = depth;
  }
  return (pool){0.5f * area, surface};
}

/* Newton's method, which falls back on halving wherever it would leave what is known to hold the level.
 * It starts from the layer below, whose top is `low` and which fills `filled`. */
static vf level_for(const ring *shape, const turned_ring *turned, vf fill, vf low, vf filled) {
  vf high = turned->highest, wanted = vf_min(fill, vf_all(1)) * shape->area;
  vf level =
      low + (high - low) * vf_min(vf_divide(fill - filled, vf_max(1 - filled, vf_all(1e-9f))), vf_all(1));
  for (int round = 0; round < ROUNDS_MAX; round++) {
    pool found = pool_below(shape, turned, level);
    vf excess = found.area - wanted;
    vu close = vf_less(vf_abs(excess), vf_all(TOLERANCE * shape->area)), over = vf_less(vf_all(0), excess);
    if (vu_all_set(close)) break;
    high = vf_select(over, level, high);
    low = vf_select(over, low, level);
    vf next = level - vf_divide(excess, vf_max(found.surface, vf_all(1e-20f)));
    next = vf_select(vf_less(low, next) & vf_less(next, high), next, 0.5f * (low + high));
    level = vf_select(close, level, next);
  }
  return level;
}

static bool inputs_are_ordinary(const tarn_layer_batch *batch, size_t i) {
  vu fine = vf_within(vf_load(batch->angle + i), -VECTOR_ANGLE_MAX, VECTOR_ANGLE_MAX);
  vf sum = vf_all(0);
  for (int layer = 0; layer < batch->layers; layer++) {
    vf fill = vf_load(batch->fill + layer * batch->count + i);
    fine &= vf_within(fill, 0, 1);
    sum += fill;
  }
  return vu_all_set(fine & vf_within(sum, 0, FILL_SUM_MAX));
}

tarn_status BOTTLE_KERNEL(outline_levels)(const void *argument, size_t begin, size_t end) {
  const tarn_layer_batch *batch = argument;
  ring shape;
  turned_ring turned;
  make_ring(batch->outline, &shape);
  bool stout = shape.longest * shape.longest <= SLENDERNESS_MAX * shape.area;
  size_t i = begin;
  for (; stout && i + FLOAT_LANES <= end && inputs_are_ordinary(batch, i); i += FLOAT_LANES) {
    turn_ring(&shape, vf_load(batch->angle + i), &turned);
    vf held = pool_below(&shape, &turned, turned.height[shape.lip]).area * (1 / shape.area);
    vf_store(batch->capacity + i, vf_clamp(held, vf_all(0), vf_all(1)));
    vf level = turned.lowest, filled = vf_all(0);
    for (int layer = 0; layer < batch->layers; layer++) {
      vf sum = filled + vf_load(batch->fill + layer * batch->count + i);
      level = level_for(&shape, &turned, sum, level, filled);
      filled = sum;
      vf_store(batch->level + layer * batch->count + i, level);
    }
  }
  return tarn_bottle_kernels_scalar.outline_levels(argument, i, end);
}
