#include "bottle/rack_motion.h"

#include <math.h>
#include <tarn/world.h>

#include "bottle/rack_timing.h"

enum { RUN_UP_TICKS = 150, SPARKLE_TICKS = 50, HOP_TICKS = 26 };

/* Where the spout is held, from the middle of the other bottle's lip. */
#define SPOUT_OVER 0.5
#define SPOUT_ASIDE 0.2
#define SELECTED_LIFT 0.45

/* 0 before `from`, 1 after `to`, and even in between. */
static double progress(double tick, double from, double to) {
  return clamped((tick - from) / (to - from), 0, 1);
}

static double eased(double share) {
  return share * share * (3 - 2 * share);
}

static double towards(double value, double goal, double step) {
  return clamped(goal, value - step, value + step);
}

/* A tick far in the future is left from another count of ticks, and is long over. */
static double age_of(const rack_stage *stage, uint64_t start) {
  double age = stage->tick - (double)start;
  return age < -2 * RUN_UP_TICKS ? INFINITY : age;
}

static double pour_age(const rack_stage *stage, const tarn_pour *pour) {
  return pour->move.amount ? age_of(stage, pour->tick) : INFINITY;
}

static double drain_end(const rack_stage *stage, const tarn_pour *pour) {
  return POUR_LIFT_TICKS + pour_drain_ticks(pour, stage->rack->board.capacity);
}

/* The volume that has yet to leave at this age. It starts and stops gently. */
static int32_t undrained(const rack_stage *stage, const tarn_pour *pour, double age) {
  double share = progress(age, POUR_LIFT_TICKS, drain_end(stage, pour));
  return (int32_t)((1 - mix(share, eased(share), 0.4)) * pour->move.amount * RACK_UNIT);
}

/* The board holds every pour's outcome, so what is still on its way is taken back. */
static void fill_bottle(rack_stage *stage, int index) {
  const tarn_rack *rack = stage->rack;
  const tarn_stack *stack = &rack->board.bottles[index];
  const tarn_pour *own = &rack->pours[index];
  int32_t volume = stack->height * RACK_UNIT;
  for (const tarn_pour *pour = rack->pours; pour < rack->pours + rack->board.count; pour++)
    if (pour->move.amount && pour->move.to == index)
      volume -= undrained(stage, pour, pour_age(stage, pour) - POUR_FALL_TICKS);
  tarn_bottle *bottle = &stage->actors[index].bottle;
  bottle->layer_count = 0;
  for (int unit = 0; unit * RACK_UNIT < volume; unit++)
    tarn_bottle_add(bottle, rack->colours[stack->units[unit]],
                    (int32_t)lesser(volume - unit * RACK_UNIT, RACK_UNIT));
  tarn_bottle_add(bottle, rack->colours[own->colour], undrained(stage, own, pour_age(stage, own)));
}

/* 1 if the bottle is held to the right of the one that it pours into, and -1 if to the left. */
static double pouring_side(const rack_stage *stage, const tarn_pour *pour) {
  double from = tarn_rack_home(&stage->layout, pour->move.from).x;
  double to = tarn_rack_home(&stage->layout, pour->move.to).x;
  double inwards = to > 0 ? -1 : 1, side = from == to ? inwards : from > to ? 1 : -1;
  return side * to + stage->layout.aspect + 0.3 > stage->layout.half.x ? inwards : side;
}

static point spout_of(const rack_stage *stage, const tarn_pour *pour) {
  point target = tarn_rack_home(&stage->layout, pour->move.to);
  return (point){target.x + pouring_side(stage, pour) * SPOUT_ASIDE,
                 target.y + stage->layout.aspect / 2 + SPOUT_OVER};
}

static double flow_strength(const rack_stage *stage, const tarn_pour *pour, double age) {
  double end = drain_end(stage, pour);
  return progress(age, POUR_LIFT_TICKS - 2, POUR_LIFT_TICKS + 2) * (1 - progress(age, end - 4, end + 1));
}

