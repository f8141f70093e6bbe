/* The night sky and the shelves behind a rack, and the confetti in front of it. */
#include <math.h>

#include "bottle/rack_art.h"
#include "kernels/bottle_pixel.h"

enum { STARS = 70, CONFETTI = 140 };

/* The viewer's page goes on in these colours above and below the picture. */
#define SKY_TOP 0x120f33
#define SKY_BOTTOM 0x35206b

static void draw_sky(const canvas *on) {
  for (int y = on->clip.top; y < on->clip.bottom; y++) {
    uint32_t colour =
        mix_pixels(pixel_of(SKY_TOP), pixel_of(SKY_BOTTOM), (uint32_t)(OPAQUE * y / on->image.height));
    on->kernels->span(canvas_pixel(on, on->clip.left, y), on->clip.right - on->clip.left, colour, OPAQUE);
  }
}

static void draw_stars(const canvas *on, const rack_layout *layout) {
  pen drawing;
  double span = sqrt(layout->half.x * layout->half.y);
  for (int star = 0; star < STARS; star++) {
    tarn_pose at = {(2 * scatter(star, 0) - 1) * layout->half.x,
                    (1.9 * scatter(star, 1) - 0.95) * layout->half.y, 0};
    bool bright = star % 7 == 0;
    tarn_pen_place(&drawing, on, at, span * (bright ? 0.012 : 0.003) * (1 + scatter(star, 2)));
    tarn_pen_star(&drawing, 4, bright ? 0.27 : 1);
    tarn_pen_fill(&drawing, 0xcfd4ff, 0.12 + 0.3 * scatter(star, 3));
  }
}

static void draw_shelf(const canvas *on, const rack_layout *layout, int row) {
  point home = tarn_rack_home(layout, first_in_row(layout, row));
  double reach = lesser(0.95 - tarn_rack_home(layout, 0).x, layout->half.x - 0.08);
  pen drawing;
  tarn_pen_place(&drawing, on, (tarn_pose){0, home.y - layout->aspect / 2 - GLASS_WALL, 0}, 1);
  tarn_pen_rounded_box(&drawing, (interval){0.15 - reach, reach - 0.15}, (interval){-0.32, -0.1}, 0.11);
  tarn_pen_fill(&drawing, 0x08051f, 0.3);
  tarn_pen_rounded_box(&drawing, (interval){-reach, reach}, (interval){-0.2, 0}, 0.08);
  tarn_pen_fill(&drawing, 0x4c3c9c, 1);
  tarn_pen_rounded_box(&drawing, (interval){0.02 - reach, reach - 0.02}, (interval){-0.07, 0}, 0.04);
  tarn_pen_fill(&drawing, 0x8272d8, 1);
}

void tarn_draw_backdrop(const canvas *on, const rack_layout *layout) {
  draw_sky(on);
  draw_stars(on, layout);
  for (int row = 0; row < layout->rows; row++) draw_shelf(on, layout, row);
}

/* Shot from the two bottom corners; the air slows each piece, and it flutters down. */
void tarn_draw_confetti(const canvas *on, const rack_stage *stage) {
  point half = stage->layout.half;
  pen drawing;
  for (int piece = 0; piece < CONFETTI; piece++) {
    double age = stage->celebration - 24 * scatter(piece, 0), side = piece % 2 ? 1 : -1;
    if (age <= 0) continue;
    double flown = 1 - exp(-age / 20), flutter = age * (0.1 + 0.12 * scatter(piece, 1)) + piece;
    double x = side * (1.02 - 1.5 * scatter(piece, 2) * flown) + 0.02 * sin(flutter / 2);
    double y = (1.2 + 1.15 * scatter(piece, 3)) * flown - 0.9 - age * (0.005 + 0.003 * scatter(piece, 4));
    tarn_pen_place(&drawing, on, (tarn_pose){x * half.x, y * half.y, 25 * flutter},
                   0.024 * sqrt(half.x * half.y));
    for (int corner = 0; corner < 4; corner++)
      tarn_pen_to(&drawing, corner < 2 ? 1 : -1, (corner % 3 ? 0.6 : -0.6) * cos(flutter));
    double opacity = lesser((CELEBRATION_TICKS - stage->celebration) / 40, 8 * (1 - fabs(y)));
    tarn_pen_fill(&drawing, tarn_rack_palette[piece / 2 % 9], opacity);
  }
}
