#include <tarn/deflate.h>

#include "check.h"
#include "worlds.h"

typedef struct pair {
  tarn_authority *authority;
  tarn_follower *follower;
  tarn_world *world;
  int width, height;
  tarn_buffer message;
} pair;

static pair open_pair(int width, int height) {
  pair both = {
      .authority = new_pond_authority(width, height, TARN_KERNEL_SCALAR), .width = width, .height = height};
  both.world = tarn_authority_world(both.authority);
  CHECK_OK(tarn_follower_create(nullptr, &both.follower));
  return both;
}

static void close_pair(pair *both) {
  tarn_authority_destroy(both->authority);
  tarn_follower_destroy(both->follower);
  tarn_buffer_free(&both->message);
}

static tarn_status deliver(pair *both) {
  return tarn_follower_take(both->follower, tarn_buffer_bytes(&both->message));
}

static void send_keyframe(pair *both, bool setup_only) {
  tarn_world *copy = nullptr;
  tarn_keyframe keyframe = {};
  CHECK_OK(tarn_world_copy(both->world, &copy));
  CHECK_OK(tarn_keyframe_encode(copy, setup_only, &keyframe));
  for (size_t offset = 0; offset < keyframe.deflated.size;) {
    tarn_buffer_clear(&both->message);
    offset = tarn_keyframe_message(&keyframe, offset, (size_t)random_between(1, 3000), &both->message);
    CHECK_OK(deliver(both));
  }
  tarn_keyframe_free(&keyframe);
  tarn_world_destroy(copy);
}

/* Runs the authority, with random commands if asked, and leaves the ticks in `message`. */
static void run_ticks(pair *both, int count, bool disturbed) {
  uint8_t header[TARN_TICKS_HEADER_MAX];
  tarn_buffer_clear(&both->message);
  tarn_buffer_append(&both->message, header,
                     tarn_ticks_write_header(header, tarn_world_tick(both->world), count));
  for (int tick = 0; tick < count; tick++) {
    while (disturbed && random_between(0, 2) == 0) {
      tarn_command command = random_pond_command(both->width, both->height);
      tarn_authority_submit(both->authority, &command);
    }
    tarn_bytes record;
    CHECK_OK(tarn_authority_finish_tick(both->authority, true, &record));
    tarn_buffer_append(&both->message, record.data, record.size);
  }
}

TEST(a_late_joiner_follows_any_commands_exactly) {
  for (int round = 0; round < 30; round++) {
    int width = round ? random_between(3, 150) : 3;
    pair both = open_pair(width, round ? random_between(3, 90) : 3);
    run_ticks(&both, random_between(0, 50), true);
    send_keyframe(&both, false);
    while (tarn_world_tick(both.world) < 130) {
      run_ticks(&both, random_between(1, 9), true);
      CHECK_OK(deliver(&both));
      CHECK_OK(deliver(&both)); /* ticks that it already has are skipped */
      CHECK_OK(tarn_follower_play(both.follower, (uint64_t)random_between(0, 9)));
    }
    CHECK_OK(tarn_follower_play(both.follower, UINT64_MAX));
    CHECK_EQUAL(tarn_follower_progress(both.follower).checksums, 2);
    check_same_water(tarn_world_pond(both.world), tarn_world_pond(tarn_follower_world(both.follower)));
    close_pair(&both);
  }
}

TEST(a_keyframe_holds_saturated_noise) {
  pair both = open_pair(97, 41);
  for (int i = 0; i < 8000; i++)
    must_submit(both.authority, COMMAND(DROP, c.x = i % 97, c.y = i / 97 % 41, c.radius = 1,
                                        c.strength = random_between(-TARN_HEIGHT_MAX, TARN_HEIGHT_MAX)));
  run_ticks(&both, 1, false);
  send_keyframe(&both, false);
  check_same_water(tarn_world_pond(both.world), tarn_world_pond(tarn_follower_world(both.follower)));
  close_pair(&both);
}

TEST(a_gap_or_a_wrong_state_is_noticed_and_a_keyframe_mends_it) {
  pair both = open_pair(64, 48);
  send_keyframe(&both, false);
  run_ticks(&both, 1, false);
  run_ticks(&both, 1, false);
  CHECK_STATUS(deliver(&both), TARN_ERROR_GAP);
  send_keyframe(&both, false);
  tarn_command stray = COMMAND(DROP, c.x = 30, c.y = 20);
  CHECK_OK(tarn_world_apply(tarn_follower_world(both.follower), &stray));
  run_ticks(&both, 60, false);
  CHECK_OK(deliver(&both));
  CHECK_STATUS(tarn_follower_play(both.follower, 60), TARN_ERROR_CHECKSUM);
  CHECK_EQUAL(tarn_follower_progress(both.follower).sync, TARN_SYNC_PREVIEW);
  send_keyframe(&both, false);
  CHECK(tarn_world_checksum(both.world) == tarn_world_checksum(tarn_follower_world(both.follower)));
  close_pair(&both);
}

TEST(a_snapshot_is_within_half_a_unit_of_its_precision) {
  tarn_buffer scratch = {};
  for (int round = 0; round < 30; round++) {
    int width = random_between(3, 120), scale = round ? random_between(1, 9) : 1;
    int shift = round ? random_between(0, TARN_SNAPSHOT_MAX_SHIFT) : 0;
    pair both = open_pair(width, random_between(3, 70));
    run_ticks(&both, 40, true);
    send_keyframe(&both, true);
    tarn_buffer_clear(&both.message);
    CHECK_OK(tarn_snapshot_encode(both.world, scale, shift, &scratch, &both.message));
    CHECK_OK(deliver(&both));
    const tarn_pond *real = tarn_world_pond(both.world),
                    *shown = tarn_world_pond(tarn_follower_world(both.follower));
    for (int y = 0; y < both.height; y += scale)
      for (int x = 0; x < both.width; x += scale)
        CHECK_NEAR(tarn_pond_height_at(shown, x, y), tarn_pond_height_at(real, x, y),
                   (1 << shift >> 1) + (scale > 1));
    close_pair(&both);
  }
  tarn_buffer_free(&scratch);
}

TEST(a_damaged_keyframe_body_is_refused_or_harmless) {
  pair both = open_pair(40, 30);
  run_ticks(&both, 50, true);
  tarn_keyframe keyframe = {};
  int refused = 0;
  for (int round = 0; round < 300; round++) {
    CHECK_OK(tarn_keyframe_encode(both.world, false, &keyframe));
    if (round % 2) keyframe.body.size = (size_t)random_between(1, (int)keyframe.body.size - 1);
    keyframe.body.data[random_between(0, (int)fmin(200, (double)keyframe.body.size - 1))] ^= 1 << round % 7;
    tarn_buffer_clear(&keyframe.deflated);
    CHECK_OK(tarn_deflate(tarn_buffer_bytes(&keyframe.body), &keyframe.deflated));
    tarn_buffer_clear(&both.message);
    tarn_keyframe_message(&keyframe, 0, SIZE_MAX, &both.message);
    refused += deliver(&both) != TARN_OK;
  }
  CHECK(refused >= 150);
  both.message.data[1] = TARN_STREAM_VERSION + 1;
  CHECK_STATUS(deliver(&both), TARN_ERROR_VERSION);
  tarn_keyframe_free(&keyframe);
  close_pair(&both);
}
