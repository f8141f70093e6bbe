#include "check.h"
#include "worlds.h"

enum { WIDTH = 61, HEIGHT = 47 };

static const tarn_pond *pond_of(tarn_authority *authority) {
  return tarn_world_pond(tarn_authority_world(authority));
}

static double distance_to_segment(tarn_point from, tarn_point to, int x, int y) {
  double run = to.x - from.x, rise = to.y - from.y, length = run * run + rise * rise;
  double along = length ? fmin(1, fmax(0, ((x - from.x) * run + (y - from.y) * rise) / length)) : 0;
  return hypot(x - from.x - along * run, y - from.y - along * rise);
}

static tarn_point random_point(int reach) {
  int x = random_between(-reach, WIDTH + reach);
  return (tarn_point){x, random_between(-reach, HEIGHT + reach)};
}

TEST(a_line_is_the_cells_nearer_than_its_radius) {
  for (int round = 0; round < 200; round++) {
    tarn_point from = random_point(round % 4 ? 10 : 900000), to = random_point(10);
    int radius = random_between(1, 15);
    tarn_authority *authority = new_pond_authority(WIDTH, HEIGHT, TARN_KERNEL_AUTO);
    must_submit(authority, COMMAND(WALL, c.shape = TARN_SHAPE_LINE, c.x0 = from.x, c.y0 = from.y, c.x1 = to.x,
                                   c.y1 = to.y, c.radius = radius));
    for (int y = 1; y < HEIGHT - 1; y++) {
      for (int x = 1; x < WIDTH - 1; x++) {
        double distance = distance_to_segment(from, to, x, y);
        if (fabs(distance - radius) > 1e-6)
          CHECK_EQUAL(is_wall_at(pond_of(authority), x, y), distance < radius);
      }
    }
    tarn_authority_destroy(authority);
  }
}

static bool polygon_covers(const tarn_command *polygon, int x, int y, bool *sure) {
  bool inside = false;
  double nearest = INFINITY;
  for (int i = 0; i < polygon->point_count; i++) {
    tarn_point a = polygon->points[i], b = polygon->points[(i + 1) % polygon->point_count];
    if ((a.y > y) != (b.y > y) && x < a.x + (double)(y - a.y) * (b.x - a.x) / (b.y - a.y)) inside = !inside;
    nearest = fmin(nearest, distance_to_segment(a, b, x, y));
  }
  *sure = fabs(nearest - 1) > 1e-6;
  return inside || nearest < 1;
}

TEST(a_polygon_is_its_inside_and_its_outline) {
  for (int round = 0; round < 60; round++) {
    tarn_command polygon = COMMAND(WALL, c.shape = TARN_SHAPE_POLYGON, c.point_count = random_between(3, 7));
    for (int i = 0; i < polygon.point_count; i++) polygon.points[i] = random_point(15);
    tarn_authority *authority = new_pond_authority(WIDTH, HEIGHT, TARN_KERNEL_AUTO);
    must_submit(authority, polygon);
    for (int y = 1; y < HEIGHT - 1; y++) {
      for (int x = 1; x < WIDTH - 1; x++) {
        bool sure = false, covered = polygon_covers(&polygon, x, y, &sure);
        if (sure) CHECK_EQUAL(is_wall_at(pond_of(authority), x, y), covered);
      }
    }
    tarn_authority_destroy(authority);
  }
}

TEST(a_wake_is_the_same_at_any_pointer_speed) {
  tarn_authority *fast = new_pond_authority(WIDTH, HEIGHT, TARN_KERNEL_AUTO);
  tarn_authority *slow = new_pond_authority(WIDTH, HEIGHT, TARN_KERNEL_AUTO);
  must_submit(fast, COMMAND(STROKE, c.x0 = 10, c.y0 = 20, c.x1 = 50, c.y1 = 20));
  for (int x = 10; x < 50; x += 2)
    must_submit(slow, COMMAND(STROKE, c.x0 = x, c.y0 = 20, c.x1 = x + 2, c.y1 = 20));
  CHECK_EQUAL(tarn_pond_height_at(pond_of(fast), 30, 20), -1024);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      CHECK_NEAR(tarn_pond_height_at(pond_of(slow), x, y), tarn_pond_height_at(pond_of(fast), x, y), 5);
  tarn_authority_destroy(fast);
  tarn_authority_destroy(slow);
}

TEST(the_farthest_coordinates_do_not_overflow) {
  enum { FAR = TARN_COORDINATE_MAX };
  tarn_authority *authority = new_pond_authority(WIDTH, HEIGHT, TARN_KERNEL_AUTO);
  must_submit(authority, COMMAND(STROKE, c.x0 = -FAR, c.y0 = -FAR, c.x1 = FAR, c.y1 = FAR, c.radius = 1024));
  CHECK_EQUAL(tarn_pond_height_at(pond_of(authority), 20, 20), -1024);
  must_submit(authority, COMMAND(RESET, c.edits = 0));
  must_submit(authority, COMMAND(OSCILLATOR, c.x = FAR, c.y = 20, c.x1 = -FAR, c.y1 = 20));
  CHECK_OK(tarn_authority_run(authority, 10));
  CHECK(tarn_pond_height_at(pond_of(authority), 30, 20) > 0);
  CHECK_EQUAL(tarn_pond_height_at(pond_of(authority), 1, 20),
              tarn_pond_height_at(pond_of(authority), WIDTH - 2, 20));
  tarn_authority_destroy(authority);
}
