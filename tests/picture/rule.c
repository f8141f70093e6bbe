/* The picture's rule, on every kernel. */
#include <stdlib.h>

#include "check.h"
#include "kernels/picture.h"
#include "studio.h"

static void check_look_up(const studio *room, int refraction) {
  const tarn_pond *pond = room->pond;
  int width = room->target.width, height = room->target.height;
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      int dx = (tarn_pond_height_at(pond, x - 1, y) - tarn_pond_height_at(pond, x + 1, y)) >> refraction;
      int dy = (tarn_pond_height_at(pond, x, y - 1) - tarn_pond_height_at(pond, x, y + 1)) >> refraction;
      CHECK_EQUAL(pixel_at(&room->target, x, y),
                  pixel_at(&room->floor, clamp_int(x + dx, 0, width - 1), clamp_int(y + dy, 0, height - 1)));
    }
  }
}

TEST(without_light_every_kernel_follows_the_model) {
  static const int sizes[][2] = {{3, 3},  {64, 5}, {65, 9}, {127, 12}, {301, 17}, {TARN_POND_MAX_SIZE, 3},
                                 {5, 700}};
  FOR_EACH_KERNEL(kernel) {
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
      studio room = studio_open(sizes[i][0], sizes[i][1], &(tarn_compute){.kernel = kernel});
      for (int refraction = 0; refraction <= TARN_REFRACTION_MAX; refraction += 5) {
        stir(room.pond, random_bits() % 2 ? 12000 : 40);
        studio_draw(&room, (tarn_look){.refraction = refraction});
        check_look_up(&room, refraction);
      }
      studio_close(&room);
    }
  }
}

TEST(a_lone_height_shows_on_both_sides_of_a_block_edge) {
  studio room = studio_open(200, 7, nullptr);
  for (int x = 61; x < 67; x++) {
    tarn_pond_calm(room.pond);
    tarn_pond_push(room.pond, x, 3, 9);
    studio_draw(&room, (tarn_look){.refraction = 2});
    check_look_up(&room, 2);
  }
  studio_close(&room);
}

TEST(every_kernel_lights_alike) {
  FOR_EACH_KERNEL(kernel) {
    for (int most = 4; most < 20000; most *= 4) {
      studio room =
          studio_open(random_between(3, 330), random_between(3, 24), &(tarn_compute){.kernel = kernel});
      tarn_look look = {.refraction = random_between(0, 8), .light = true};
      stir(room.pond, most);
      studio_draw(&room, look);
      studio_check_against_fresh(&room, look);
      studio_close(&room);
    }
  }
}

TEST(light_brightens_the_slope_that_faces_the_sun_and_leaves_flat_water_alone) {
  studio room = studio_open(80, 80, nullptr);
  for (int y = 0; y < 80; y++)
    for (int x = 0; x < 80; x++) set_pixel(&room.floor, x, y, 0xff606060);
  CHECK_OK(tarn_painter_set_images(room.painter, &room.floor, nullptr));
  CHECK_OK(tarn_pond_drop(room.pond, 40, 40, 16, 1000));
  studio_draw(&room, (tarn_look){.refraction = 4, .light = true});
  int flat = brightness_at(&room.floor, 0, 0);
  CHECK(brightness_at(&room.target, 36, 32) > flat + 200);
  CHECK(brightness_at(&room.target, 44, 48) < flat);
  CHECK_EQUAL(brightness_at(&room.target, 60, 60), flat);
  studio_close(&room);
}

TEST(the_barrier_is_blended_over_the_floor_to_the_nearest_level) {
  studio room = studio_open(256, 8, nullptr);
  tarn_image barrier = noise_image(256, 8);
  for (int y = 0; y < 8; y++)
    for (int x = 0; x < 256; x++) set_pixel(&barrier, x, y, (random_bits() & 0xffffff) | (uint32_t)x << 24);
  CHECK_OK(tarn_painter_set_images(room.painter, &room.floor, &barrier));
  studio_draw(&room, (tarn_look){});
  for (int y = 0; y < 8; y++) {
    for (int alpha = 0; alpha < 256; alpha++) {
      for (int shift = 0; shift < 24; shift += 8) {
        uint32_t top = pixel_at(&barrier, alpha, y) >> shift & 0xff;
        uint32_t under = pixel_at(&room.floor, alpha, y) >> shift & 0xff;
        CHECK_EQUAL(pixel_at(&room.target, alpha, y) >> shift & 0xff,
                    (top * alpha + under * (255 - alpha) + 127) / 255);
      }
      CHECK_EQUAL(pixel_at(&room.target, alpha, y) >> 24, 255);
    }
  }
  free(barrier.pixels);
  studio_close(&room);
}

TEST(wrong_arguments_are_refused) {
  studio room = studio_open(20, 10, nullptr), other = studio_open(21, 10, nullptr);
  tarn_painter *none;
  tarn_look look = {}, too_calm = {.refraction = TARN_REFRACTION_MAX + 1};
  CHECK_STATUS(tarn_painter_create(2, 10, nullptr, &none), TARN_ERROR_SIZE);
  CHECK_STATUS(tarn_painter_set_images(room.painter, &other.floor, nullptr), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_painter_draw(room.painter, other.pond, &look, &room.target), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_painter_draw(room.painter, room.pond, &look, &other.target), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_painter_draw(room.painter, room.pond, &too_calm, &room.target), TARN_ERROR_ARGUMENT);
  studio_close(&room);
  studio_close(&other);
}
