/* Draws a rack, and after the first frame only where something has changed. */
#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bottle/rack_art.h"
#include "kernels/bottle_pixel.h"

#define TICK_MAX 1e15

/* What a bottle looked like when it was last drawn, and where. */
typedef struct footprint {
  uint64_t look;
  pixel_box box;
} footprint;

struct tarn_rack_painter {
  tarn_compute compute;
  rack_stage stage;
  uint64_t setting;  /* a hash of what the stage was set for */
  tarn_image target; /* of the last frame */
  bool had_confetti;
  footprint footprints[TARN_RACK_BOTTLES_MAX];
};

tarn_rack_view tarn_rack_view_default(void) {
  return (tarn_rack_view){.selected = -1, .hint_from = -1, .hint_to = -1, .refused = -1, .symbols = true};
}

tarn_status tarn_rack_painter_create(const tarn_compute *compute, tarn_rack_painter **painter) {
  *painter = nullptr;
  if (compute && !tarn_kernel_available(compute->kernel)) return TARN_ERROR_KERNEL;
  *painter = calloc(1, sizeof **painter);
  if (!*painter) return TARN_ERROR_MEMORY;
  if (compute) (*painter)->compute = *compute;
  (*painter)->stage.view = tarn_rack_view_default();
  return TARN_OK;
}

void tarn_rack_painter_destroy(tarn_rack_painter *painter) {
  free(painter);
}

static void draw_actor(const canvas *on, const rack_stage *stage, const rack_actor *actor) {
  const tarn_bottle *bottle = &actor->bottle;
  uint32_t wall = mix_pixels(GLASS_COLOUR, GOLD, (uint32_t)(actor->lift * OPAQUE));
  tarn_draw_glass_back(on, bottle);
  tarn_draw_stream(on, &actor->incoming);
  tarn_draw_liquid(on, bottle, true);
  tarn_draw_splash(on, actor);
  tarn_draw_cork(on, actor);
  tarn_draw_glass_shine(on, bottle);
  if (stage->view.symbols) tarn_draw_symbols(on, bottle, stage->rack);
  tarn_draw_glass_wall(on, bottle, mix_pixels(wall, 0xff5c6c, (uint32_t)(actor->shake * OPAQUE)));
  tarn_draw_signs(on, actor);
}

static void draw_scene(const canvas *on, const void *subject) {
  const tarn_rack_painter *painter = subject;
  const rack_stage *stage = &painter->stage;
  tarn_draw_backdrop(on, &stage->layout);
  for (int in_front = 0; in_front < 2; in_front++)
    for (int i = 0; i < stage->layout.count; i++)
      if (stage->actors[i].in_front == in_front &&
          !box_is_empty(box_overlap(on->clip, painter->footprints[i].box)))
        draw_actor(on, stage, &stage->actors[i]);
  if (stage->celebration >= 0) tarn_draw_confetti(on, stage);
}

static footprint footprint_of(const canvas *on, const rack_stage *stage, const rack_actor *actor) {
  const tarn_bottle *bottle = &actor->bottle;
  tarn_pose pose = bottle->pose;
  bool flowing = actor->incoming.strength > 0 || bottle->outflow.strength > 0;
  const double numbers[] = {
      pose.x,       pose.y,         pose.angle,  actor->lift,     actor->cork,
      actor->shake, actor->sparkle, actor->hint, actor->in_front, flowing ? stage->tick : -1};
  uint64_t look = XXH3_64bits(numbers, sizeof numbers);
  look = XXH3_64bits_withSeed(bottle->layers, (size_t)bottle->layer_count * sizeof *bottle->layers, look);
  /* Waves too small to see are no reason to draw. */
  int32_t waves[TARN_SLOSH_MODES];
  for (int mode = 0; mode < TARN_SLOSH_MODES; mode++)
    waves[mode] = (int32_t)(bottle->wave_height[mode] * on->scale * 16);
  look = XXH3_64bits_withSeed(waves, sizeof waves, look);

  pixel_box box =
      tarn_bottle_box(on, bottle, actor->cork > 0 || actor->sparkle > 0 ? TRIMMINGS_MARGIN : GLASS_MARGIN);
  if (actor->incoming.strength > 0 || actor->hint != 0 || actor->sparkle > 0) {
    double half_height = stage->layout.aspect / 2, reach = actor->sparkle > 0 ? 0.5 + TRIMMINGS_MARGIN : 0.5;
    box = box_around(
        box, tarn_canvas_box(on, (interval){pose.x - reach, pose.x + reach},
                             (interval){pose.y - half_height, pose.y + half_height + TRIMMINGS_HEADROOM}));
  }
  return (footprint){look, box};
}

