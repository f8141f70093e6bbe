#include "oracle.h"

enum { COUNT = 35 };

static float aspect[COUNT], angle[COUNT], capacity[COUNT];
static float fill[TARN_LAYERS_MAX * COUNT], level[TARN_LAYERS_MAX * COUNT];

/* Some layers are empty or very thin, and some bottles are full. */
static tarn_layer_batch random_batch(const tarn_outline *outline, int layers) {
  for (int i = 0; i < COUNT; i++) {
    aspect[i] = (float)exp(random_real(-3, 3));
    angle[i] = (float)(random_between(0, 3) ? random_real(-400, 400) : 90 * random_between(-4, 4));
    double room = 1;
    for (int layer = 0; layer < layers; layer++) {
      const double shares[] = {0, 1e-5, 1.0 / (layers - layer), random_real(0, 1), random_real(0, 0.2)};
      double taken = room * shares[random_between(0, 4)];
      fill[layer * COUNT + i] = (float)taken;
      room -= taken;
    }
  }
  return (tarn_layer_batch){COUNT, layers, outline, aspect, angle, fill, level, capacity};
}

static void check_against_oracle(const tarn_layer_batch *batch) {
  for (int i = 0; i < COUNT; i++) {
    tarn_outline outline = batch->outline ? *batch->outline : tarn_outline_rectangle(aspect[i]);
    CHECK_NEAR(capacity[i], oracle_capacity(&outline, angle[i]), 2e-5);
    double sum = 0;
    for (int layer = 0; layer < batch->layers; layer++) {
      sum += fill[layer * COUNT + i];
      CHECK_NEAR(oracle_fill(&outline, angle[i], level[layer * COUNT + i]), sum, 2e-5);
    }
  }
}

TEST(every_layer_keeps_its_volume_in_every_shape_on_every_kernel) {
  for (int round = 0; round < 60; round++) {
    tarn_outline outline = random_outline();
    tarn_layer_batch batch =
        random_batch(round % 4 ? &outline : nullptr, round % 5 ? random_between(1, 4) : 16);
    FOR_EACH_KERNEL(kernel) {
      CHECK_OK(tarn_bottle_levels(&batch, &(tarn_compute){.kernel = kernel}));
      check_against_oracle(&batch);
    }
  }
}

TEST(one_bottles_level_and_capacity_match_the_oracle) {
  for (int round = 0; round < 2000; round++) {
    tarn_outline outline = random_outline();
    double full = round % 50 ? random_real(0, 1) : round % 100 != 0, turn = random_real(-200, 200), found;
    CHECK_OK(tarn_outline_level(&outline, full, turn, &found));
    CHECK_NEAR(oracle_fill(&outline, turn, found), full, 1e-8);
    CHECK_OK(tarn_outline_capacity(&outline, turn, &found));
    CHECK_NEAR(oracle_capacity(&outline, turn), found, 1e-8);
  }
}

TEST(at_the_pour_angle_the_liquid_just_reaches_the_lip) {
  double turn;
  for (int round = 0; round < 500; round++) {
    tarn_outline outline = random_outline();
    double full = round % 20 ? random_real(0, 1) : round % 40 != 0;
    CHECK_OK(tarn_outline_pour_angle(&outline, full, &turn));
    CHECK_NEAR(oracle_capacity(&outline, turn), full, 1e-7);
  }
  tarn_outline square = tarn_outline_rectangle(1), flask = tarn_outline_flask(1.5);
  CHECK_OK(tarn_outline_pour_angle(&square, 0.5, &turn));
  CHECK_NEAR(turn, 45, 1e-9);
  CHECK_OK(tarn_outline_pour_angle(&flask, 0.01, &turn));
  CHECK_THAT(turn > 95, "a flask's last drop lies in its belly at %g degrees", turn);
}

TEST(the_tube_has_a_half_disc_for_a_bottom) {
  tarn_outline tube = tarn_outline_tube(4);
  CHECK_NEAR(oracle_area(&tube), 3.5 + M_PI / 8, 1e-3);
}

TEST(an_impossible_outline_is_refused) {
  const tarn_outline outlines[] = {
      {},
      {1, {{0, 1}}},
      {TARN_OUTLINE_MAX + 1, {{0, 1}}},
      {2, {{0, 1}, {0, 1}}},
      {2, {{1, 1}, {2, 1}}},
      {2, {{0, -1}, {1, 1}}},
      {2, {{0, 1}, {1, 0}}},
      {2, {{0, 1}, {NAN, 1}}},
      {2, {{0, NAN}, {1, 1}}},
      {2, {{0, 1}, {INFINITY, 1}}},
      {3, {{0, 1}, {2, 1}, {1, 1}}},
      {3, {{0, 1}, {1, 0}, {2, 1}}},
      tarn_outline_tube(NAN),
      tarn_outline_flask(-1),
  };
  for (size_t i = 0; i < sizeof outlines / sizeof *outlines; i++) {
    double found;
    tarn_layer_batch batch = random_batch(&outlines[i], 1);
    CHECK_STATUS(tarn_bottle_levels(&batch, nullptr), TARN_ERROR_OUTLINE);
    CHECK_STATUS(tarn_outline_level(&outlines[i], 0.5, 0, &found), TARN_ERROR_OUTLINE);
    CHECK_STATUS(tarn_outline_capacity(&outlines[i], 0, &found), TARN_ERROR_OUTLINE);
    CHECK_STATUS(tarn_outline_pour_angle(&outlines[i], 0.5, &found), TARN_ERROR_OUTLINE);
  }
}

TEST(bad_layers_are_refused) {
  tarn_outline tube = tarn_outline_tube(3);
  const float bad_fills[] = {NAN, -0.1f, INFINITY, 0.7f};
  for (int round = 0; round < 8; round++) {
    FOR_EACH_KERNEL(kernel) {
      tarn_layer_batch batch = random_batch(round % 2 ? &tube : nullptr, 2);
      fill[3] = 0.5f;
      fill[COUNT + 3] = bad_fills[round / 2];
      CHECK_STATUS(tarn_bottle_levels(&batch, &(tarn_compute){.kernel = kernel}), TARN_ERROR_FILL);
      CHECK(level[3] == 0 && level[COUNT + 3] == 0 && capacity[3] == 0);
      fill[COUNT + 3] = 0;
      angle[20] = INFINITY;
      CHECK_STATUS(tarn_bottle_levels(&batch, &(tarn_compute){.kernel = kernel}), TARN_ERROR_ANGLE);
      batch.layers = TARN_LAYERS_MAX + 1;
      CHECK_STATUS(tarn_bottle_levels(&batch, nullptr), TARN_ERROR_LAYERS);
    }
  }
}
