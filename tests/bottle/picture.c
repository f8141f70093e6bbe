#include "oracle.h"

enum { WIDTH = 93, HEIGHT = 120, STRIDE = 4 * WIDTH + 12, GUARD = 0x5a };

static uint8_t pixels[HEIGHT * STRIDE], expected[HEIGHT * STRIDE];
static const tarn_image image = {pixels, WIDTH, HEIGHT, STRIDE};

static void clear(uint8_t grey, uint8_t alpha) {
  memset(pixels, GUARD, sizeof pixels);
  for (int at = 0; at < WIDTH * HEIGHT; at++)
    memcpy(pixels + at / WIDTH * STRIDE + at % WIDTH * 4, (uint8_t[]){grey, grey, grey, alpha}, 4);
}

static const uint8_t *pixel(int x, int y) {
  return pixels + y * STRIDE + 4 * x;
}

static tarn_bottle red_under_blue(tarn_outline outline, tarn_pose pose) {
  tarn_bottle bottle;
  CHECK_OK(tarn_bottle_init(&bottle, outline, 100));
  CHECK_OK(tarn_bottle_add(&bottle, 0xff0000, 30));
  CHECK_OK(tarn_bottle_add(&bottle, 0x0000ff, 45));
  bottle.pose = pose;
  return bottle;
}

TEST(edges_are_covered_by_their_exact_share_and_alpha_is_straight) {
  tarn_bottle bottle = red_under_blue(tarn_outline_rectangle(2), (tarn_pose){});
  clear(0, 0);
  /* The walls are at x = 26.25 and 66.75, the floor at y = 100.5, and the tops at 76.2 and 39.75. */
  CHECK_OK(tarn_bottles_draw(&bottle, 1, &(tarn_viewport){.scale = 40.5}, &image, nullptr));
  const struct {
    int x, y, rgba[4];
  } probes[] = {{25, 90, {0, 0, 0, 0}},     {26, 90, {255, 0, 0, 191}},  {40, 90, {255, 0, 0, 255}},
                {66, 50, {0, 0, 255, 191}}, {40, 100, {255, 0, 0, 128}}, {40, 76, {204, 0, 51, 255}},
                {40, 39, {0, 0, 255, 64}},  {26, 39, {0, 0, 255, 48}},   {40, 38, {0, 0, 0, 0}}};
  for (size_t i = 0; i < sizeof probes / sizeof *probes; i++)
    for (int channel = 0; channel < 4; channel++)
      CHECK_NEAR(pixel(probes[i].x, probes[i].y)[channel], probes[i].rgba[channel], 1);
}

TEST(each_colours_pixels_add_up_to_its_volume) {
  for (int round = 0; round < 60; round++) {
    tarn_bottle bottle = red_under_blue(random_outline(), (tarn_pose){0, 0, random_real(-180, 180)});
    double tall = bottle.outline.points[bottle.outline.count - 1].height, scale = 88 / hypot(tall, 2);
    bottle.wave_height[round % TARN_SLOSH_MODES] = 0.1f;
    clear(0, 255);
    CHECK_OK(tarn_bottles_draw(&bottle, 1, &(tarn_viewport){.scale = scale}, &image, nullptr));
    double red = 0, blue = 0, whole = oracle_area(&bottle.outline) * scale * scale;
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
      const uint8_t *rgba = pixel(at % WIDTH, at / WIDTH);
      red += rgba[0] / 255.0;
      blue += rgba[2] / 255.0;
    }
    CHECK_NEAR(red + blue, 0.75 * whole, 0.5);
    CHECK_NEAR(red, 0.3 * whole, 4); /* a row that two layers share has one blend all along */
  }
}

