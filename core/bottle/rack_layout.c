#include "bottle/rack_layout.h"

#include <tarn/rack_picture.h>

/* Room over the first row for a bottle that pours into it, and under the last for its shelf. */
#define HEADROOM 1.55
#define FOOTROOM 0.6

static const struct {
  tarn_outline (*outline)(double aspect);
  double aspect, growth; /* at a capacity of 4, and for each unit more */
  double full;
  point gap;
} glasses[] = {[TARN_GLASS_TUBE] = {tarn_outline_tube, 4.0, 0.3, 0.88, {0.65, 1.3}},
               [TARN_GLASS_BOTTLE] = {tarn_outline_bottle, 3.5, 0.3, 0.86, {0.6, 1.3}},
               [TARN_GLASS_FLASK] = {tarn_outline_flask, 1.7, 0.04, 0.9, {0.45, 1.1}},
               [TARN_GLASS_RECTANGLE] = {tarn_outline_rectangle, 3.4, 0.3, 0.88, {0.65, 1.3}}};

static double aspect_of(const tarn_rack *rack) {
  return glasses[rack->glass].aspect + glasses[rack->glass].growth * (rack->board.capacity - 4);
}

tarn_outline tarn_rack_outline(const tarn_rack *rack) {
  return glasses[rack->glass].outline(aspect_of(rack));
}

rack_layout tarn_rack_layout(const tarn_rack *rack, int width, int height) {
  double aspect = aspect_of(rack);
  point gap = glasses[rack->glass].gap, slot = {1 + gap.x, aspect + gap.y};
  rack_layout best = {
      .count = rack->board.count, .rows = 1, .aspect = aspect, .full = glasses[rack->glass].full};
  double best_merit = 0;
  for (int rows = 1; rows <= best.count; rows++) {
    int columns = (best.count + rows - 1) / rows;
    /* A bottle must be able to lie down beside the middle one. */
    double across = greater(columns * slot.x + 0.5, 2 * aspect + 0.8);
    double scale = lesser(width / across, height / (rows * slot.y - gap.y + HEADROOM + FOOTROOM));
    double merit = scale * (best.count % rows ? 0.88 : 1); /* even rows look better */
    if (merit <= best_merit) continue;
    best_merit = merit;
    best.rows = rows;
    best.scale = scale;
  }
  best.half = (point){width / (2 * best.scale), height / (2 * best.scale)};
  /* Spare room spreads the bottles a little. */
  int columns = (best.count + best.rows - 1) / best.rows;
  double spare = 2 * best.half.y - (best.rows * slot.y - gap.y + HEADROOM + FOOTROOM);
  best.slot = (point){clamped((2 * best.half.x - 1.5) / columns, slot.x, 1.3 * slot.x),
                      slot.y + lesser(spare / (best.rows + 1), 0.7)};
  best.top = ((best.rows - 1) * best.slot.y - HEADROOM + FOOTROOM) / 2;
  return best;
}

point tarn_rack_home(const rack_layout *layout, int bottle) {
  int row = bottle * layout->rows / layout->count;
  double middle = (first_in_row(layout, row) + first_in_row(layout, row + 1) - 1) / 2.0;
  return (point){(bottle - middle) * layout->slot.x, layout->top - row * layout->slot.y};
}

tarn_box tarn_rack_bottle_box(const tarn_rack *rack, int bottle, int width, int height) {
  if (!tarn_board_is_valid(&rack->board) || rack->glass > TARN_GLASS_RECTANGLE || bottle < 0 ||
      bottle >= rack->board.count || width < 1 || height < 1)
    return (tarn_box){};
  rack_layout layout = tarn_rack_layout(rack, width, height);
  point home = tarn_rack_home(&layout, bottle), size = {layout.slot.x, layout.aspect + 1.1};
  return (tarn_box){(int)((layout.half.x + home.x - size.x / 2) * layout.scale + 0.5),
                    (int)((layout.half.y - home.y - size.y / 2) * layout.scale + 0.5),
                    (int)(size.x * layout.scale), (int)(size.y * layout.scale)};
}
