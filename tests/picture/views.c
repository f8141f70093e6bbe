/* Painted walls and slow water, and the views of height and intensity. */
#include "check.h"
#include "studio.h"

static bool shows_floor(const studio *room, int x, int y) {
  return pixel_at(&room->target, x, y) == pixel_at(&room->floor, x, y);
}

TEST(walls_and_slow_water_show_only_with_light_and_only_where_no_barrier_does) {
  studio room = studio_open(120, 30, nullptr);
  for (int y = 10; y < 20; y++) {
    CHECK_OK(tarn_pond_set_wall(room.pond, y, (tarn_span){10, 20}, true));
    CHECK_OK(tarn_pond_set_speed(room.pond, y, (tarn_span){60, 80}, 500));
  }
  studio_draw(&room, (tarn_look){.light = false});
  CHECK(shows_floor(&room, 15, 15) && shows_floor(&room, 70, 15));
  studio_draw(&room, (tarn_look){.light = true});
  CHECK(!shows_floor(&room, 15, 15) && !shows_floor(&room, 70, 15));
  CHECK(shows_floor(&room, 40, 15) && shows_floor(&room, 0, 0) && shows_floor(&room, 119, 15));

  CHECK_OK(tarn_painter_set_images(room.painter, nullptr, &room.floor));
  studio_draw(&room, (tarn_look){.light = true});
  CHECK(shows_floor(&room, 15, 15));
  studio_close(&room);
}

TEST(higher_water_is_brighter_in_the_height_view) {
  static const int heights[] = {TARN_HEIGHT_MIN, -300, -30, 0, 30, 300, TARN_HEIGHT_MAX};
  studio room = studio_open(9, 3, nullptr);
  for (int i = 0; i < 7; i++) tarn_pond_push(room.pond, 1 + i, 1, heights[i]);
  studio_draw(&room, (tarn_look){.view = TARN_VIEW_HEIGHT});
  for (int x = 1; x < 7; x++)
    CHECK(brightness_at(&room.target, x, 1) < brightness_at(&room.target, x + 1, 1));
  studio_close(&room);
}

/* Cell 1 swings, cell 2 holds the swing's root mean square, and cell 3 is a node. */
static void draw_standing_wave(studio *room, int step) {
  int16_t heights[5] = {0, (int16_t)(283 * sin(step * 0.7)), 200, 0, 0};
  tarn_pond_write_row(room->pond, TARN_FIELD_NOW, 1, heights);
  tarn_pond_set_steps_taken(room->pond, step);
  studio_draw(room, (tarn_look){.view = TARN_VIEW_INTENSITY});
}

TEST(intensity_is_the_mean_square_over_time_and_holds_while_paused) {
  studio room = studio_open(5, 3, nullptr);
  for (int step = 0; step < 200; step++) {
    draw_standing_wave(&room, step);
    if (step > 60) CHECK_NEAR(brightness_at(&room.target, 1, 1), brightness_at(&room.target, 2, 1), 8);
  }
  CHECK(brightness_at(&room.target, 3, 1) < brightness_at(&room.target, 2, 1) / 4);

  uint32_t before_pause = pixel_at(&room.target, 1, 1);
  for (int frame = 0; frame < 100; frame++) draw_standing_wave(&room, 199);
  CHECK_EQUAL(pixel_at(&room.target, 1, 1), before_pause);

  tarn_painter_restart_average(room.painter);
  draw_standing_wave(&room, 202); /* the swing passes through zero */
  CHECK(brightness_at(&room.target, 1, 1) < brightness_at(&room.target, 2, 1) / 4);
  studio_close(&room);
}
