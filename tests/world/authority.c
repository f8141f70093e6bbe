#include "check.h"
#include "worlds.h"

static tarn_command block_at(int x, int join) {
  return COMMAND(WALL, c.x0 = x, c.y0 = 5, c.x1 = x, c.y1 = 9, c.join = join);
}

static bool blocked(tarn_authority *authority, int x) {
  return is_wall_at(tarn_world_pond(tarn_authority_world(authority)), x, 7);
}

static void schedule(tarn_authority *authority, uint64_t tick, tarn_command command) {
  CHECK_OK(tarn_authority_schedule(authority, tick, &command));
}

TEST(undo_takes_back_joined_edits_together_but_not_the_scene_or_a_pause) {
  tarn_command undo = tarn_command_make(TARN_OP_UNDO);
  tarn_authority *authority = new_pond_authority(40, 20, TARN_KERNEL_AUTO);
  schedule(authority, 0, block_at(3, 0));
  must_submit(authority, block_at(10, 0));
  must_submit(authority, block_at(20, 0));
  must_submit(authority, block_at(30, 1));
  must_submit(authority, COMMAND(SET, c.paused = 1));
  must_submit(authority, undo);
  CHECK(blocked(authority, 10) && !blocked(authority, 20) && !blocked(authority, 30));
  CHECK(tarn_world_settings(tarn_authority_world(authority))->paused);
  must_submit(authority, undo);
  CHECK(blocked(authority, 3) && !blocked(authority, 10));
  CHECK_STATUS(tarn_authority_submit(authority, &undo), TARN_ERROR_NOTHING_TO_UNDO);
  tarn_authority_destroy(authority);
}

TEST(resetting_edits_returns_to_the_scene_and_can_be_undone) {
  tarn_authority *authority = new_pond_authority(40, 20, TARN_KERNEL_AUTO);
  schedule(authority, 0, block_at(3, 0));
  must_submit(authority, block_at(10, 0));
  must_submit(authority, COMMAND(DROP, c.x = 20, c.y = 10));
  must_submit(authority, COMMAND(RESET, c.edits = 1));
  CHECK(blocked(authority, 3) && !blocked(authority, 10));
  CHECK_EQUAL(tarn_pond_height_at(tarn_world_pond(tarn_authority_world(authority)), 20, 10), 0);
  must_submit(authority, tarn_command_make(TARN_OP_UNDO));
  CHECK(blocked(authority, 10));
  tarn_authority_destroy(authority);
}

TEST(a_paused_pond_counts_ticks_and_moves_only_by_single_steps) {
  tarn_command step = tarn_command_make(TARN_OP_STEP);
  tarn_authority *authority = new_pond_authority(40, 20, TARN_KERNEL_AUTO);
  tarn_world *world = tarn_authority_world(authority);
  CHECK_STATUS(tarn_authority_submit(authority, &step), TARN_ERROR_NOT_PAUSED);
  must_submit(authority, COMMAND(SET, c.paused = 1));
  must_submit(authority, step);
  CHECK_OK(tarn_authority_run(authority, 100));
  CHECK_EQUAL(tarn_world_tick(world), 100);
  CHECK_EQUAL(tarn_pond_steps_taken(tarn_world_pond(world)), 1);
  tarn_authority_destroy(authority);
}

TEST(a_resumed_world_keeps_its_edits_and_runs_only_the_rest_of_its_script) {
  tarn_authority *lives[2];
  for (int life = 0; life < 2; life++) {
    lives[life] = new_pond_authority(40, 20, TARN_KERNEL_AUTO);
    schedule(lives[life], 5, block_at(10, 0));
    schedule(lives[life], 30, block_at(20, 0));
  }
  CHECK_OK(tarn_authority_run(lives[0], 10));
  must_submit(lives[0], COMMAND(WALL, c.x0 = 10, c.y0 = 0, c.x1 = 10, c.y1 = 19, c.erase = 1));
  must_submit(lives[0], block_at(30, 0));
  CHECK_OK(tarn_authority_run(lives[0], 1));
  tarn_bytes setup;
  CHECK_OK(tarn_world_setup(tarn_authority_world(lives[0]), &setup));

  CHECK_STATUS(tarn_authority_resume(lives[1], (tarn_bytes){setup.data, setup.size - 1}, 5000, 11),
               TARN_ERROR_DAMAGED);
  CHECK(!blocked(lives[1], 30));
  CHECK_OK(tarn_authority_resume(lives[1], setup, 5000, tarn_authority_script_tick(lives[0])));
  CHECK_EQUAL(tarn_authority_idle_ticks(lives[1]), 19);
  CHECK_OK(tarn_authority_run(lives[1], 20));
  CHECK_EQUAL(tarn_world_tick(tarn_authority_world(lives[1])), 5020);
  CHECK(!blocked(lives[1], 10) && blocked(lives[1], 20) && blocked(lives[1], 30));
  tarn_authority_destroy(lives[0]);
  tarn_authority_destroy(lives[1]);
}

