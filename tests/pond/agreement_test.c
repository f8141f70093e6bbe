/* Every kernel and schedule against the plain loop, on seeded random scenes. */
#include "check.h"
#include "trial.h"

static int16_t row[TARN_POND_MAX_SIZE];

static int random_place(int size) {
  return random_between(-4, size + 3);
}

static tarn_span random_span(int size, int longest) {
  int begin = random_place(size);
  return (tarn_span){begin, begin + random_between(0, longest)};
}

static void fill_row(int count, int least, int most) {
  for (int i = 0; i < count; i++) row[i] = (int16_t)random_between(least, most);
}

/* Many of the heights are past a limit, and so end up on it. */
static void fill_with_noise(pond_trial *trial) {
  for (int y = 0; y < trial->plain.height; y++) {
    for (tarn_field field = TARN_FIELD_NOW; field <= TARN_FIELD_BEFORE; field++) {
      fill_row(trial->plain.width, INT16_MIN, INT16_MAX);
      trial_write_row(trial, field, y, row);
    }
  }
}

static void disturb_at_random(pond_trial *trial) {
  int width = trial->plain.width, x = random_place(width), y = random_place(trial->plain.height);
  switch (random_between(0, 3)) {
  case 0:
    trial_push(trial, x, y, random_between(-40000, 40000));
    break;
  case 1:
    fill_row(40, INT16_MIN, INT16_MAX);
    trial_raise_row(trial, y, random_span(width, 40), row);
    break;
  default:
    trial_drop(trial, x, y, random_between(1, 14), random_between(-8191, 8191));
  }
}

static void edit_at_random(pond_trial *trial, bool tank) {
  int width = trial->plain.width, height = trial->plain.height;
  tarn_span rows = random_span(height, 12), cells = random_span(width, 70);
  switch (random_between(0, 9)) {
  case 0:
    trial_set_rules(trial, random_between(0, 1) * random_between(1, 12), tank && random_between(0, 2));
    break;
  case 1:
    trial_copy(trial);
    break;
  case 2:
    memset(row, 0, sizeof row);
    row[random_between(0, width - 1)] = (int16_t)(random_between(0, 1) * 9000);
    trial_write_row(trial, (tarn_field)random_between(0, 1), random_between(0, height - 1), row);
    break;
  case 3:
    if (random_between(0, 3) == 0) trial_calm(trial);
    break;
  case 4:
  case 5:
    if (tank) trial_set_speed(trial, rows, cells, random_between(0, 4) ? random_between(250, 1000) : 1000);
    break;
  default:
    trial_set_wall(trial, rows, cells, random_between(0, 2));
  }
}

static void play_at_random(int width, int height, int steps, bool noisy) {
  pond_trial trial = trial_begin(width, height);
  bool tank = random_between(0, 1);
  trial_set_rules(&trial, random_between(0, 12), tank);
  if (noisy) fill_with_noise(&trial);
  /* Step 256, when slower water has its friction, falls somewhere in the run. */
  int first_step = 256 - random_between(0, steps);
  trial_set_steps_taken(&trial, first_step);
  while ((int)trial.plain.steps < first_step + steps) {
    for (int i = random_between(0, 2); i > 0; i--) disturb_at_random(&trial);
    if (random_between(0, 1)) edit_at_random(&trial, tank);
    trial_step(&trial, random_between(0, 3) ? random_between(0, 3) : random_between(4, 24));
    if (random_between(0, 7) == 0) trial_check(&trial);
  }
  trial_end(&trial);
}

TEST(tiny_ponds_agree) {
  for (int width = 3; width <= 6; width++)
    for (int height = 3; height <= 10; height++) play_at_random(width, height, 60, true);
}

TEST(widths_round_a_vector_agree) {
  const int widths[] = {7, 8, 9, 16, 17, 31, 32, 33, 34, 63, 64, 65, 95, 96, 97, 128};
  for (size_t i = 0; i < sizeof widths / sizeof *widths; i++)
    play_at_random(widths[i], random_between(3, 80), 50, true);
}

TEST(mostly_still_ponds_agree) {
  for (int i = 0; i < 6; i++) play_at_random(random_between(90, 300), random_between(70, 200), 80, false);
}

TEST(long_thin_ponds_agree) {
  play_at_random(TARN_POND_MAX_SIZE, 3, 20, true);
  play_at_random(3, TARN_POND_MAX_SIZE, 20, true);
  play_at_random(2048, 21, 60, false);
}

