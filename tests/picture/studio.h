/* A pond with a painter, a floor of noise, and a target with guard pixels after each row. */
#ifndef TARN_TESTS_STUDIO_H
#define TARN_TESTS_STUDIO_H

#include <tarn/picture.h>

typedef struct studio {
  tarn_pond *pond;
  tarn_painter *painter;
  tarn_image floor, target;
} studio;

studio studio_open(int width, int height, const tarn_compute *compute);
/* Also checks that the guard pixels are untouched. */
void studio_close(studio *room);
void studio_draw(studio *room, tarn_look look);
/* Checks that the target holds what a new scalar painter draws. */
void studio_check_against_fresh(const studio *room, tarn_look look);

tarn_image noise_image(int width, int height);
uint32_t pixel_at(const tarn_image *image, int x, int y);
void set_pixel(const tarn_image *image, int x, int y, uint32_t pixel);
/* The sum of red, green and blue. */
int brightness_at(const tarn_image *image, int x, int y);
/* Fills `now` with heights of up to `most` either way. */
void stir(tarn_pond *pond, int most);

#endif