/* Boxes that do not overlap. */
typedef struct damage {
  int count;
  pixel_box boxes[TARN_RACK_BOTTLES_MAX + 1];
} damage;

static void add_damage(damage *found, pixel_box box) {
  for (int i = 0; i < found->count; i++) {
    if (box_is_empty(box_overlap(box, found->boxes[i]))) continue;
    box = box_around(box, found->boxes[i]);
    found->boxes[i] = found->boxes[--found->count];
    i = -1; /* it has grown, and may now meet one that it missed */
  }
  if (!box_is_empty(box)) found->boxes[found->count++] = box;
}

static damage find_damage(tarn_rack_painter *painter, const canvas *on, bool all) {
  const rack_stage *stage = &painter->stage;
  damage found = {};
  if (all || painter->had_confetti || stage->celebration >= 0) add_damage(&found, on->clip);
  painter->had_confetti = stage->celebration >= 0;
  for (int i = 0; i < stage->layout.count; i++) {
    footprint now = footprint_of(on, stage, &stage->actors[i]), before = painter->footprints[i];
    if (!all && now.look != before.look) add_damage(&found, box_around(before.box, now.box));
    painter->footprints[i] = now;
  }
  return found;
}

static bool can_draw(const tarn_rack *rack) {
  if (!tarn_board_is_valid(&rack->board) || rack->glass > TARN_GLASS_RECTANGLE) return false;
  for (int i = 0; i < rack->board.count; i++) {
    const tarn_pour *pour = &rack->pours[i];
    if (pour->colour >= TARN_RACK_COLOURS_MAX || pour->move.to >= rack->board.count ||
        (pour->move.amount && pour->move.from != i))
      return false;
  }
  return true;
}

/* Returns whether the whole picture has changed. */
static bool update_stage(tarn_rack_painter *painter, const tarn_rack *rack, double tick, tarn_rack_view view,
                         const tarn_image *target) {
  rack_stage *stage = &painter->stage;
  const int sizes[] = {target->width, target->height, rack->board.count, rack->board.capacity,
                       rack->glass,   rack->waves,    view.symbols};
  uint64_t setting =
      XXH3_64bits_withSeed(rack->colours, sizeof rack->colours, XXH3_64bits(sizes, sizeof sizes));
  bool anew = setting != painter->setting, shakes = view.refused != stage->view.refused;
  painter->setting = setting;
  stage->rack = rack;
  stage->view = view;
  if (anew) {
    stage->layout = tarn_rack_layout(rack, target->width, target->height);
    tarn_stage_set(stage, tick);
  }
  if (shakes && view.refused >= 0 && view.refused < rack->board.count) stage->actors[view.refused].shake = 1;
  tarn_stage_play(stage, tick);
  return anew || target->pixels != painter->target.pixels || target->stride != painter->target.stride;
}

tarn_status tarn_rack_painter_draw(tarn_rack_painter *painter, const tarn_rack *rack, double tick,
                                   const tarn_rack_view *view, const tarn_image *target, tarn_box *changed) {
  if (changed) *changed = (tarn_box){};
  if (!can_draw(rack) || !(fabs(tick) <= TICK_MAX) || target->width < 1 || target->height < 1)
    return TARN_ERROR_ARGUMENT;
  canvas on;
  tarn_viewport viewport = {.scale = tarn_rack_layout(rack, target->width, target->height).scale};
  tarn_status status = tarn_canvas_open(&on, target, &viewport, painter->compute.kernel);
  if (status != TARN_OK) return status;

  bool all = update_stage(painter, rack, tick, view ? *view : tarn_rack_view_default(), target);
  painter->target = *target;
  damage found = find_damage(painter, &on, all);
  pixel_box whole = {};
  for (int i = 0; i < found.count; i++) {
    on.clip = found.boxes[i];
    tarn_canvas_share(&on, &painter->compute.jobs, draw_scene, painter);
    whole = box_around(whole, on.clip);
  }
  if (changed)
    *changed = (tarn_box){whole.left, whole.top, whole.right - whole.left, whole.bottom - whole.top};
  return TARN_OK;
}
