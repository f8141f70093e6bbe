#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tarn/authority.h>
#include <tarn/recording.h>

#include "check.h"
#include "chunk.h"

/* The recorder misses the ticks of the gap. */
enum { TICKS = 200, SEEK_INTERVAL = 50, GAP_START = 120, GAP_END = 135 };

typedef struct sample {
  tarn_buffer file;
  uint64_t checksums[TICKS + 1];
} sample;

static tarn_problem problem;

static void drop_somewhere(tarn_authority *authority) {
  tarn_command drop = tarn_command_make(TARN_OP_DROP);
  drop.x = random_between(0, 11);
  drop.y = random_between(0, 8);
  drop.radius = 3;
  drop.strength = random_between(-4000, 4000);
  CHECK_OK(tarn_authority_submit(authority, &drop));
}

static void record_ticks(tarn_authority *authority, FILE *file, uint64_t *checksums) {
  tarn_world *world = tarn_authority_world(authority);
  tarn_recorder_options options = {.title = "Caf\xc3\xa9\n", .seek_interval = SEEK_INTERVAL};
  tarn_recorder *recorder = tarn_recorder_create(file, &options, world, &problem);
  CHECK(recorder);
  checksums[0] = tarn_world_checksum(world);
  for (int tick = 1; tick <= TICKS; tick++) {
    tarn_bytes record;
    if (tick % 9 == 1) drop_somewhere(authority);
    CHECK_OK(tarn_authority_finish_tick(authority, true, &record));
    checksums[tick] = tarn_world_checksum(world);
    if (tick <= GAP_START || tick > GAP_END) CHECK(tarn_recorder_add_tick(recorder, record, world, &problem));
    if (tick == GAP_END) CHECK(tarn_recorder_jump(recorder, world, &problem));
  }
  CHECK(tarn_recorder_finish(recorder, &problem));
  tarn_recorder_destroy(recorder);
}

static sample make_sample(void) {
  sample made = {};
  tarn_world *world = nullptr;
  tarn_authority *authority = nullptr;
  CHECK_OK(tarn_world_create_pond(12, 9, nullptr, &world));
  CHECK_OK(tarn_authority_create(world, &authority));
  char *bytes = nullptr;
  size_t size = 0;
  FILE *file = open_memstream(&bytes, &size);
  record_ticks(authority, file, made.checksums);
  fclose(file);
  tarn_buffer_append(&made.file, bytes, size);
  free(bytes);
  tarn_authority_destroy(authority);
  return made;
}

static tarn_player *open_bytes(const uint8_t *bytes, size_t size) {
  int file = memfd_create("recording", 0);
  CHECK_EQUAL(write(file, bytes, size), size);
  char path[PATH_MAX];
  snprintf(path, sizeof path, "/proc/self/fd/%d", file);
  tarn_player *player = tarn_player_open(path, nullptr, nullptr, &problem);
  close(file);
  return player;
}

static uint64_t checked_tick(tarn_player *player, const sample *made) {
  uint64_t tick = tarn_world_tick(tarn_player_world(player));
  CHECK(tick <= TICKS && tarn_world_checksum(tarn_player_world(player)) == made->checksums[tick]);
  return tick;
}

static bool verify_all(tarn_player *player) {
  for (uint64_t i = 0; i < tarn_player_info(player)->seek_points; i++)
    if (!tarn_player_verify(player, &problem)) return false;
  return true;
}

TEST(seeks_and_steps_in_any_order_give_the_recorded_world) {
  sample made = make_sample();
  tarn_player *player = open_bytes(made.file.data, made.file.size);
  CHECK(player && !tarn_player_info(player)->cut);
  CHECK(strcmp(tarn_player_info(player)->title, "Caf\xc3\xa9?") == 0);
  for (int trial = 0; trial < 300; trial++) {
    int tick = random_between(0, TICKS);
    CHECK(tarn_player_seek(player, tick, &problem));
    if (tick > GAP_START && tick < GAP_END) tick = GAP_END;
    CHECK_EQUAL(checked_tick(player, &made), tick);
    for (int steps = random_between(0, 20); steps > 0 && tick < TICKS; steps--) {
      tarn_played played;
      CHECK(tarn_player_step(player, &played, &problem));
      CHECK(played.jumped == (tick == GAP_START) && played.jumped == !played.record.size);
      tick = played.jumped ? GAP_END : tick + 1;
      CHECK_EQUAL(checked_tick(player, &made), tick);
    }
  }
  CHECK(!tarn_player_seek(player, TICKS + 1, &problem));
  CHECK_CONTAINS(problem.text, "runs from 0 to 200");
  tarn_player_close(player);
  tarn_buffer_free(&made.file);
}

