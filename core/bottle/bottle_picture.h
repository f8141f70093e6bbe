/* The parts of a bottle's picture, from back to front. */
#ifndef TARN_BOTTLE_BOTTLE_PICTURE_H
#define TARN_BOTTLE_BOTTLE_PICTURE_H

#include "bottle/bottle_internal.h"
#include "bottle/pen.h"

/* How far the glass reaches outside the outline. */
#define GLASS_WALL 0.06
#define GLASS_MARGIN 0.16
#define GLASS_COLOUR 0xc4dcff

typedef struct stream {
  point spout, landing;
  interval fallen; /* the stretch that is there, as shares of the way down */
  double strength, seconds;
  uint32_t colour;
} stream;

/* The pixels that a bottle touches, with a margin around its outline. */
pixel_box tarn_bottle_box(const canvas *on, const tarn_bottle *bottle, double margin);

void tarn_draw_glass_back(const canvas *on, const tarn_bottle *bottle);
void tarn_draw_stream(const canvas *on, const stream *falling);
/* With `lit`, the surface catches the light and a pour wets the wall up to the lip. */
void tarn_draw_liquid(const canvas *on, const tarn_bottle *bottle, bool lit);
void tarn_draw_glass_shine(const canvas *on, const tarn_bottle *bottle);
void tarn_draw_glass_wall(const canvas *on, const tarn_bottle *bottle, uint32_t colour);

#endif
