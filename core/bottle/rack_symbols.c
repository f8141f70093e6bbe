/* Sixteen symbols, one for each colour, so that the game needs no colour vision. */
#include <math.h>

#include "bottle/rack_art.h"

#define SYMBOL_RADIUS 0.165

typedef struct symbol {
  void (*trace)(pen *drawing); /* or nullptr for a star */
  int points;
  double dent, angle, size;
} symbol;

static void trace_heart(pen *drawing) {
  tarn_pen_to(drawing, 0, -0.95);
  tarn_pen_arc(drawing, (point){0.48, 0.35}, (point){0.52, 0.52}, 45, 245);
  tarn_pen_arc(drawing, (point){-0.48, 0.35}, (point){0.52, 0.52}, 115, 315);
}

static void trace_drop(pen *drawing) {
  tarn_pen_to(drawing, 0, 1.1);
  tarn_pen_arc(drawing, (point){0, -0.3}, (point){0.7, 0.7}, -120, 120);
}

static void trace_moon(pen *drawing) {
  tarn_pen_arc(drawing, (point){0.25, 0}, (point){1, 1}, 160, 380);
  tarn_pen_arc(drawing, (point){0.59, 0}, (point){0.65, 0.94}, 360, 180);
}

static void trace_ring(pen *drawing) {
  tarn_pen_arc(drawing, (point){0, 0}, (point){1, 1}, 0, 360);
  tarn_pen_arc(drawing, (point){0, 0}, (point){0.55, 0.55}, 360, 0);
}

static void trace_plus(pen *drawing) {
  const point arm[] = {{0.32, 0.32}, {0.32, 1}, {-0.32, 1}};
  for (int i = 0; i < 12; i++) {
    int quarter = i / 3;
    point corner = turned(arm[i % 3], tarn_up_at(90 * quarter));
    tarn_pen_to(drawing, corner.x, corner.y);
  }
}

static void trace_bolt(pen *drawing) {
  const point half[] = {{0.4, 1.15}, {-0.75, -0.2}, {-0.1, -0.2}};
  for (int i = 0; i < 6; i++)
    tarn_pen_to(drawing, (i < 3 ? 1 : -1) * half[i % 3].x, (i < 3 ? 1 : -1) * half[i % 3].y);
}

static void trace_bar(pen *drawing) {
  tarn_pen_rounded_box(drawing, (interval){-1.1, 1.1}, (interval){-0.35, 0.35}, 0.35);
}

static void trace_hourglass(pen *drawing) {
  const point half[] = {{0.12, 0}, {0.8, 0.9}, {-0.8, 0.9}};
  for (int i = 0; i < 6; i++)
    tarn_pen_to(drawing, (i < 3 ? 1 : -1) * half[i % 3].x, (i < 3 ? 1 : -1) * half[i % 3].y);
}

static const symbol symbols[TARN_RACK_COLOURS_MAX] = {{trace_heart, .size = 1},
                                                      {trace_drop, .size = 1},
                                                      {nullptr, 5, 0.46, 0, 1.15},
                                                      {nullptr, 3, 0.5, 0, 1.1},
                                                      {trace_moon, .angle = 25, .size = 1},
                                                      {nullptr, 4, 0.707, 45, 1.1},
                                                      {trace_ring, .size = 0.95},
                                                      {trace_plus, .size = 0.95},
                                                      {trace_bolt, .size = 1},
                                                      {nullptr, 2, 0.72, 0, 1.1},
                                                      {nullptr, 16, 1, 0, 0.8},
                                                      {trace_bar, .size = 1},
                                                      {trace_plus, .angle = 45, .size = 1},
                                                      {trace_hourglass, .size = 1},
                                                      {nullptr, 8, 0.55, 0, 1.1},
                                                      {nullptr, 3, 0.5, 180, 1.1}};

static void draw_symbol(const canvas *on, const tarn_rack *rack, uint32_t colour, point at, double radius) {
  int index = 0;
  while (index < TARN_RACK_COLOURS_MAX - 1 && rack->colours[index] != colour) index++;
  const symbol *chosen = &symbols[index];
  pen drawing;
  tarn_pen_place(&drawing, on, (tarn_pose){at.x, at.y, chosen->angle}, radius * chosen->size);
  if (chosen->trace)
    chosen->trace(&drawing);
  else
    tarn_pen_star(&drawing, chosen->points, chosen->dent);
  bool light = 0.3 * (colour >> 16) + 0.59 * (colour >> 8 & 0xff) + 0.11 * (colour & 0xff) > 150;
  double opacity = lesser((radius / SYMBOL_RADIUS - 0.2) * 5, 1);
  tarn_pen_fill(&drawing, light ? 0x1c1440 : WHITE, opacity * (light ? 0.6 : 0.85));
}

/* Symbols stay upright, and shrink to fit as their units thin out. */
void tarn_draw_symbols(const canvas *on, const tarn_bottle *bottle, const tarn_rack *rack) {
  still_pool pool;
  tarn_still_pool(bottle, &pool);
  double volume = 0, bottom = tarn_polygon_heights(pool.inside).low;
  for (const tarn_liquid_layer *layer = bottle->layers; layer < bottle->layers + bottle->layer_count;
       layer++) {
    for (int32_t left = layer->volume; left > 0; left -= RACK_UNIT) {
      volume += lesser(left, RACK_UNIT);
      double top = tarn_polygon_level(pool.inside, volume / bottle->capacity, pool.whole_area);
      double y = (bottom + top) / 2;
      interval across = tarn_polygon_chord(pool.inside, y);
      double radius = lesser(SYMBOL_RADIUS, lesser(0.36 * (top - bottom), 0.25 * (across.high - across.low)));
      if (radius > 0)
        draw_symbol(on, rack, layer->colour, (point){(across.low + across.high) / 2, y}, radius);
      bottom = top;
    }
  }
}
