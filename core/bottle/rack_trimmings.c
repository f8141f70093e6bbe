/* The small things about one bottle: its splash, its cork, its sparkles and a hint's arrow. */
#include <math.h>

#include "bottle/rack_art.h"

enum { DROPLETS = 7, BUBBLES = 6, SPARKLES = 12 };

/* Each droplet or bubble lives again and again; this is how far through its life it is, and which. */
typedef struct life {
  double share;
  int number;
} life;

static life life_of(int item, double seconds, double span) {
  double lives = seconds / span + scatter(item, 0);
  return (life){lives - floor(lives), item + 16 * (int)lives};
}

void tarn_draw_splash(const canvas *on, const rack_actor *actor) {
  const tarn_bottle *bottle = &actor->bottle;
  if (bottle->inflow.strength <= 0 || !bottle->layer_count) return;
  still_pool pool;
  tarn_still_pool(bottle, &pool);
  double spread = 0.36 * greater(pool.surface.high - pool.surface.low, 0);
  double depth = pool.whole_area * bottle->layers[bottle->layer_count - 1].volume / bottle->capacity;
  pen drawing;
  tarn_pen_place(&drawing, on, (tarn_pose){bottle->inflow.landing.x, pool.level, 0}, 1);
  for (int i = 0; i < DROPLETS + BUBBLES; i++) {
    bool droplet = i < DROPLETS;
    life now = life_of(i, actor->incoming.seconds, droplet ? 0.3 : 0.5);
    double arc = 4 * now.share * (1 - now.share) * (0.4 + 0.6 * scatter(now.number, 1));
    point at = {(2 * scatter(now.number, 2) - 1) * spread * now.share,
                arc * (droplet ? 0.34 : -lesser(0.8 * depth, 0.6))};
    double radius = (0.018 + 0.024 * scatter(now.number, 3)) * bottle->inflow.strength;
    tarn_pen_ellipse(&drawing, at, (point){radius, radius});
    tarn_pen_fill(&drawing, droplet ? bottle->inflow.colour : WHITE, droplet ? 1 : 0.4);
  }
}

void tarn_draw_cork(const canvas *on, const rack_actor *actor) {
  if (actor->cork <= 0) return;
  tarn_outline_point lip = outline_lip(&actor->bottle.outline);
  double top = lip.height / 2.0 + 0.22 + 0.3 * (1 - actor->cork * actor->cork), opacity = 3 * actor->cork;
  double plug = lip.half_width, cap = plug + 0.05;
  pen drawing;
  tarn_pen_place(&drawing, on, actor->bottle.pose, 1);
  tarn_pen_rounded_box(&drawing, (interval){-plug, plug}, (interval){top - 0.44, top - 0.1}, 0.05);
  tarn_pen_fill(&drawing, 0xa8703e, opacity);
  tarn_pen_rounded_box(&drawing, (interval){-cap, cap}, (interval){top - 0.21, top}, 0.07);
  tarn_pen_fill(&drawing, 0xd69c5e, opacity);
  tarn_pen_rounded_box(&drawing, (interval){0.06 - cap, 0.3 * cap}, (interval){top - 0.09, top - 0.04}, 0.03);
  tarn_pen_fill(&drawing, 0xf5cf9a, opacity);
}

static void draw_sparkles(const canvas *on, const rack_actor *actor) {
  tarn_pose pose = actor->bottle.pose;
  double height = outline_lip(&actor->bottle.outline).height;
  pen drawing;
  for (int i = 0; i < SPARKLES; i++) {
    double along = (double)i / SPARKLES, share = clamped(2 * actor->sparkle - along, 0, 1);
    tarn_pose at = {pose.x + (i % 2 ? 1 : -1) * (0.3 + 0.4 * scatter(i, 0) + 0.1 * share),
                    pose.y + (along - 0.45) * height + 0.5 * share, 90 * share};
    tarn_pen_place(&drawing, on, at, (0.12 + 0.1 * scatter(i, 1)) * 4 * share * (1 - share));
    tarn_pen_star(&drawing, 4, 0.28);
    tarn_pen_fill(&drawing, i % 3 ? GOLD : WHITE, 1);
  }
}

static void draw_arrow(const canvas *on, const rack_actor *actor) {
  const point half[] = {{0, 1}, {0.95, 0}, {0.38, 0}, {0.38, -0.9}};
  double y = actor->bottle.pose.y + outline_lip(&actor->bottle.outline).height / 2.0;
  pen drawing;
  tarn_pose at = {actor->bottle.pose.x, y + 0.36 + 0.16 * fabs(actor->hint), actor->hint > 0 ? 0 : 180};
  tarn_pen_place(&drawing, on, at, 0.28);
  for (int i = 0; i < 7; i++)
    tarn_pen_to(&drawing, i < 4 ? half[i].x : -half[7 - i].x, half[i < 4 ? i : 7 - i].y);
  tarn_pen_fill(&drawing, GOLD, 1);
}

void tarn_draw_signs(const canvas *on, const rack_actor *actor) {
  if (actor->sparkle > 0) draw_sparkles(on, actor);
  if (actor->hint != 0) draw_arrow(on, actor);
}
