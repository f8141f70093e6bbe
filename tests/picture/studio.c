#include "studio.h"

#include <stdlib.h>

#include "check.h"

enum { GUARD_PIXELS = 3, GUARD = 0x12345678 };

uint32_t pixel_at(const tarn_image *image, int x, int y) {
  uint32_t pixel;
  memcpy(&pixel, image->pixels + y * image->stride + x * sizeof pixel, sizeof pixel);
  return pixel;
}

void set_pixel(const tarn_image *image, int x, int y, uint32_t pixel) {
  memcpy(image->pixels + y * image->stride + x * sizeof pixel, &pixel, sizeof pixel);
}

int brightness_at(const tarn_image *image, int x, int y) {
  uint32_t pixel = pixel_at(image, x, y);
  return (int)((pixel & 0xff) + (pixel >> 8 & 0xff) + (pixel >> 16 & 0xff));
}

tarn_image noise_image(int width, int height) {
  size_t stride = (width + GUARD_PIXELS) * sizeof(uint32_t);
  tarn_image image = {malloc(stride * height), width, height, stride};
  CHECK(image.pixels);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width + GUARD_PIXELS; x++)
      set_pixel(&image, x, y, x < width ? random_bits() | 0xff000000U : GUARD);
  return image;
}

void stir(tarn_pond *pond, int most) {
  int16_t heights[TARN_POND_MAX_SIZE];
  for (int y = 0; y < tarn_pond_height(pond); y++) {
    for (int x = 0; x < tarn_pond_width(pond); x++) heights[x] = (int16_t)random_between(-most, most);
    tarn_pond_write_row(pond, TARN_FIELD_NOW, y, heights);
  }
}

studio studio_open(int width, int height, const tarn_compute *compute) {
  studio room = {.floor = noise_image(width, height), .target = noise_image(width, height)};
  CHECK_OK(tarn_pond_create(width, height, nullptr, &room.pond));
  CHECK_OK(tarn_painter_create(width, height, compute, &room.painter));
  CHECK_OK(tarn_painter_set_images(room.painter, &room.floor, nullptr));
  return room;
}

void studio_close(studio *room) {
  for (int y = 0; y < room->target.height; y++)
    for (int x = 0; x < GUARD_PIXELS; x++)
      CHECK_EQUAL(pixel_at(&room->target, room->target.width + x, y), GUARD);
  tarn_painter_destroy(room->painter);
  tarn_pond_destroy(room->pond);
  free(room->floor.pixels);
  free(room->target.pixels);
}

void studio_draw(studio *room, tarn_look look) {
  CHECK_OK(tarn_painter_draw(room->painter, room->pond, &look, &room->target));
}

void studio_check_against_fresh(const studio *room, tarn_look look) {
  tarn_image fresh = noise_image(room->target.width, room->target.height);
  tarn_painter *painter;
  CHECK_OK(tarn_painter_create(fresh.width, fresh.height, &(tarn_compute){.kernel = TARN_KERNEL_SCALAR},
                               &painter));
  CHECK_OK(tarn_painter_set_images(painter, &room->floor, nullptr));
  CHECK_OK(tarn_painter_draw(painter, room->pond, &look, &fresh));
  for (int y = 0; y < fresh.height; y++)
    for (int x = 0; x < fresh.width; x++)
      CHECK_THAT(pixel_at(&fresh, x, y) == pixel_at(&room->target, x, y), "pixel (%d, %d) of %d x %d differs",
                 x, y, fresh.width, fresh.height);
  tarn_painter_destroy(painter);
  free(fresh.pixels);
}