TEST(a_recording_cut_anywhere_plays_up_to_the_cut) {
  sample made = make_sample();
  uint64_t reached = 0;
  bool has_opened = false;
  for (size_t size = 0; size < made.file.size; size += random_between(1, 7)) {
    tarn_player *player = open_bytes(made.file.data, size);
    CHECK_THAT(player || !has_opened, "%s", problem.text);
    if (!player) continue;
    has_opened = true;
    CHECK(tarn_player_info(player)->cut && verify_all(player));
    CHECK(tarn_player_info(player)->last_tick >= reached);
    reached = checked_tick(player, &made);
    CHECK_EQUAL(reached, tarn_player_info(player)->last_tick);
    tarn_player_close(player);
  }
  CHECK_EQUAL(reached, TICKS);
  tarn_buffer_free(&made.file);
}

TEST(a_tail_of_zeros_from_a_power_cut_is_a_cut) {
  sample made = make_sample();
  for (size_t kept = made.file.size - 1; kept > made.file.size / 2; kept -= 13) {
    memset(made.file.data + kept, 0, made.file.size - kept);
    tarn_player *player = open_bytes(made.file.data, made.file.size);
    CHECK_THAT(player && verify_all(player), "%s", problem.text);
    CHECK(checked_tick(player, &made) > 0);
    tarn_player_close(player);
  }
  tarn_buffer_free(&made.file);
}

TEST(no_changed_byte_passes_for_a_whole_recording) {
  sample made = make_sample();
  for (size_t at = 0; at < made.file.size; at += random_between(1, 7)) {
    uint8_t flip = random_between(1, UINT8_MAX);
    made.file.data[at] ^= flip;
    tarn_player *player = open_bytes(made.file.data, made.file.size);
    CHECK_THAT(!player || !verify_all(player) || tarn_player_info(player)->cut, "byte %zu", at);
    tarn_player_close(player);
    made.file.data[at] ^= flip;
  }
  tarn_buffer_free(&made.file);
}

/* Changes one chunk, and then gives it the right hashes, as a faulty writer would. */
static void spoil_one_chunk(const tarn_buffer *file, tarn_buffer *spoiled) {
  int victim = random_between(1, 12);
  tarn_buffer_append(spoiled, file->data, RECORDING_SIGNATURE_SIZE);
  chunk_header header;
  for (size_t at = RECORDING_SIGNATURE_SIZE; at < file->size; at += CHUNK_HEADER_SIZE + header.size) {
    uint8_t payload[4096];
    CHECK(tarn_chunk_read_header(file->data + at, &header) && header.size <= sizeof payload);
    memcpy(payload, file->data + at + CHUNK_HEADER_SIZE, header.size);
    int harm = victim-- == 0 && header.size ? random_between(1, 4) : 0;
    if (harm == 1) header.tick += random_between(-40, 40);
    if (harm == 2) header.type = (uint8_t)"KTEx"[random_between(0, 3)];
    if (harm > 2) payload[random_between(0, (int)header.size - 1)] = random_bits();
    header.payload_hash = tarn_chunk_hash((tarn_bytes){payload, header.size});
    tarn_chunk_write_header(&header, spoiled);
    tarn_buffer_append(spoiled, payload, header.size);
  }
}

TEST(wrong_contents_with_right_hashes_are_refused_or_played_safely) {
  sample made = make_sample();
  int refused = 0;
  for (int trial = 0; trial < 300; trial++) {
    tarn_buffer spoiled = {};
    spoil_one_chunk(&made.file, &spoiled);
    tarn_player *player = open_bytes(spoiled.data, spoiled.size);
    bool played = player && verify_all(player);
    if (played) CHECK_EQUAL(tarn_world_tick(tarn_player_world(player)), tarn_player_info(player)->last_tick);
    refused += !played;
    tarn_player_close(player);
    tarn_buffer_free(&spoiled);
  }
  CHECK(refused > 150);
  tarn_buffer_free(&made.file);
}