static tarn_pose standing_pose(const rack_stage *stage, int index) {
  const rack_actor *actor = &stage->actors[index];
  const tarn_tilt *tilt = &stage->rack->tilts[index];
  point home = tarn_rack_home(&stage->layout, index);
  double angle = mix(tilt->from, tilt->to, progress(age_of(stage, tilt->tick), 0, tilt_ticks(tilt)));
  double shake = 0.09 * actor->shake * sin(5 * M_PI * actor->shake);
  double hop = progress(stage->celebration - 36.0 * index / stage->layout.count, 0, HOP_TICKS);
  double rise = SELECTED_LIFT * eased(actor->lift) + 0.5 * fabs(tarn_up_at(angle).x) + 2.2 * hop * (1 - hop);
  /* A bottle at the end of a row moves in as it turns, to stay in the picture. */
  double furthest = stage->layout.half.x - 0.6 - stage->layout.aspect / 2 * fabs(tarn_up_at(angle).x);
  return (tarn_pose){clamped(home.x, -furthest, furthest) + shake, home.y + rise,
                     angle + 7 * tarn_up_at(360 * hop).x};
}

/* While it drains, the bottle is a little past the angle at which what is left would begin to pour. */
static tarn_pose pouring_pose(const rack_stage *stage, const tarn_pour *pour, tarn_pose standing) {
  const tarn_bottle *bottle = &stage->actors[pour->move.from].bottle;
  double age = pour_age(stage, pour), end = drain_end(stage, pour), angle = 0;
  double fill = (double)tarn_bottle_volume(bottle) / bottle->capacity;
  tarn_outline_pour_angle(&bottle->outline, greater(fill - 0.015 * bottle->outflow.strength, 0.002), &angle);
  tarn_pose held =
      tarn_bottle_pose_at_spout(bottle, spout_of(stage, pour), angle * pouring_side(stage, pour));
  double away =
      lesser(progress(age, 0, POUR_LIFT_TICKS), 1 - progress(age, end + 1, end + POUR_RETURN_TICKS));
  double travel = eased(away), turn = eased(progress(away, 0.2, 1));
  return (tarn_pose){mix(standing.x, held.x, travel),
                     mix(standing.y, held.y, travel) + 1.6 * travel * (1 - travel),
                     mix(standing.angle, held.angle, turn)};
}

static void send_stream(rack_stage *stage, const tarn_pour *pour) {
  double age = pour_age(stage, pour), end = drain_end(stage, pour);
  if (age <= POUR_LIFT_TICKS || age >= end + POUR_FALL_TICKS) return;
  rack_actor *target = &stage->actors[pour->move.to];
  still_pool pool;
  tarn_still_pool(&target->bottle, &pool);
  double floor = target->bottle.pose.y - stage->layout.aspect / 2;
  point landing = {tarn_rack_home(&stage->layout, pour->move.to).x, greater(pool.level - 0.15, floor)};
  double head = progress(age, POUR_LIFT_TICKS, POUR_LIFT_TICKS + POUR_FALL_TICKS);
  double tail = progress(age, end, end + POUR_FALL_TICKS);
  uint32_t colour = stage->rack->colours[pour->colour];
  target->incoming = (stream){.spout = spout_of(stage, pour),
                              .landing = landing,
                              .fallen = {tail * tail, head * head},
                              .strength = 1 - 0.45 * progress(age, end - 5, end),
                              .seconds = age / TARN_TICKS_PER_SECOND,
                              .colour = colour};
  target->bottle.inflow = (tarn_flow){flow_strength(stage, pour, age - POUR_FALL_TICKS), colour, landing};
}

/* Whether the bottle holds all of one colour and nothing else. */
static bool is_complete(const tarn_board *board, int index) {
  const tarn_stack *own = &board->bottles[index];
  int alike = 0;
  for (int unit = 0; unit < own->height; unit++)
    if (own->units[unit] != own->units[0]) return false;
  for (const tarn_stack *stack = board->bottles; stack < board->bottles + board->count; stack++)
    for (int unit = 0; unit < stack->height; unit++) alike += stack->units[unit] == own->units[0];
  return alike && alike == own->height;
}

