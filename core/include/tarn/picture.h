/* The picture of a pond: a backdrop seen through the water, with light on top. */
#ifndef TARN_PICTURE_H
#define TARN_PICTURE_H

#include <tarn/pond.h>

TARN_BEGIN_API

enum { TARN_REFRACTION_MAX = 15, TARN_REFRACTION_DEFAULT = 4 };

/* Pixels are four bytes: red, green, blue and alpha, not premultiplied. The caller owns them. */
typedef struct tarn_image {
  uint8_t *pixels;
  int width, height;
  size_t stride; /* bytes from one row to the next; a multiple of 4 */
} tarn_image;

typedef enum tarn_view { TARN_VIEW_PICTURE, TARN_VIEW_HEIGHT, TARN_VIEW_INTENSITY } tarn_view;

typedef struct tarn_look {
  tarn_view view;
  int refraction; /* a right shift: larger is calmer */
  bool light;     /* also shows the walls and slow water that no barrier covers */
} tarn_look;

/* Draws one pond again and again, and remembers enough to skip what has not changed. */
typedef struct tarn_painter tarn_painter;

/* Starts with a plain floor. `compute` may be NULL. */
tarn_status tarn_painter_create(int width, int height, const tarn_compute *compute, tarn_painter **painter);
void tarn_painter_destroy(tarn_painter *painter);

/* Composes the backdrop from images of the pond's size. Either may be NULL. They are not kept, and
 * the floor's alpha is ignored. */
tarn_status tarn_painter_set_images(tarn_painter *painter, const tarn_image *floor,
                                    const tarn_image *barrier);
/* Call after the pond's walls or speeds change, or when `target` no longer holds the last picture. */
void tarn_painter_invalidate(tarn_painter *painter);
/* Makes the intensity view forget the frames that it has averaged. A change of view does so too. */
void tarn_painter_restart_average(tarn_painter *painter);

/* Draws into `target`, which is of the pond's size. If it is the buffer that the last call drew
 * into, still regions are left as they are. The intensity view averages over successive calls. */
tarn_status tarn_painter_draw(tarn_painter *painter, const tarn_pond *pond, const tarn_look *look,
                              const tarn_image *target);

TARN_END_API

#endif
