/* The picture of a bottle's liquid. Layers are level, so each row of pixels has one colour. */
#include "bottle/bottle_picture.h"

#include <math.h>

enum { STREAM_PIECES = 28 };

#define STREAM_HALF_WIDTH 0.066
#define RIVULET_DEPTH 0.11

pixel_box tarn_bottle_box(const canvas *on, const tarn_bottle *bottle, double margin) {
  double half_width = 0, half_height = outline_lip(&bottle->outline).height / 2.0 + margin;
  for (int i = 0; i < bottle->outline.count; i++)
    half_width = greater(half_width, bottle->outline.points[i].half_width + margin);
  point up = tarn_up_at(bottle->pose.angle);
  double across = half_width * fabs(up.y) + half_height * fabs(up.x);
  double along = half_width * fabs(up.x) + half_height * fabs(up.y);
  return tarn_canvas_box(on, (interval){bottle->pose.x - across, bottle->pose.x + across},
                         (interval){bottle->pose.y - along, bottle->pose.y + along});
}

/* One side of a stream, down it or up it. It curves off the lip, and thins as it speeds up. */
static void trace_stream(pen *drawing, const stream *falling, double side, bool down) {
  double height = greater(falling->spout.y - falling->landing.y, 0),
         throw = falling->landing.x - falling->spout.x;
  for (int i = 0; i <= STREAM_PIECES; i++) {
    double share = (double)(down ? i : STREAM_PIECES - i) / STREAM_PIECES;
    double drop = height * mix(falling->fallen.low, falling->fallen.high, share * share * share);
    double remaining = exp(-drop / 0.13), sideways = throw * remaining / 0.13, speed = hypot(sideways, 1);
    double ripple = 1 + 0.1 * sin(7 * drop - 45 * falling->seconds) * lesser(drop, 1);
    double tail = falling->fallen.low > 0 ? lesser(1.2 * share, 1) : 1;
    double reach = side * STREAM_HALF_WIDTH * falling->strength * ripple * tail * (0.7 + 0.3 / (1 + drop));
    tarn_pen_to(drawing, falling->landing.x - throw * remaining + reach / speed,
                falling->spout.y - drop + reach * sideways / speed + 0.045 * remaining * falling->strength);
  }
}

void tarn_draw_stream(const canvas *on, const stream *falling) {
  if (falling->strength <= 0 || falling->fallen.high <= falling->fallen.low) return;
  pen drawing;
  tarn_pen_place(&drawing, on, (tarn_pose){}, 1);
  trace_stream(&drawing, falling, -1, true);
  trace_stream(&drawing, falling, 1, false);
  tarn_pen_fill(&drawing, falling->colour, 1);
  trace_stream(&drawing, falling, -0.6, true);
  trace_stream(&drawing, falling, -0.1, false);
  tarn_pen_fill(&drawing, WHITE, 0.35);
}

/* The pool is level and ends at the lip's height, so the flow over a neck is drawn apart from it. */
static void draw_rivulet(const canvas *on, const tarn_bottle *bottle) {
  const tarn_outline *outline = &bottle->outline;
  double side = tarn_up_at(bottle->pose.angle).x >= 0 ? -1 : 1, middle = outline_lip(outline).height / 2.0;
  double depth = lesser(RIVULET_DEPTH, outline_lip(outline).half_width) * bottle->outflow.strength;
  int first = outline->count - 1;
  while (first > 1 && outline->points[first - 1].height > middle) first--;
  pen drawing;
  tarn_pen_place(&drawing, on, bottle->pose, 1);
  tarn_outline_point below = outline->points[first - 1], above = outline->points[first];
  double share = (middle - below.height) / (above.height - below.height);
  tarn_pen_to(&drawing, side * mix(below.half_width, above.half_width, share), 0);
  for (int i = first; i < outline->count; i++)
    tarn_pen_to(&drawing, side * outline->points[i].half_width, outline->points[i].height - middle);
  for (int i = outline->count - 1; i >= first; i--)
    tarn_pen_to(&drawing, side * (outline->points[i].half_width - depth), outline->points[i].height - middle);
  tarn_pen_fill(&drawing, bottle->outflow.colour, 1);
}

void tarn_draw_liquid(const canvas *on, const tarn_bottle *bottle, bool lit) {
  if (lit && bottle->outflow.strength > 0) draw_rivulet(on, bottle);
  tarn_contents contents;
  tarn_polygon rim;
  tarn_find_contents(bottle, &contents, lit ? &rim : nullptr);
  paint layers = {.band_count = bottle->layer_count, .tops = contents.tops, .opacity = 1};
  for (int layer = 0; layer < bottle->layer_count; layer++)
    layers.colours[layer] = bottle->layers[layer].colour;
  tarn_canvas_fill(on, polygon_of(&contents.liquid), &layers);
  if (lit)
    tarn_canvas_fill(on, polygon_of(&rim), &(paint){.band_count = 1, .colours = {WHITE}, .opacity = 0.3});
}

static void draw_outflow(const canvas *on, const tarn_bottle *bottle) {
  tarn_pose offset = tarn_bottle_pose_at_spout(bottle, (point){0, 0}, bottle->pose.angle);
  tarn_draw_stream(on, &(stream){.spout = {bottle->pose.x - offset.x, bottle->pose.y - offset.y},
                                 .landing = {bottle->outflow.landing.x, bottle->outflow.landing.y - 0.05},
                                 .fallen = {0, 1},
                                 .strength = bottle->outflow.strength,
                                 .seconds = bottle->seconds,
                                 .colour = bottle->outflow.colour});
}

typedef struct bottle_list {
  const tarn_bottle *bottles;
  size_t count;
  bool glass;
} bottle_list;

static void draw_list(const canvas *on, const void *subject) {
  const bottle_list *list = subject;
  for (size_t i = 0; list->glass && i < list->count; i++)
    if (list->bottles[i].outflow.strength > 0) draw_outflow(on, &list->bottles[i]);
  for (size_t i = 0; i < list->count; i++) {
    const tarn_bottle *bottle = &list->bottles[i];
    if (box_is_empty(box_overlap(on->clip, tarn_bottle_box(on, bottle, GLASS_MARGIN)))) continue;
    if (list->glass) tarn_draw_glass_back(on, bottle);
    tarn_draw_liquid(on, bottle, list->glass);
    if (!list->glass) continue;
    tarn_draw_glass_shine(on, bottle);
    tarn_draw_glass_wall(on, bottle, GLASS_COLOUR);
  }
}

tarn_status tarn_bottles_draw(const tarn_bottle *bottles, size_t count, const tarn_viewport *viewport,
                              const tarn_image *target, const tarn_compute *compute) {
  tarn_compute chosen = compute ? *compute : (tarn_compute){};
  canvas on;
  tarn_status status = tarn_canvas_open(&on, target, viewport, chosen.kernel);
  for (size_t i = 0; i < count && status == TARN_OK; i++) status = tarn_bottle_check(&bottles[i]);
  if (status == TARN_OK)
    tarn_canvas_share(&on, &chosen.jobs, draw_list, &(bottle_list){bottles, count, viewport->glass});
  return status;
}