/* Ticks since the last stream into the bottle ended; below 0 while one is due. */
static double since_filled(const rack_stage *stage, int index) {
  const tarn_rack *rack = stage->rack;
  double since = INFINITY;
  for (const tarn_pour *pour = rack->pours; pour < rack->pours + rack->board.count; pour++)
    if (pour->move.to == index || index < 0)
      since = lesser(since, pour_age(stage, pour) - pour_target_ticks(pour, rack->board.capacity));
  return since;
}

static void dress(rack_stage *stage, int index, bool pouring, double ticks) {
  rack_actor *actor = &stage->actors[index];
  const tarn_rack_view *view = &stage->view;
  double filled = since_filled(stage, index), bob = 1 + 0.5 * sin(stage->tick / 7);
  bool complete = filled >= 0 && is_complete(&stage->rack->board, index);
  bool corked = !pouring && (complete || stage->rack->tilts[index].to);
  actor->lift = towards(actor->lift, index == view->selected && !pouring, ticks / (pouring ? 24 : 7));
  actor->cork = towards(actor->cork, corked, ticks / (corked && complete ? 12 : 4));
  actor->shake = towards(actor->shake, 0, ticks / 22);
  actor->sparkle = complete && filled < SPARKLE_TICKS ? filled / SPARKLE_TICKS : 0;
  actor->hint = index == view->hint_from ? bob : index == view->hint_to ? -bob : 0;
}

static void move_actor(rack_stage *stage, int index, double ticks) {
  rack_actor *actor = &stage->actors[index];
  const tarn_pour *pour = &stage->rack->pours[index];
  double age = pour_age(stage, pour);
  bool pouring = age >= 0 && age < pour_source_ticks(pour, stage->rack->board.capacity);
  dress(stage, index, pouring, ticks);
  tarn_flow outflow = {
      pouring ? flow_strength(stage, pour, age) : 0, stage->rack->colours[pour->colour], {0, 0}};
  tarn_flow inflow = actor->bottle.inflow;
  actor->bottle.outflow = outflow;
  tarn_pose pose = standing_pose(stage, index);
  tarn_bottle_move(&actor->bottle, pouring ? pouring_pose(stage, pour, pose) : pose,
                   ticks / TARN_TICKS_PER_SECOND);
  /* Here the streams and the clock are known, so they need not fade or drift. */
  actor->bottle.outflow = outflow;
  actor->bottle.inflow = inflow;
  actor->bottle.seconds = stage->tick / TARN_TICKS_PER_SECOND;
  actor->in_front = pouring || pose.angle != 0;
}

static void step(rack_stage *stage, double ticks) {
  const tarn_rack *rack = stage->rack;
  double since = since_filled(stage, -1);
  stage->celebration = since < CELEBRATION_TICKS && tarn_board_is_solved(&rack->board) ? since : -1;
  for (int i = 0; i < rack->board.count; i++) {
    fill_bottle(stage, i);
    stage->actors[i].incoming = (stream){};
    stage->actors[i].bottle.inflow = (tarn_flow){};
  }
  for (int i = 0; i < rack->board.count; i++) send_stream(stage, &rack->pours[i]);
  for (int i = 0; i < rack->board.count; i++) move_actor(stage, i, ticks);
}

void tarn_stage_set(rack_stage *stage, double tick) {
  const tarn_rack *rack = stage->rack;
  tarn_outline outline = tarn_rack_outline(rack);
  for (int i = 0; i < rack->board.count; i++) {
    rack_actor *actor = &stage->actors[i];
    *actor = (rack_actor){};
    tarn_bottle_init(&actor->bottle, outline,
                     (int32_t)(rack->board.capacity * RACK_UNIT / stage->layout.full));
    actor->bottle.waves = rack->waves;
  }
  stage->tick = tick - RUN_UP_TICKS;
  step(stage, 0);
}

void tarn_stage_play(rack_stage *stage, double tick) {
  double from = stage->tick;
  if (tick < from - 2 || tick > from + RUN_UP_TICKS + 1) {
    tarn_stage_set(stage, tick);
    from = stage->tick;
  }
  /* A clock may stand still or slip back a little, and the rack may change all the same. */
  double ticks = greater(tick - from, 0);
  int steps = (int)greater(round(ticks), 1);
  for (int i = 1; i <= steps; i++) {
    stage->tick = from + ticks * i / steps;
    step(stage, ticks / steps);
  }
}
