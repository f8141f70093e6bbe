#include <stdlib.h>
#include <tarn/rack_picture.h>

#include "racks.h"

enum { WIDTH = 240, HEIGHT = 200, START = 5000 };

typedef struct screen {
  tarn_rack_painter *painter;
  tarn_image image;
  tarn_box changed;
} screen;

static screen open_screen(int width, int height) {
  screen made = {.image = {calloc((size_t)width * height, 4), width, height, 4 * (size_t)width}};
  CHECK_OK(tarn_rack_painter_create(nullptr, &made.painter));
  return made;
}

static void close_screen(screen *shown) {
  tarn_rack_painter_destroy(shown->painter);
  free(shown->image.pixels);
}

static void draw(screen *shown, const tarn_rack *rack, double tick, const tarn_rack_view *view) {
  CHECK_OK(tarn_rack_painter_draw(shown->painter, rack, tick, view, &shown->image, &shown->changed));
}

static int count_differences(const screen *a, const screen *b, int tolerance) {
  int count = 0;
  for (int at = 0; at < 4 * WIDTH * HEIGHT; at++)
    count += abs(a->image.pixels[at] - b->image.pixels[at]) > tolerance;
  return count;
}

static int count_blue(const screen *shown, tarn_box box) {
  int count = 0;
  for (int y = box.y; y < box.y + box.height; y++)
    for (int x = box.x; x < box.x + box.width; x++) {
      const uint8_t *pixel = shown->image.pixels + 4 * (y * WIDTH + x);
      count += pixel[2] > 180 && pixel[2] > pixel[0] + 90;
    }
  return count;
}

TEST(a_pour_carries_its_colour_through_the_air_into_the_other_bottle) {
  tarn_rack rack = rack_of(BOARD(4, "aabb", "", "cd"));
  tarn_box target = tarn_rack_bottle_box(&rack, 1, WIDTH, HEIGHT), air = {0, 0, WIDTH, target.y + 8};
  target.y += target.height / 2;
  target.height /= 2;
  screen shown = open_screen(WIDTH, HEIGHT);
  CHECK_OK(pour(&rack, 0, 1, START));
  draw(&shown, &rack, START, nullptr);
  CHECK(count_blue(&shown, target) == 0 && count_blue(&shown, air) == 0);
  draw(&shown, &rack, START + 45.5, nullptr);
  int part = count_blue(&shown, target);
  CHECK(part > 0 && count_blue(&shown, air) > 0);
  draw(&shown, &rack, START + 90, nullptr);
  CHECK(count_blue(&shown, target) > 2 * part && count_blue(&shown, air) == 0);
  draw(&shown, &rack, START + 600, nullptr);
  draw(&shown, &rack, START + 601, nullptr);
  CHECK_EQUAL(shown.changed.width, 0);
  close_screen(&shown);
}

TEST(one_who_joins_mid_pour_sees_what_the_others_see) {
  tarn_rack rack = rack_of(BOARD(4, "aabb", "b", "cd", "d"));
  screen early = open_screen(WIDTH, HEIGHT);
  for (int tick = START - 5; tick < START + 120; tick++) {
    if (tick == START || tick == START + 17)
      CHECK_OK(tick == START ? pour(&rack, 0, 1, tick) : pour(&rack, 2, 3, tick));
    draw(&early, &rack, tick, nullptr);
    if (tick % 15) continue;
    screen late = open_screen(WIDTH, HEIGHT);
    draw(&late, &rack, tick, nullptr);
    int different = count_differences(&early, &late, 40);
    CHECK_THAT(different < 30, "%d differences at %d", different, tick - START);
    close_screen(&late);
  }
  close_screen(&early);
}

static void change_view(tarn_rack_view *view, int count) {
  int *const fields[] = {&view->selected, &view->hint_from, &view->hint_to, &view->refused};
  *fields[random_between(0, 3)] = random_between(0, 1) ? -1 : random_between(0, count);
}

TEST(drawing_only_what_has_changed_gives_the_whole_picture) {
  for (tarn_glass glass = TARN_GLASS_TUBE; glass <= TARN_GLASS_RECTANGLE; glass++) {
    tarn_rack rack = rack_of(BOARD(2, "ab", "b", "", "a"));
    rack.glass = glass;
    rack.waves = glass == TARN_GLASS_RECTANGLE ? TARN_WAVES_SINE : TARN_WAVES_SLOSH;
    tarn_rack_view view = tarn_rack_view_default();
    screen parts = open_screen(WIDTH, HEIGHT), whole = open_screen(WIDTH, HEIGHT),
           spare = open_screen(WIDTH, HEIGHT);
    for (int frame = 0, tick = 0; frame < 60; frame++, tick += 5) {
      if (frame % 2) random_command(&rack, (uint64_t)tick);
      if (frame % 5 == 0) change_view(&view, rack.board.count);
      draw(&parts, &rack, tick, &view);
      /* Another buffer each time makes the painter draw everything. */
      tarn_image last = whole.image;
      whole.image = spare.image;
      spare.image = last;
      draw(&whole, &rack, tick, &view);
      CHECK_EQUAL(whole.changed.width, WIDTH);
      CHECK_THAT(count_differences(&parts, &whole, 40) == 0, "glass %d, frame %d", glass, frame);
    }
    close_screen(&parts);
    close_screen(&whole);
    close_screen(&spare);
  }
}

TEST(any_rack_fits_any_picture_and_a_damaged_one_is_refused) {
  for (int round = 0; round < 30; round++) {
    tarn_board board = {.count = random_between(1, TARN_RACK_BOTTLES_MAX), .capacity = random_between(1, 16)};
    board.bottles[0].height = 1;
    tarn_rack rack = rack_of(board);
    rack.glass = (tarn_glass)(round % 4);
    pour(&rack, 0, board.count - 1, 0);
    screen shown = open_screen(random_between(1, round % 2 ? 400 : 3), random_between(1, 400));
    draw(&shown, &rack, 5 * round, nullptr);
    for (int i = 0; i < board.count; i++) {
      tarn_box box = tarn_rack_bottle_box(&rack, i, shown.image.width, shown.image.height);
      CHECK(box.x >= 0 && box.x + box.width <= shown.image.width);
      CHECK(box.y >= 0 && box.y + box.height <= shown.image.height);
    }
    CHECK_STATUS(tarn_rack_painter_draw(shown.painter, &rack, NAN, nullptr, &shown.image, nullptr),
                 TARN_ERROR_ARGUMENT);
    rack.board.bottles[0].height = 17;
    CHECK_STATUS(tarn_rack_painter_draw(shown.painter, &rack, 0, nullptr, &shown.image, nullptr),
                 TARN_ERROR_ARGUMENT);
    close_screen(&shown);
  }
}
