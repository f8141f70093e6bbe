/* The rectangle's closed form with no branch; bottle/rectangle.c derives it. */
#include "kernels/bottle.h"
#include "kernels/vector_f32_angle.h"

static inline uint32_t bits_of(float value) {
  return ((vu)vf_all(value))[0];
}

/* The bits of floats from 0 up are in the floats' order, and those of negatives and NaNs come after
 * them all. So one running maximum checks each input, in a single instruction. */
typedef struct extremes {
  vu aspect, fill, angle;
} extremes;

static inline void note_inputs(extremes *seen, vf aspect, vf fill, vf angle) {
  seen->aspect = vu_max(seen->aspect, (vu)aspect - bits_of(ASPECT_MIN));
  seen->fill = vu_max(seen->fill, (vu)fill);
  seen->angle = vu_max(seen->angle, (vu)vf_abs(angle));
}

static inline bool all_ordinary(extremes seen) {
  return vu_all_set((vu)(seen.aspect <= bits_of(ASPECT_MAX) - bits_of(ASPECT_MIN)) &
                    (vu)(seen.fill <= bits_of(1)) & (vu)(seen.angle <= bits_of(VECTOR_ANGLE_MAX)));
}

/* How far the bottle's two sides rise. */
typedef struct rises {
  vf less, more, ratio;
  vu floor_is_more;
} rises;

static inline rises rises_of(vf floor, vf wall) {
  vf less = vf_min(vf_abs(floor), vf_abs(wall)), more = vf_max(vf_abs(floor), vf_abs(wall));
  return (rises){less, more, vf_divide(less, more), vf_less(vf_abs(wall), vf_abs(floor))};
}

static inline vf capacity_of(vf wall, vf ratio, vu floor_is_more) {
  /* ratio / 2, or 1 less that. */
  vf lost = vf_multiply_add(ratio, vf_all(-0.5f), vf_where(~floor_is_more, vf_all(1)));
  return vf_where(vf_less(vf_all(0), wall), vf_abs(lost));
}

/* One vector of bottles on its way through the three stages below. */
typedef struct surface_work {
  vf floor, wall; /* how far each rises, or falls */
  vf ratio, reach;
  vu floor_is_more;
} surface_work;

static inline void turn_bottles(const tarn_surface_batch *batch, size_t i, surface_work *work,
                                extremes *seen) {
  vf aspect = vf_load(batch->aspect + i), angle = vf_load(batch->angle + i);
  note_inputs(seen, aspect, vf_load(batch->fill + i), angle);
  vector_angle turn = vf_angle(angle);
  work->floor = turn.sine;
  work->wall = turn.cosine * aspect;
}

static inline void find_corner(const tarn_surface_batch *batch, size_t i, surface_work *work) {
  vf fill = vf_load(batch->fill + i);
  rises rise = rises_of(work->floor, work->wall);
  work->ratio = rise.ratio;
  work->floor_is_more = rise.floor_is_more;
  vf twice_ratio = vf_multiply_add(rise.ratio, vf_all(2), vf_all(1e-36f));
  work->reach = vf_sqrt(vf_divide(vf_min(fill, 1 - fill), twice_ratio));
}

static inline void write_surfaces(const tarn_surface_batch *batch, size_t i, const surface_work *work) {
  vf aspect = vf_load(batch->aspect + i), over_half = vf_load(batch->fill + i) - 0.5f;
  vf floor = work->floor, wall = work->wall, reach = vf_min(work->reach, vf_all(0.5f));
  /* From the centre to the midpoint, as a share of each side. */
  vf along_less = 0.5f - reach;
  vf along_more = vf_min(vf_abs(over_half), vf_multiply_add(-reach, work->ratio, vf_all(0.5f)));
  vu swap = ((vu)along_less ^ (vu)along_more) & work->floor_is_more;
  vf x = (vf)((vu)along_less ^ swap ^ (((vu)over_half ^ (vu)floor) & SIGN_BIT));
  vf y = (vf)((vu)along_more ^ swap ^ (((vu)over_half ^ (vu)wall) & SIGN_BIT));
  vf capacity = capacity_of(wall, work->ratio, work->floor_is_more);
  vf_store(batch->level + i, vf_multiply_add(x, floor, y * wall));
  vf_store(batch->x + i, x + 0.5f);
  vf_store(batch->y + i, (y + 0.5f) * aspect);
  vf_store(batch->capacity + i, capacity);
}

