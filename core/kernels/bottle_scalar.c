/* The plain kernels, in double precision: the specification of the vector ones. */
#include <math.h>

#include "bottle/outline.h"
#include "bottle/rectangle.h"
#include "kernels/bottle.h"
#include "kernels/bottle_pixel.h"

static void keep_first(tarn_status *first, tarn_status status) {
  if (*first == TARN_OK) *first = status;
}

static tarn_status surfaces(const void *argument, size_t begin, size_t end) {
  const tarn_surface_batch *batch = argument;
  tarn_status first = TARN_OK;
  for (size_t i = begin; i < end; i++) {
    tarn_surface surface = {};
    tarn_status status = tarn_rectangle_check(batch->aspect[i], batch->fill[i], batch->angle[i]);
    if (status == TARN_OK)
      surface = tarn_rectangle_surface(batch->aspect[i], batch->fill[i], tarn_up_at(batch->angle[i]));
    keep_first(&first, status);
    batch->level[i] = (float)surface.level;
    batch->x[i] = (float)surface.x;
    batch->y[i] = (float)surface.y;
    batch->capacity[i] = (float)surface.capacity;
  }
  return first;
}

/* Checks a bottle, and gives the fill up to the top of each layer. A bad bottle's results become 0. */
static tarn_status sum_layers(const tarn_layer_batch *batch, size_t i, double sums[TARN_LAYERS_MAX]) {
  tarn_status status = TARN_OK;
  double aspect = batch->outline ? 1 : batch->aspect[i], sum = 0;
  for (int layer = 0; layer < batch->layers; layer++) {
    double fill = batch->fill[layer * batch->count + i];
    keep_first(&status, tarn_rectangle_check(aspect, fill, batch->angle[i]));
    sum += fill;
    sums[layer] = sum < 1 ? sum : 1;
    batch->level[layer * batch->count + i] = 0;
  }
  batch->capacity[i] = 0;
  return sum > FILL_SUM_MAX ? TARN_ERROR_FILL : status;
}

static void fill_rectangle(const tarn_layer_batch *batch, size_t i, const double *sums) {
  point up = tarn_up_at(batch->angle[i]);
  for (int layer = 0; layer < batch->layers; layer++) {
    tarn_surface surface = tarn_rectangle_surface(batch->aspect[i], sums[layer], up);
    batch->level[layer * batch->count + i] = (float)surface.level;
    batch->capacity[i] = (float)surface.capacity;
  }
}

static void fill_outline(const tarn_layer_batch *batch, size_t i, const double *sums) {
  point corners[OUTLINE_CORNERS_MAX];
  polygon inside = tarn_outline_turn(batch->outline, batch->angle[i], corners);
  double area = tarn_outline_area(batch->outline);
  batch->capacity[i] = (float)(tarn_outline_held(inside) / area);
  for (int layer = 0; layer < batch->layers; layer++)
    batch->level[layer * batch->count + i] = (float)tarn_polygon_level(inside, sums[layer], area);
}

static tarn_status levels(const void *argument, size_t begin, size_t end) {
  const tarn_layer_batch *batch = argument;
  tarn_status first = TARN_OK;
  for (size_t i = begin; i < end; i++) {
    double sums[TARN_LAYERS_MAX];
    tarn_status status = sum_layers(batch, i, sums);
    if (status != TARN_OK)
      keep_first(&first, status);
    else if (batch->outline)
      fill_outline(batch, i, sums);
    else
      fill_rectangle(batch, i, sums);
  }
  return first;
}

static bool is_within(float value, float least, float most) {
  return value >= least && value <= most;
}

static bool can_slosh(const tarn_slosh_batch *batch, size_t i) {
  const float most = SLOSH_VALUE_MAX;
  for (size_t at = i; at < TARN_SLOSH_MODES * batch->count; at += batch->count)
    if (!is_within(batch->height[at], -most, most) || !is_within(batch->speed[at], -most, most)) return false;
  return is_within(batch->length[i], SLOSH_LENGTH_MIN, most) && batch->depth[i] > 0 &&
         batch->depth[i] <= most && is_within(batch->lean[i], -most, most) &&
         is_within(batch->stream_at[i], 0, 1) && is_within(batch->stream_push[i], -most, most);
}

/* A damped spring about `rest`, by the implicit midpoint rule, which is stable at any stiffness. The
 * rule runs slow by tan(x) / x, where x is half a step's phase, and damping slows a spring too,
 * so it is stiffened to keep the period that its stiffness alone would give. */
static void swing(const slosh_job *job, size_t at, double stiffness, double damping, double rest) {
  double half = job->seconds / 2.0, turn = fmin(stiffness * half * half, 1);
  stiffness = stiffness * (1 + turn * (2.0 / 3 + turn * 17 / 45)) + damping * damping;
  double height = job->batch.height[at], speed = job->batch.speed[at];
  for (int step = 0; step < job->steps; step++) {
    double mean_speed =
        (speed + stiffness * half * (rest - height)) / (1 + 2 * damping * half + stiffness * half * half);
    height += mean_speed * job->seconds;
    speed = 2 * mean_speed - speed;
  }
  bool moving = fabs(height) > SLOSH_STILL || fabs(speed) > SLOSH_STILL;
  job->batch.height[at] = moving ? (float)height : 0;
  job->batch.speed[at] = moving && fabs(speed) > SLOSH_CREEP ? (float)speed : 0;
}

static void slosh_mode(const slosh_job *job, size_t i, int mode) {
  const tarn_slosh_batch *batch = &job->batch;
  double k = mode * M_PI / batch->length[i];
  /* A straight slope is a sum of the odd modes. */
  double leaning = mode % 2 ? -4 * batch->lean[i] / (k * k * batch->length[i]) : 0;
  double dent = batch->stream_push[i] * cos(mode * M_PI * batch->stream_at[i]);
  swing(job, (mode - 1) * batch->count + i, batch->liquid.gravity * k * tanh(k * batch->depth[i]),
        batch->liquid.damping * (mode + 1) / 2.0, leaning - dent);
}

static tarn_status slosh(const void *argument, size_t begin, size_t end) {
  const slosh_job *job = argument;
  tarn_status status = TARN_OK;
  for (size_t i = begin; i < end; i++) {
    if (can_slosh(&job->batch, i)) {
      for (int mode = 1; mode <= TARN_SLOSH_MODES; mode++) slosh_mode(job, i, mode);
      continue;
    }
    status = TARN_ERROR_SLOSH;
    for (size_t at = i; at < TARN_SLOSH_MODES * job->batch.count; at += job->batch.count)
      job->batch.height[at] = job->batch.speed[at] = 0;
  }
  return status;
}

static void span(uint8_t *pixels, int count, uint32_t colour, int opacity) {
  for (int i = 0; i < count; i++) lay_over(pixels + 4 * i, colour, opacity);
}

const bottle_kernels tarn_bottle_kernels_scalar = {
    .surfaces = surfaces,
    .rectangle_levels = levels,
    .outline_levels = levels,
    .slosh = slosh,
    .span = span,
};
