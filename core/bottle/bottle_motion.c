/* Turns a bottle's motion, and the stream into it, into what drives its waves. */
#include <math.h>
#include <string.h>

#include "bottle/bottle_internal.h"
#include "kernels/bottle.h"

/* The surface is dragged round with a turning bottle as if it were this many seconds behind. */
#define TURN_LAG 0.045
/* Real liquid would leave the bottle, or break; the modes describe neither. */
#define LEAN_MAX 0.45
#define STREAM_DENT 0.012
#define FLOW_FADE_SECONDS 0.12

void tarn_still_pool(const tarn_bottle *bottle, still_pool *pool) {
  pool->inside = tarn_outline_turn(&bottle->outline, bottle->pose.angle, pool->corners);
  for (point *corner = pool->corners; corner < pool->corners + pool->inside.count; corner++)
    *corner = (point){corner->x + bottle->pose.x, corner->y + bottle->pose.y};
  double fill = (double)tarn_bottle_volume(bottle) / bottle->capacity;
  pool->whole_area = tarn_outline_area(&bottle->outline);
  pool->area = fill * pool->whole_area;
  pool->level = tarn_polygon_level(pool->inside, fill, pool->whole_area);
  pool->surface = tarn_polygon_chord(pool->inside, pool->level);
}

static bool has_waves(const tarn_bottle *bottle) {
  for (int mode = 0; mode < TARN_SLOSH_MODES; mode++)
    if (bottle->wave_height[mode] != 0 || bottle->wave_speed[mode] != 0) return true;
  return false;
}

static void calm(tarn_bottle *bottle) {
  memset(bottle->wave_height, 0, sizeof bottle->wave_height);
  memset(bottle->wave_speed, 0, sizeof bottle->wave_speed);
}

static tarn_status slosh(tarn_bottle *bottle, double slope, double seconds) {
  still_pool pool;
  tarn_still_pool(bottle, &pool);
  float length = (float)lesser(pool.surface.high - pool.surface.low, SLOSH_VALUE_MAX);
  if (bottle->waves != TARN_WAVES_SLOSH || pool.area <= 0 || length < SLOSH_LENGTH_MIN) {
    calm(bottle);
    return TARN_OK;
  }
  /* A real stream wavers, and that is what keeps the surface under it rippling. */
  double now = bottle->seconds, wander = 0.09 * sin(13 * now), pulse = 1 + 0.6 * sin(21 * now);
  float depth = (float)lesser(pool.area / length, SLOSH_VALUE_MAX);
  float lean = (float)clamped(slope, -LEAN_MAX, LEAN_MAX);
  float at = (float)clamped((bottle->inflow.landing.x - pool.surface.low) / length + wander, 0, 1);
  float push = (float)(STREAM_DENT * bottle->inflow.strength * pulse);
  tarn_slosh_batch batch = {1,     bottle->liquid,      &length,           &depth, &lean, &at,
                            &push, bottle->wave_height, bottle->wave_speed};
  return tarn_slosh_step(&batch, (float)seconds, &(tarn_compute){.kernel = TARN_KERNEL_SCALAR});
}

static void fade(tarn_flow *flow, double seconds) {
  flow->strength = greater(flow->strength - seconds / FLOW_FADE_SECONDS, 0);
}

tarn_status tarn_bottle_move(tarn_bottle *bottle, tarn_pose pose, double seconds) {
  tarn_pose before = bottle->pose;
  tarn_status status = tarn_bottle_check(bottle);
  bottle->pose = pose;
  if (status == TARN_OK) status = tarn_bottle_check(bottle);
  if (status == TARN_OK && !(seconds >= 0 && seconds <= 1 && bottle->liquid.gravity > 0))
    status = TARN_ERROR_SLOSH;
  if (status != TARN_OK) bottle->pose = before;
  if (status != TARN_OK || seconds < 1e-9) return status;

  double velocity = (pose.x - before.x) / seconds, acceleration = (velocity - bottle->velocity_x) / seconds;
  double spin = remainder(pose.angle - before.angle, 360) * (M_PI / 180) / seconds;
  double slope = TURN_LAG * spin - acceleration / bottle->liquid.gravity;
  bottle->velocity_x = velocity;
  bottle->seconds += seconds;
  if (slope != 0 || bottle->inflow.strength > 0 || has_waves(bottle)) status = slosh(bottle, slope, seconds);
  fade(&bottle->inflow, seconds);
  fade(&bottle->outflow, seconds);
  return status;
}
