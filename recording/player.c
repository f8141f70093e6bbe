#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <tarn/deflate.h>

#include "contents.h"

struct tarn_player {
  char *path;
  recording_contents contents;
  tarn_follower *follower;
  size_t next;        /* the chunk of the timeline to take next */
  tarn_bytes records; /* of the ticks that the follower has queued, for tarn_player_step() */
};

static uint64_t present_tick(tarn_player *player) {
  return tarn_world_tick(tarn_follower_world(player->follower));
}

static uint64_t queued_ticks(const tarn_player *player) {
  return tarn_follower_progress(player->follower).queued_ticks;
}

static const chunk_header *next_header(const tarn_player *player) {
  return &player->contents.timeline[player->next].header;
}

static bool check(tarn_status status, uint64_t tick, tarn_problem *problem) {
  return !status || tarn_fail(problem, "at tick %" PRIu64 ": %s", tick, tarn_status_message(status));
}

static tarn_status take_keyframe(tarn_player *player, tarn_bytes message, uint64_t tick) {
  tarn_keyframe_part part;
  tarn_status status = tarn_keyframe_parse_part(message, &part);
  if (status) return status;
  bool whole = !part.setup_only && part.offset == 0 && part.share.size == part.deflated_size;
  if (!whole) return TARN_ERROR_DAMAGED;
  player->records = (tarn_bytes){};
  status = tarn_follower_take(player->follower, message);
  if (status) return status;
  return tarn_follower_world(player->follower) && present_tick(player) == tick ? TARN_OK : TARN_ERROR_DAMAGED;
}

static tarn_status take_ticks(tarn_player *player, tarn_bytes message, uint64_t last_tick) {
  tarn_ticks ticks;
  tarn_status status = tarn_ticks_parse(message, &ticks);
  if (status) return status;
  uint64_t end = present_tick(player) + queued_ticks(player);
  if (ticks.first_tick != end || ticks.count != last_tick - end) return TARN_ERROR_GAP;
  player->records = ticks.records;
  return tarn_follower_take(player->follower, message);
}

/* Gives the next chunk to the follower. */
static bool take_next(tarn_player *player, tarn_problem *problem) {
  const chunk_place *place = &player->contents.timeline[player->next++];
  if (!tarn_contents_read(&player->contents, place, problem)) return false;
  tarn_bytes message = tarn_buffer_bytes(&player->contents.payload);
  uint64_t tick = place->header.tick;
  bool keyframe = place->header.type == CHUNK_KEYFRAME;
  return check(keyframe ? take_keyframe(player, message, tick) : take_ticks(player, message, tick), tick,
               problem);
}

/* Plays ticks that are queued, and leaves the last one's record in `record`. */
static bool play(tarn_player *player, uint64_t ticks, tarn_bytes *record, tarn_problem *problem) {
  tarn_status status = TARN_OK;
  for (uint64_t i = 0; i < ticks && !status; i++) status = tarn_ticks_next_record(&player->records, record);
  if (!status) status = tarn_follower_play(player->follower, ticks);
  return check(status, present_tick(player), problem);
}

/* `tick` must not be past the end. */
static bool play_to(tarn_player *player, uint64_t tick, tarn_problem *problem) {
  while (present_tick(player) < tick) {
    uint64_t wanted = tick - present_tick(player), queued = queued_ticks(player);
    tarn_bytes record;
    if (!(queued ? play(player, wanted < queued ? wanted : queued, &record, problem)
                 : take_next(player, problem)))
      return false;
  }
  return true;
}

/* The last keyframe that is not past `tick`. */
static size_t seek_point_before(const recording_contents *contents, uint64_t tick) {
  size_t low = 0, high = contents->count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(contents->timeline[middle].header.tick <= tick ? &low : &high) = middle;
  }
  while (contents->timeline[low].header.type != CHUNK_KEYFRAME) low--;
  return low;
}

static bool seek(tarn_player *player, uint64_t tick, tarn_problem *problem) {
  const tarn_recording_info *info = &player->contents.info;
  if (tick < info->first_tick || tick > info->last_tick)
    return tarn_fail(problem, "there is no tick %" PRIu64 "; the recording runs from %" PRIu64 " to %" PRIu64,
                     tick, info->first_tick, info->last_tick);
  size_t point = seek_point_before(&player->contents, tick);
  if (point >= player->next || tick < present_tick(player)) {
    player->next = point;
    if (!take_next(player, problem)) return false;
  }
  return play_to(player, tick, problem);
}

static bool step(tarn_player *player, tarn_played *played, tarn_problem *problem) {
  *played = (tarn_played){};
  while (!queued_ticks(player)) {
    if (player->next == player->contents.count) return tarn_fail(problem, "the recording has ended");
    bool keyframe = next_header(player)->type == CHUNK_KEYFRAME;
    if (keyframe && next_header(player)->tick == present_tick(player)) {
      player->next++; /* a seek point, which holds nothing new */
      continue;
    }
    played->jumped = keyframe;
    if (!take_next(player, problem)) return false;
    if (keyframe) return true;
  }
  return play(player, 1, &played->record, problem);
}

static bool verify(tarn_player *player, tarn_problem *problem) {
  const recording_contents *contents = &player->contents;
  size_t point = player->next;
  while (point < contents->count && contents->timeline[point].header.type != CHUNK_KEYFRAME) point++;
  if (!play_to(player, contents->timeline[point - 1].header.tick, problem)) return false;
  if (point == contents->count) return true;

  uint64_t tick = present_tick(player), checksum = tarn_world_checksum(tarn_player_world(player));
  if (!take_next(player, problem)) return false;
  bool agrees = present_tick(player) != tick || tarn_world_checksum(tarn_player_world(player)) == checksum;
  return check(agrees ? TARN_OK : TARN_ERROR_CHECKSUM, tick, problem);
}

bool tarn_player_seek(tarn_player *player, uint64_t tick, tarn_problem *problem) {
  return seek(player, tick, problem) || tarn_fail_within(problem, "%s", player->path);
}

bool tarn_player_step(tarn_player *player, tarn_played *played, tarn_problem *problem) {
  return step(player, played, problem) || tarn_fail_within(problem, "%s", player->path);
}

bool tarn_player_verify(tarn_player *player, tarn_problem *problem) {
  return verify(player, problem) || tarn_fail_within(problem, "%s", player->path);
}

tarn_player *tarn_player_open(const char *path, const tarn_compute *compute, tarn_assets *assets,
                              tarn_problem *problem) {
  tarn_player *player = calloc(1, sizeof *player);
  if (player) player->path = strdup(path);
  tarn_status status =
      player && player->path ? tarn_follower_create(compute, &player->follower) : TARN_ERROR_MEMORY;
  if (status) tarn_fail(problem, "%s", tarn_status_message(status));
  if (!status && tarn_contents_open(&player->contents, path, assets, problem) && take_next(player, problem))
    return player;
  tarn_fail_within(problem, "%s", path);
  tarn_player_close(player);
  return nullptr;
}

void tarn_player_close(tarn_player *player) {
  if (!player) return;
  if (player->follower) tarn_follower_destroy(player->follower);
  tarn_contents_close(&player->contents);
  free(player->path);
  free(player);
}

const tarn_recording_info *tarn_player_info(const tarn_player *player) {
  return &player->contents.info;
}

tarn_world *tarn_player_world(tarn_player *player) {
  return tarn_follower_world(player->follower);
}
