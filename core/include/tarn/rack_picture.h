/* The picture of a rack, with its pours and tilts in motion. */
#ifndef TARN_RACK_PICTURE_H
#define TARN_RACK_PICTURE_H

#include <tarn/picture.h>
#include <tarn/rack.h>

TARN_BEGIN_API

/* What one player sees on top of the shared state. A bottle of -1 is none. */
typedef struct tarn_rack_view {
  int selected;           /* lifted, ready to pour */
  int hint_from, hint_to; /* marked with arrows */
  int refused;            /* shakes when this changes to it */
  bool symbols;           /* a symbol on each colour */
} tarn_rack_view;

/* Nothing selected, with symbols. */
tarn_rack_view tarn_rack_view_default(void);

/* Keeps the sloshing between frames, and enough to skip what has not changed. */
typedef struct tarn_rack_painter tarn_rack_painter;

/* `compute` may be NULL. */
tarn_status tarn_rack_painter_create(const tarn_compute *compute, tarn_rack_painter **painter);
void tarn_rack_painter_destroy(tarn_rack_painter *painter);

/* In pixels. Holds nothing if its width is 0. */
typedef struct tarn_box {
  int x, y, width, height;
} tarn_box;

/* Draws the rack as it is at `tick`, which may have a fraction, into an image of any size. If
 * `target` is the buffer of the last call, only what has moved is drawn again, and `changed` gets
 * its bounds. `view` and `changed` may be NULL. */
tarn_status tarn_rack_painter_draw(tarn_rack_painter *painter, const tarn_rack *rack, double tick,
                                   const tarn_rack_view *view, const tarn_image *target, tarn_box *changed);

/* Where a bottle stands in a picture of this size, with the space around it: what a player taps. */
tarn_box tarn_rack_bottle_box(const tarn_rack *rack, int bottle, int width, int height);

TARN_END_API

#endif
