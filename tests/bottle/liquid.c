/* Whole bottles: pouring, moving, and the polygons of their layers. */
#include "oracle.h"

#define FRAME (1.0 / 60)

static tarn_contents contents;
static tarn_polygon layer;

static double area_of(const tarn_polygon *shape) {
  double twice = 0;
  for (int i = 0; i < shape->count; i++) {
    tarn_vertex a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
    twice += a.x * b.y - b.x * a.y;
  }
  return twice / 2;
}

static tarn_bottle random_bottle(int colours) {
  tarn_bottle bottle;
  CHECK_OK(tarn_bottle_init(&bottle, random_outline(), random_between(0, 9) ? 1000000 : INT32_MAX));
  for (int layers = random_between(1, TARN_LAYERS_MAX); layers > 0; layers--) {
    int32_t most = (bottle.capacity - tarn_bottle_volume(&bottle)) / layers;
    CHECK_OK(tarn_bottle_add(&bottle, (uint32_t)random_between(0, colours - 1), random_between(1, most)));
  }
  return bottle;
}

static tarn_bottle half_full(tarn_outline outline) {
  tarn_bottle bottle;
  CHECK_OK(tarn_bottle_init(&bottle, outline, 1000));
  CHECK_OK(tarn_bottle_add(&bottle, 0x0000ff, 500));
  return bottle;
}

/* The height of the surface where it meets the right wall, less that at the left. */
static double surface_rise(const tarn_bottle *bottle) {
  CHECK_OK(tarn_bottle_contents(bottle, &contents));
  double tops[2] = {-INFINITY, -INFINITY};
  for (const tarn_vertex *at = contents.liquid.corners; at < contents.liquid.corners + contents.liquid.count;
       at++)
    if (fabs(at->x - bottle->pose.x) > 0.49)
      tops[at->x > bottle->pose.x] = fmax(tops[at->x > bottle->pose.x], at->y);
  return tops[1] - tops[0];
}

static void count_colours(const tarn_bottle *bottles, int count, int sign, int64_t *totals) {
  for (const tarn_bottle *bottle = bottles; bottle < bottles + count; bottle++)
    for (int i = 0; i < bottle->layer_count; i++)
      totals[bottle->layers[i].colour] += (int64_t)sign * bottle->layers[i].volume;
}

TEST(thousands_of_random_pours_keep_every_colours_volume_exactly) {
  enum { BOTTLES = 6, COLOURS = 20 };
  tarn_bottle bottles[BOTTLES];
  int64_t totals[COLOURS] = {}, poured = 0;
  for (int i = 0; i < BOTTLES; i++) bottles[i] = random_bottle(COLOURS);
  count_colours(bottles, BOTTLES, 1, totals);
  for (int round = 0; round < 10000; round++) {
    int from = random_between(0, BOTTLES - 1), to = (from + random_between(1, BOTTLES - 1)) % BOTTLES;
    bottles[from].pose.angle = random_real(-120, 120);
    int32_t before = tarn_bottle_volume(&bottles[from]), overflow = tarn_bottle_overflow(&bottles[from]),
            moved;
    CHECK_OK(tarn_bottle_pour(&bottles[from], &bottles[to], overflow, &moved));
    CHECK_EQUAL(tarn_bottle_volume(&bottles[from]), before - moved);
    CHECK(moved == overflow || tarn_bottle_volume(&bottles[to]) == bottles[to].capacity ||
          bottles[to].layer_count == TARN_LAYERS_MAX);
    poured += moved > 0;
  }
  count_colours(bottles, BOTTLES, -1, totals);
  for (int colour = 0; colour < COLOURS; colour++) CHECK_EQUAL(totals[colour], 0);
  CHECK(poured > 1000);
}

TEST(what_overflows_comes_off_the_top_layer_first) {
  tarn_bottle jug = half_full(tarn_outline_rectangle(1)), cup;
  CHECK_OK(tarn_bottle_init(&cup, tarn_outline_tube(2), 1000));
  CHECK_OK(tarn_bottle_add(&jug, 0xff0000, 100));
  CHECK_EQUAL(tarn_bottle_overflow(&jug), 0);
  jug.pose.angle = -45;
  CHECK_EQUAL(tarn_bottle_overflow(&jug), 100);
  CHECK_OK(tarn_bottle_pour(&jug, &cup, 130, nullptr));
  CHECK(jug.layer_count == 1 && jug.layers[0].volume == 470 && cup.layer_count == 2);
  CHECK(cup.layers[0].colour == 0xff0000 && cup.layers[0].volume == 100 && cup.layers[1].volume == 30);
  CHECK_OK(tarn_bottle_pour(&jug, nullptr, 9999, nullptr));
  CHECK_EQUAL(jug.layer_count, 0);
}

