/* What a painter remembers, and how it shares out its work, never changes a picture. */
#include "check.h"
#include "studio.h"

static void run_backwards(void *context, tarn_task *task, void *argument, int count) {
  *(int *)context = count;
  while (count > 0) task(argument, --count);
}

static void edit_at_random(studio *room) {
  int x = random_between(0, room->target.width), top = random_between(0, room->target.height);
  tarn_span span = {x, x + random_between(1, 70)};
  int speed = random_between(TARN_SPEED_MIN, TARN_SPEED_FULL), kind = random_between(0, 2);
  for (int y = top, end = top + random_between(1, 20); y < end; y++)
    CHECK_OK(kind == 2 ? tarn_pond_set_speed(room->pond, y, span, speed)
                       : tarn_pond_set_wall(room->pond, y, span, kind));
  tarn_painter_invalidate(room->painter);
}

TEST(a_running_picture_equals_a_fresh_one) {
  studio room = studio_open(211, 61, nullptr);
  tarn_look look = {.refraction = 2, .light = true};
  CHECK_OK(tarn_pond_set_damping(room.pond, 2));
  for (int frame = 0; frame < 120; frame++) {
    int event = random_between(0, 19);
    if (event < 4)
      CHECK_OK(tarn_pond_drop(room.pond, random_between(0, 210), random_between(0, 60), 5, -3000));
    if (event > 16) edit_at_random(&room);
    if (event == 4) tarn_pond_calm(room.pond);
    if (event == 5) look.light = !look.light;
    if (event == 6) look.view = look.view == TARN_VIEW_HEIGHT ? TARN_VIEW_PICTURE : TARN_VIEW_HEIGHT;
    tarn_pond_step(room.pond, random_between(0, 12));
    studio_draw(&room, look);
    studio_check_against_fresh(&room, look);
  }
  studio_close(&room);
}

TEST(still_regions_are_not_redrawn_until_the_painter_is_told) {
  const uint32_t scribble = 0x01020304;
  studio room = studio_open(400, 40, nullptr);
  tarn_look look = {.refraction = 3, .light = true};
  studio_draw(&room, look);
  CHECK_OK(tarn_pond_drop(room.pond, 20, 20, 6, 2000));
  CHECK_OK(tarn_pond_drop(room.pond, 380, 20, 6, 2000));
  set_pixel(&room.target, 200, 20, scribble);
  studio_draw(&room, look);
  CHECK_EQUAL(pixel_at(&room.target, 200, 20), scribble);
  tarn_painter_invalidate(room.painter);
  studio_draw(&room, look);
  studio_check_against_fresh(&room, look);
  studio_close(&room);
}

static void check_with_jobs(tarn_jobs jobs) {
  studio room = studio_open(515, 401, &(tarn_compute){.jobs = jobs});
  tarn_look look = {.refraction = 3, .light = true};
  stir(room.pond, 200);
  edit_at_random(&room);
  studio_draw(&room, look);
  studio_check_against_fresh(&room, look);
  studio_close(&room);
}

TEST(bands_join_without_a_seam) {
  int bands = 0;
  check_with_jobs((tarn_jobs){run_backwards, &bands, 8});
  CHECK(bands > 1);
}

#ifndef __wasm__
TEST(threads_draw_the_same_picture) {
  tarn_pool *pool;
  CHECK_OK(tarn_pool_create(3, &pool));
  check_with_jobs(tarn_pool_jobs(pool));
  tarn_pool_destroy(pool);
}
#endif