TEST(a_refused_script_command_is_skipped_and_reported) {
  tarn_authority *authority = new_pond_authority(40, 20, TARN_KERNEL_AUTO);
  schedule(authority, 4, tarn_command_make(TARN_OP_STEP));
  schedule(authority, 4, block_at(10, 0));
  CHECK_OK(tarn_authority_run(authority, 10));
  uint64_t tick = 0;
  CHECK_STATUS(tarn_authority_take_refusal(authority, &tick), TARN_ERROR_NOT_PAUSED);
  CHECK(tick == 4 && blocked(authority, 10));
  tarn_authority_destroy(authority);
}

static void script_everything(tarn_authority *authority) {
  schedule(authority, 0, COMMAND(SET, c.damping = 0, c.edges = TARN_EDGES_ABSORBING, c.steps_per_tick = 2));
  schedule(authority, 0, COMMAND(RAIN, c.rate = 20500, c.seed = 7));
  schedule(authority, 0, COMMAND(SLOW, c.shape = TARN_SHAPE_DISC, c.x = 90, c.y = 60, c.radius = 25));
  schedule(authority, 9, COMMAND(STROKE, c.x0 = 20, c.y0 = 90, c.x1 = 131, c.y1 = 33));
  schedule(authority, 20,
           COMMAND(WALL, c.shape = TARN_SHAPE_LINE, c.x0 = 50, c.y0 = 9, c.x1 = 70, c.y1 = 44));
  schedule(authority, 40, COMMAND(OSCILLATOR, c.x = 50, c.y = 60, c.to_x = 110, c.to_y = 71, c.travel = 90));
  schedule(authority, 41, COMMAND(OSCILLATOR, c.x = 120, c.y = 80, c.x1 = 101, c.y1 = 42, c.phase = -90));
}

/* Saves and recordings depend on these rules, so this value must never change. */
TEST(every_rule_gives_one_checksum_fused_or_not_on_every_kernel_and_machine) {
  FOR_EACH_KERNEL(kernel) {
    tarn_authority *fused = new_pond_authority(171, 123, kernel),
                   *ticked = new_pond_authority(171, 123, kernel);
    script_everything(fused);
    script_everything(ticked);
    CHECK_OK(tarn_authority_run(fused, 120));
    tarn_bytes record;
    for (int tick = 0; tick < 120; tick++) CHECK_OK(tarn_authority_finish_tick(ticked, true, &record));
    check_same_water(tarn_world_pond(tarn_authority_world(fused)),
                     tarn_world_pond(tarn_authority_world(ticked)));
    CHECK(tarn_world_checksum(tarn_authority_world(fused)) ==
          tarn_world_checksum(tarn_authority_world(ticked)));
    CHECK_EQUAL(tarn_world_checksum(tarn_authority_world(fused)), 0x7a1a4e97220821cdU);
    tarn_authority_destroy(fused);
    tarn_authority_destroy(ticked);
  }
}

TEST(commands_out_of_range_or_for_bottles_are_refused) {
  tarn_authority *authority = new_pond_authority(40, 20, TARN_KERNEL_AUTO);
  tarn_command wrong[] = {COMMAND(DROP, c.x = 1), COMMAND(DROP, c.x = 1, c.y = 1, c.radius = 1025),
                          COMMAND(PROBE, c.remove = 1), COMMAND(WALL, c.shape = 99)};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
    CHECK_STATUS(tarn_authority_submit(authority, &wrong[i]), TARN_ERROR_ARGUMENT);
  tarn_command pour = COMMAND(POUR, c.from = 0, c.to = 1);
  CHECK_STATUS(tarn_authority_submit(authority, &pour), TARN_ERROR_WORLD_KIND);
  tarn_authority_destroy(authority);
}

#ifndef __wasm__
TEST(the_checksum_is_the_same_on_any_number_of_threads) {
  tarn_pool *pool = nullptr;
  tarn_world *threaded = nullptr, *alone = nullptr;
  CHECK_OK(tarn_pool_create(3, &pool));
  CHECK_OK(tarn_world_create_pond(1201, 1003, &(tarn_compute){.jobs = tarn_pool_jobs(pool)}, &threaded));
  tarn_command swell = COMMAND(DROP, c.x = 500, c.y = 500, c.radius = 600),
               speck = COMMAND(DROP, c.x = 9, c.y = 1000);
  CHECK_OK(tarn_world_apply(threaded, &swell));
  CHECK_OK(tarn_world_copy(threaded, &alone));
  CHECK(tarn_world_checksum(threaded) == tarn_world_checksum(alone));
  CHECK_OK(tarn_world_apply(threaded, &speck));
  CHECK(tarn_world_checksum(threaded) != tarn_world_checksum(alone));
  tarn_world_destroy(threaded);
  tarn_world_destroy(alone);
  tarn_pool_destroy(pool);
}
#endif