TEST(every_damping_agrees_under_every_rule) {
  pond_trial trial = trial_begin(131, 83);
  trial_set_wall(&trial, (tarn_span){30, 50}, (tarn_span){60, 67}, true);
  for (int tank = 0; tank < 2; tank++) {
    for (int damping = 0; damping <= TARN_DAMPING_MAX; damping++) {
      fill_with_noise(&trial);
      trial_set_rules(&trial, damping, tank);
      trial_set_steps_taken(&trial, 255);
      trial_step(&trial, 3);
      trial_check(&trial);
    }
    trial_set_speed(&trial, (tarn_span){0, 42}, (tarn_span){0, 90}, TARN_SPEED_MIN);
  }
  trial_end(&trial);
}

TEST(ponds_large_enough_for_threads_agree) {
  pond_trial trial = trial_begin(701, 333);
  fill_with_noise(&trial);
  trial_set_wall(&trial, (tarn_span){100, 230}, (tarn_span){200, 330}, true);
  const int steps[] = {1, 1, 2, 16, 5, 9};
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) trial_step(&trial, steps[i]);
  trial_end(&trial);
}

/* Long spans reach across the seams between blocks, wherever those lie at each step. */
TEST(busy_ponds_wider_than_a_block_agree) {
  pond_trial trial = trial_begin(2301, 70);
  fill_with_noise(&trial);
  trial_set_wall(&trial, (tarn_span){20, 30}, (tarn_span){500, 1300}, true);
  for (int tick = 0; tick < 24; tick++) {
    fill_row(2301, -9000, 9000);
    trial_raise_row(&trial, random_between(0, 69), (tarn_span){random_between(0, 300), 2301}, row);
    trial_step(&trial, random_between(1, 5));
  }
  trial_end(&trial);
}

TEST(rain_agrees_when_its_steps_are_taken_together) {
  pond_trial trial = trial_begin(260, 330);
  trial_set_wall(&trial, (tarn_span){100, 130}, (tarn_span){90, 150}, true);
  for (int tick = 0; tick < 90; tick++) {
    for (int i = random_between(0, tick / 8); i > 0; i--) disturb_at_random(&trial);
    trial_step(&trial, random_between(1, 2));
  }
  trial_end(&trial);
}

TEST(more_disturbances_than_a_batch_can_keep_agree) {
  pond_trial trial = trial_begin(300, 200);
  for (int tick = 0; tick < 5; tick++) {
    trial_drop(&trial, 150, 100, 170, random_between(-8191, 8191));
    trial_step(&trial, 1);
  }
  for (int i = 0; i < 40000; i++) trial_push(&trial, i % 300, i % 199, random_between(-9000, 9000));
  trial_step(&trial, 2);
  trial_end(&trial);
}

/* A spike is felt one cell further at each step, which is the most that sleeping allows for. Each
 * round starts on a survey, from another place in a tile, and every other one with the planes swapped. */
TEST(the_fastest_front_never_outruns_the_awake_tiles) {
  pond_trial trial = trial_begin(100, 72);
  trial_set_rules(&trial, 0, false);
  for (int round = 0; round < 128; round++) {
    trial_calm(&trial);
    trial_push(&trial, 32 + round / 4, 31 + round / 2 % 2, TARN_HEIGHT_MIN);
    for (int step = 0; step < 21; step++) trial_step(&trial, 1);
    trial_check(&trial);
  }
  trial_end(&trial);
}

TEST(waves_cross_from_one_word_of_tiles_to_the_next) {
  pond_trial trial = trial_begin(2200, 12);
  trial_set_rules(&trial, 0, false);
  trial_drop(&trial, 970, 5, 4, 8191);
  trial_drop(&trial, 2110, 5, 4, -8191);
  trial_step(&trial, 150);
  trial_end(&trial);
}

TEST(drops_of_any_radius_are_exact) {
  pond_trial trial = trial_begin(150, 60);
  for (int i = 0; i < 60; i++) {
    int radius = i < 4 ? TARN_DROP_MAX_RADIUS - i : random_between(1, TARN_DROP_MAX_RADIUS);
    trial_calm(&trial);
    trial_drop(&trial, random_between(-radius, radius), random_between(-radius, radius) / 2, radius,
               i % 2 ? 8191 : random_between(-8191, 8191));
    trial_check(&trial);
  }
  trial_end(&trial);
}