TEST(sloshing_keeps_each_layers_volume_in_any_shape_at_any_angle) {
  int wavy = 0;
  for (int round = 0; round < 400; round++) {
    tarn_bottle bottle = random_bottle(1000);
    bottle.pose = (tarn_pose){3, -2, round % 8 ? random_real(-180, 180) : 90 * random_between(-2, 2)};
    for (int mode = 0; round % 4 && mode < TARN_SLOSH_MODES; mode++)
      bottle.wave_height[mode] = (float)random_real(-0.2, 0.2) / (float)(mode + 1);
    CHECK_OK(tarn_bottle_contents(&bottle, &contents));
    double whole = oracle_area(&bottle.outline), highest = -INFINITY;
    for (int i = 0; i < bottle.layer_count; i++) {
      CHECK_OK(tarn_contents_layer(&contents, i, &layer));
      CHECK_NEAR(area_of(&layer) / whole, (double)bottle.layers[i].volume / bottle.capacity, 1e-5);
    }
    for (int i = 0; i < layer.count; i++) highest = fmax(highest, layer.corners[i].y);
    wavy += highest > contents.tops[bottle.layer_count - 1] + 1e-3;
  }
  CHECK(wavy > 200);
}

TEST(the_liquid_lags_a_tilt_answers_a_push_and_a_stream_and_dies_away) {
  tarn_bottle tilted = half_full(tarn_outline_rectangle(3)), pushed = tilted, filled = tilted, jug = tilted;
  jug.pose = tarn_bottle_pose_at_spout(&jug, (tarn_vertex){0.65, 2}, 80);
  for (int frame = 1; frame <= 6; frame++) {
    CHECK_OK(tarn_bottle_move(&tilted, (tarn_pose){0, 0, frame}, FRAME));
    CHECK_OK(tarn_bottle_move(&pushed, (tarn_pose){0.002 * frame * frame, 0, 0}, FRAME));
    CHECK_OK(tarn_bottle_pour(&jug, &filled, 1, nullptr));
    CHECK_OK(tarn_bottle_move(&filled, filled.pose, FRAME));
  }
  CHECK(surface_rise(&tilted) > 0.01);
  CHECK(surface_rise(&pushed) < -0.05);
  CHECK(surface_rise(&filled) < -0.005);
  for (int frame = 0; frame < 600; frame++) CHECK_OK(tarn_bottle_move(&pushed, pushed.pose, FRAME));
  CHECK(surface_rise(&pushed) == 0 && contents.liquid.count == 4);
}

TEST(the_classic_surface_is_the_models_sine_wave) {
  tarn_bottle jug = half_full(tarn_outline_rectangle(3));
  jug.waves = TARN_WAVES_SINE;
  jug.seconds = 0.3;
  tarn_bottle cup = jug;
  CHECK(surface_rise(&cup) == 0);
  CHECK_OK(tarn_bottle_pour(&jug, &cup, 1, nullptr));
  CHECK_NEAR(surface_rise(&cup), 0.06 * (sin(5 + 3) - sin(-5 + 3)), 1e-9);
  CHECK_NEAR(surface_rise(&jug), 0.03 * (sin(2.5 + 1.8) - sin(-2.5 + 1.8)), 1e-9);
}

TEST(a_bottle_refuses_what_is_impossible_and_stays_as_it_was) {
  tarn_bottle bottle = half_full(tarn_outline_tube(3)), other;
  CHECK_STATUS(tarn_bottle_init(&other, tarn_outline_tube(0), 10), TARN_ERROR_OUTLINE);
  CHECK_STATUS(tarn_bottle_pour(&bottle, &other, 1, nullptr), TARN_ERROR_OUTLINE);
  CHECK_STATUS(tarn_bottle_init(&other, bottle.outline, 0), TARN_ERROR_VOLUME);
  CHECK_STATUS(tarn_bottle_add(&bottle, 0, 501), TARN_ERROR_VOLUME);
  CHECK_STATUS(tarn_bottle_pour(&bottle, nullptr, -1, nullptr), TARN_ERROR_VOLUME);
  CHECK_STATUS(tarn_bottle_pour(&bottle, &bottle, 1, nullptr), TARN_ERROR_SAME_BOTTLE);
  CHECK_STATUS(tarn_bottle_move(&bottle, (tarn_pose){NAN, 0, 0}, FRAME), TARN_ERROR_POSE);
  CHECK_STATUS(tarn_bottle_move(&bottle, (tarn_pose){0, 0, INFINITY}, FRAME), TARN_ERROR_ANGLE);
  CHECK_STATUS(tarn_bottle_move(&bottle, (tarn_pose){1, 0, 0}, -1), TARN_ERROR_SLOSH);
  CHECK(bottle.pose.x == 0 && bottle.pose.angle == 0 && tarn_bottle_volume(&bottle) == 500);
  for (uint32_t colour = 1; colour < TARN_LAYERS_MAX; colour++) CHECK_OK(tarn_bottle_add(&bottle, colour, 1));
  CHECK_STATUS(tarn_bottle_add(&bottle, 99, 1), TARN_ERROR_LAYERS);
  bottle.layers[0].volume = 2000;
  CHECK_STATUS(tarn_bottle_contents(&bottle, &contents), TARN_ERROR_VOLUME);
  CHECK_STATUS(tarn_contents_layer(&contents, 0, &layer), TARN_ERROR_ARGUMENT);
}