/* A surface is one chain of about 150 cycles, too long for a CPU to overlap many. So each stage works
 * on other bottles than the stage before it. */
static tarn_status surfaces(const void *argument, size_t begin, size_t end) {
  enum { LAG = 2, RING = 8 };
  const tarn_surface_batch batch = *(const tarn_surface_batch *)argument;
  surface_work ring[RING];
  extremes seen = {{}, {}, {}};
  size_t vectors = (end - begin) / FLOAT_LANES;
  for (size_t first = 0; first < vectors + 2 * LAG; first++) {
    size_t second = first - LAG, third = second - LAG; /* these wrap round until their stage starts */
    if (first < vectors) turn_bottles(&batch, begin + first * FLOAT_LANES, &ring[first % RING], &seen);
    if (second < vectors) find_corner(&batch, begin + second * FLOAT_LANES, &ring[second % RING]);
    if (third < vectors) write_surfaces(&batch, begin + third * FLOAT_LANES, &ring[third % RING]);
  }
  size_t done = all_ordinary(seen) ? vectors * FLOAT_LANES : 0;
  return tarn_bottle_kernels_scalar.surfaces(argument, begin + done, end);
}

/* The level alone needs no division: the liquid, or the air, is a triangle or a trapezoid. */
static inline vf level_of(rises rise, vf fill) {
  vf smaller = vf_max(vf_min(fill, 1 - fill), vf_all(0));
  vf triangle = vf_sqrt(smaller * (2 * rise.less * rise.more)) - 0.5f * (rise.less + rise.more);
  vf trapezoid = (smaller - 0.5f) * rise.more;
  return vf_flip(vf_select(vf_less(smaller, 0.5f * rise.ratio), triangle, trapezoid), vf_sign(0.5f - fill));
}

static tarn_status rectangle_levels(const void *argument, size_t begin, size_t end) {
  const tarn_layer_batch batch = *(const tarn_layer_batch *)argument;
  extremes seen = {{}, {}, {}};
  vf fullest = vf_all(0);
  size_t i = begin;
  for (; i + FLOAT_LANES <= end; i += FLOAT_LANES) {
    vf aspect = vf_load(batch.aspect + i), angle = vf_load(batch.angle + i), sum = vf_all(0);
    vector_angle turn = vf_angle(angle);
    rises rise = rises_of(turn.sine, turn.cosine * aspect);
    vf_store(batch.capacity + i, capacity_of(turn.cosine, rise.ratio, rise.floor_is_more));
    for (int layer = 0; layer < batch.layers; layer++) {
      vf fill = vf_load(batch.fill + layer * batch.count + i);
      note_inputs(&seen, aspect, fill, angle);
      sum += fill;
      vf_store(batch.level + layer * batch.count + i, level_of(rise, sum));
    }
    fullest = vf_max(fullest, sum);
  }
  bool done = all_ordinary(seen) && vu_all_set(vf_within(fullest, 0, FILL_SUM_MAX));
  return tarn_bottle_kernels_scalar.rectangle_levels(argument, done ? i : begin, end);
}

const bottle_kernels VECTOR_KERNELS(bottle) = {
    .surfaces = surfaces,
    .rectangle_levels = rectangle_levels,
    .outline_levels = BOTTLE_KERNEL(outline_levels),
    .slosh = BOTTLE_KERNEL(slosh),
    .span = BOTTLE_KERNEL(span),
};