TEST(every_kernel_draws_the_same_bytes_and_none_outside_the_image) {
  for (int round = 0; round < 24; round++) {
    tarn_bottle bottles[2] = {red_under_blue(random_outline(), (tarn_pose){0, 1, random_real(-180, 180)}),
                              red_under_blue(random_outline(), (tarn_pose){-1, -1, 0})};
    CHECK_OK(tarn_bottle_pour(&bottles[0], &bottles[1], 5, nullptr));
    tarn_viewport viewport = {random_real(-1, 1), random_real(-1, 1), exp(random_real(0, 8)), round % 4 != 0};
    FOR_EACH_KERNEL(kernel) {
      clear(40, (const uint8_t[]){0, 100, 255}[round % 3]);
      CHECK_OK(tarn_bottles_draw(bottles, 2, &viewport, &image, &(tarn_compute){.kernel = kernel}));
      if (kernel == TARN_KERNEL_SCALAR) memcpy(expected, pixels, sizeof pixels);
      CHECK(memcmp(pixels, expected, sizeof pixels) == 0);
      for (int y = 0; y < HEIGHT; y++) CHECK_EQUAL(*pixel(WIDTH, y), GUARD);
    }
  }
}

TEST(a_part_of_the_picture_is_the_same_as_that_part_of_the_whole) {
  for (int round = 0; round < 20; round++) {
    tarn_bottle bottle = red_under_blue(random_outline(), (tarn_pose){0, 0, random_real(-180, 180)});
    clear(0, 255);
    CHECK_OK(tarn_bottles_draw(&bottle, 1, &(tarn_viewport){0, 0, 40, true}, &image, nullptr));
    memcpy(expected, pixels, sizeof pixels);
    clear(0, 255);
    int x = random_between(30, 50), y = random_between(40, 70);
    tarn_viewport viewport = {(x + 10 - WIDTH / 2.0) / 40, (HEIGHT / 2.0 - y - 15) / 40, 40, true};
    CHECK_OK(tarn_bottles_draw(&bottle, 1, &viewport,
                               &(tarn_image){pixels + y * STRIDE + 4 * x, 20, 30, STRIDE}, nullptr));
    for (int row = y; row < y + 30; row++)
      for (int at = row * STRIDE + 4 * x; at < row * STRIDE + 4 * (x + 20); at++)
        CHECK_NEAR(pixels[at], expected[at], 2);
  }
}

static void run_backwards(void *context, tarn_task *task, void *argument, int count) {
  *(int *)context = count;
  while (count--) task(argument, count);
}

TEST(a_very_wide_picture_is_shared_between_threads_with_no_seam) {
  enum { WIDE = 4500, ROWS = 80 };
  static uint8_t wide[ROWS][4 * WIDE];
  int tasks = 0;
  tarn_bottle bottle = red_under_blue(tarn_outline_rectangle(1), (tarn_pose){0, 0.2, 0});
  CHECK_OK(tarn_bottles_draw(&bottle, 1, &(tarn_viewport){.scale = 4400},
                             &(tarn_image){*wide, WIDE, ROWS, sizeof *wide},
                             &(tarn_compute){.jobs = {run_backwards, &tasks, 2}}));
  CHECK(tasks > 1);
  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < WIDE; x++)
      CHECK_EQUAL(wide[y][4 * x + (y < ROWS / 2 ? 2 : 0)], x >= 50 && x < WIDE - 50 ? 255 : 0);
}

TEST(nothing_is_drawn_if_a_bottle_or_the_viewport_is_wrong) {
  tarn_bottle bottles[2] = {red_under_blue(tarn_outline_tube(2), (tarn_pose){}),
                            red_under_blue(tarn_outline_tube(2), (tarn_pose){0, 0, NAN})};
  clear(0, 0);
  CHECK_STATUS(tarn_bottles_draw(bottles, 2, &(tarn_viewport){.scale = 40}, &image, nullptr),
               TARN_ERROR_ANGLE);
  CHECK_STATUS(tarn_bottles_draw(bottles, 1, &(tarn_viewport){}, &image, nullptr), TARN_ERROR_ARGUMENT);
  CHECK_STATUS(tarn_bottles_draw(bottles, 1, &(tarn_viewport){NAN, 0, 40, false}, &image, nullptr),
               TARN_ERROR_ARGUMENT);
  CHECK_EQUAL(pixel(WIDTH / 2, HEIGHT / 2)[3], 0);
}
