/* A bottle's layers, and pouring between bottles. Volumes are integers, so none is ever lost. */
#include <math.h>

#include "bottle/bottle_internal.h"

#define POSITION_MAX 1e6
/* Far more than moving and pouring can leave, and small enough that drawing never overflows. */
#define MOTION_MAX 1e18
/* How far a stream carries past the lip, and how far one with no bottle under it is drawn. */
#define STREAM_THROW 0.2
#define SPILL_DROP 100

static tarn_status check_layers(const tarn_bottle *bottle) {
  if (bottle->layer_count < 0 || bottle->layer_count > TARN_LAYERS_MAX) return TARN_ERROR_LAYERS;
  int64_t volume = 0;
  for (int layer = 0; layer < bottle->layer_count; layer++) {
    if (bottle->layers[layer].volume < 0) return TARN_ERROR_VOLUME;
    volume += bottle->layers[layer].volume;
  }
  return bottle->capacity > 0 && volume <= bottle->capacity ? TARN_OK : TARN_ERROR_VOLUME;
}

static bool flow_is_valid(const tarn_flow *flow) {
  return flow->strength >= 0 && flow->strength <= 1 &&
         fabs(flow->landing.x) + fabs(flow->landing.y) <= MOTION_MAX;
}

tarn_status tarn_bottle_check(const tarn_bottle *bottle) {
  if (tarn_outline_check(&bottle->outline) != TARN_OK) return TARN_ERROR_OUTLINE;
  if (!isfinite(bottle->pose.angle)) return TARN_ERROR_ANGLE;
  if (!(fabs(bottle->pose.x) <= POSITION_MAX && fabs(bottle->pose.y) <= POSITION_MAX)) return TARN_ERROR_POSE;
  double motion = fabs(bottle->seconds) + fabs(bottle->velocity_x);
  for (int mode = 0; mode < TARN_SLOSH_MODES; mode++) motion += fabsf(bottle->wave_height[mode]);
  if (!(motion <= MOTION_MAX) || !flow_is_valid(&bottle->inflow) || !flow_is_valid(&bottle->outflow))
    return TARN_ERROR_SLOSH;
  return check_layers(bottle);
}

tarn_status tarn_bottle_init(tarn_bottle *bottle, tarn_outline outline, int32_t capacity) {
  *bottle = (tarn_bottle){.outline = outline, .capacity = capacity, .liquid = tarn_liquid_default()};
  return tarn_bottle_check(bottle);
}

int32_t tarn_bottle_volume(const tarn_bottle *bottle) {
  if (check_layers(bottle) != TARN_OK) return 0;
  int32_t volume = 0;
  for (int layer = 0; layer < bottle->layer_count; layer++) volume += bottle->layers[layer].volume;
  return volume;
}

tarn_status tarn_bottle_add(tarn_bottle *bottle, uint32_t colour, int32_t volume) {
  tarn_status status = check_layers(bottle);
  if (status != TARN_OK) return status;
  if (volume < 0 || volume > bottle->capacity - tarn_bottle_volume(bottle)) return TARN_ERROR_VOLUME;
  if (!volume) return TARN_OK;
  if (!bottle->layer_count || bottle->layers[bottle->layer_count - 1].colour != colour) {
    if (bottle->layer_count == TARN_LAYERS_MAX) return TARN_ERROR_LAYERS;
    bottle->layers[bottle->layer_count++] = (tarn_liquid_layer){colour, 0};
  }
  bottle->layers[bottle->layer_count - 1].volume += volume;
  return TARN_OK;
}

int32_t tarn_bottle_overflow(const tarn_bottle *bottle) {
  double held;
  if (tarn_outline_capacity(&bottle->outline, bottle->pose.angle, &held) != TARN_OK) return 0;
  return (int32_t)clamped(tarn_bottle_volume(bottle) - round(held * bottle->capacity), 0, INT32_MAX);
}

/* From the centre to the lower corner of the lip. */
static point spout_offset(const tarn_bottle *bottle, double angle) {
  tarn_outline_point lip = outline_lip(&bottle->outline);
  point up = tarn_up_at(angle);
  return turned((point){up.x >= 0 ? -lip.half_width : lip.half_width, lip.height / 2.0}, up);
}

tarn_pose tarn_bottle_pose_at_spout(const tarn_bottle *bottle, tarn_vertex spout, double angle) {
  /* What is wrong here is reported by the call that is given the pose. */
  if (!isfinite(angle) || tarn_outline_check(&bottle->outline) != TARN_OK)
    return (tarn_pose){spout.x, spout.y, angle};
  point offset = spout_offset(bottle, angle);
  return (tarn_pose){spout.x - offset.x, spout.y - offset.y, angle};
}

static void start_stream(tarn_bottle *from, tarn_bottle *to, uint32_t colour) {
  point offset = spout_offset(from, from->pose.angle);
  double throw = tarn_up_at(from->pose.angle).x >= 0 ? -STREAM_THROW : STREAM_THROW;
  from->outflow = (tarn_flow){1, colour, {from->pose.x + offset.x + throw, from->pose.y - SPILL_DROP}};
  if (!to) return;
  still_pool pool;
  tarn_still_pool(to, &pool);
  from->outflow.landing.y = pool.level;
  to->inflow = from->outflow;
}

/* Moves what it can of the top layer, and returns how much. */
static int32_t pour_top_layer(tarn_bottle *from, tarn_bottle *to, int32_t most) {
  tarn_liquid_layer *top = &from->layers[from->layer_count - 1];
  int32_t room = to ? to->capacity - tarn_bottle_volume(to) : most;
  int32_t volume = (int32_t)lesser(lesser(most, room), top->volume);
  if (to && tarn_bottle_add(to, top->colour, volume) != TARN_OK) return 0;
  if (volume) start_stream(from, to, top->colour);
  top->volume -= volume;
  return volume;
}

tarn_status tarn_bottle_pour(tarn_bottle *from, tarn_bottle *to, int32_t volume, int32_t *moved) {
  if (moved) *moved = 0;
  tarn_status status = tarn_bottle_check(from);
  if (status == TARN_OK && to) status = from == to ? TARN_ERROR_SAME_BOTTLE : tarn_bottle_check(to);
  if (status != TARN_OK) return status;
  if (volume < 0) return TARN_ERROR_VOLUME;
  int32_t left = volume;
  for (; from->layer_count; from->layer_count--) {
    left -= pour_top_layer(from, to, left);
    if (from->layers[from->layer_count - 1].volume) break;
  }
  if (moved) *moved = volume - left;
  return TARN_OK;
}
