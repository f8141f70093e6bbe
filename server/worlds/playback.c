#include "playback.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/recording.h>

#include "log.h"
#include "room_state.h"

/* How long the last picture stays before the recording starts again. */
enum { PAUSE_BEATS = TARN_TICKS_PER_SECOND };

typedef struct playback {
  source source;
  room *room;
  char *path;
  tarn_player *player; /* nullptr if the file can no longer be read */
  uint64_t last_tick;
  int64_t beat_zero;
  bool playing;
} playback;

static const tarn_world *world_of(source *source) {
  playback *playback = (struct playback *)source;
  return playback->player ? tarn_player_world(playback->player) : nullptr;
}

static uint64_t tick_of(playback *playback) {
  return tarn_world_tick(tarn_player_world(playback->player));
}

static void play_from_here(playback *playback, nanoseconds now) {
  playback->beat_zero = clock_beat(now) - (int64_t)tick_of(playback);
  room_set_pace(
      playback->room,
      (pace){.beat_zero = playback->beat_zero, .tick = tick_of(playback), .waiting = !playback->playing});
  feed_start_over(playback->room->feed);
}

static tarn_player *open_player(const char *path, gallery *gallery, const services *services,
                                tarn_problem *problem) {
  tarn_player *player = tarn_player_open(path, &services->compute, gallery_enter(gallery), problem);
  gallery_leave(gallery);
  return player;
}

/* From now on the recording ends before the tick that could not be played. */
static void stop_short(playback *playback, uint64_t tick, tarn_problem *problem, nanoseconds now) {
  room *room = playback->room;
  log_line("%s: the recording plays only up to tick %llu: %s", room->facts.name, (unsigned long long)tick,
           problem->text);
  playback->last_tick = tick;
  tarn_player_close(playback->player);
  playback->player = open_player(playback->path, room->gallery, room->services, problem);
  if (playback->player)
    play_from_here(playback, now);
  else
    log_line("%s: %s", room->facts.name, problem->text);
}

static void rewind_player(playback *playback, nanoseconds now) {
  uint64_t first_tick = tarn_player_info(playback->player)->first_tick;
  tarn_problem problem;
  if (tarn_player_seek(playback->player, first_tick, &problem))
    play_from_here(playback, now);
  else
    stop_short(playback, first_tick, &problem, now);
}

static void play_tick(playback *playback, nanoseconds now) {
  uint64_t tick = tick_of(playback);
  tarn_played played;
  tarn_problem problem;
  if (!tarn_player_step(playback->player, &played, &problem)) {
    stop_short(playback, tick, &problem, now);
  } else if (played.jumped) {
    play_from_here(playback, now);
  } else {
    feed_append(playback->room->feed, tick, played.record);
    feed_publish(playback->room->feed);
    room_set_pace(playback->room, (pace){.beat_zero = playback->beat_zero, .tick = tick + 1});
  }
}

static nanoseconds next_due(playback *playback) {
  if (!playback->player || playback->last_tick == tarn_player_info(playback->player)->first_tick)
    return NEVER;
  uint64_t tick = tick_of(playback);
  return clock_beat_time(playback->beat_zero + (int64_t)tick +
                         (tick < playback->last_tick ? 1 : PAUSE_BEATS));
}

static nanoseconds run(source *source, nanoseconds now) {
  playback *playback = (struct playback *)source;
  bool was_playing = playback->playing;
  playback->playing = feed_is_watched(playback->room->feed);
  if (!playback->player) return NEVER;
  /* Whoever comes to an empty room sees it from the start. */
  if (was_playing && !playback->playing) rewind_player(playback, now);
  if (!was_playing) play_from_here(playback, now);
  if (!playback->playing) return NEVER;
  if (now >= next_due(playback))
    (tick_of(playback) < playback->last_tick ? play_tick : rewind_player)(playback, now);
  return next_due(playback);
}

static void refuse(answer reply) {
  answer_refuse(reply, VERDICT_CONFLICT, "this world is a recording, which cannot be changed");
}

static void submit(source *source, [[maybe_unused]] order *order, [[maybe_unused]] role sender,
                   answer reply) {
  room_count_refusal(((playback *)source)->room);
  refuse(reply);
}

static void upload([[maybe_unused]] source *source, [[maybe_unused]] blob *file,
                   [[maybe_unused]] const char *file_name, [[maybe_unused]] tarn_layer layer,
                   [[maybe_unused]] role sender, answer reply) {
  refuse(reply);
}

static void close_playback([[maybe_unused]] source *source, [[maybe_unused]] bool erase) {}

static void destroy(source *source) {
  playback *playback = (struct playback *)source;
  tarn_player_close(playback->player);
  free(playback->path);
  free(playback);
}

static playback *playback_create(const char *path, gallery *gallery, const services *services,
                                 tarn_problem *problem) {
  playback *playback = malloc(sizeof *playback);
  tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  if (!playback) return nullptr;
  *playback = (struct playback){.source = {run, world_of, submit, upload, nullptr, close_playback, destroy},
                                .path = strdup(path)};
  if (playback->path && gallery) playback->player = open_player(path, gallery, services, problem);
  if (playback->player) return playback;
  destroy(&playback->source);
  return nullptr;
}

room *playback_open(const char *path, room_facts *facts, const services *services, tarn_problem *problem) {
  gallery *gallery = gallery_create();
  playback *playback = playback_create(path, gallery, services, problem);
  if (!playback) {
    gallery_destroy(gallery);
    return nullptr;
  }
  const tarn_recording_info *info = tarn_player_info(playback->player);
  playback->last_tick = info->last_tick;
  room_describe(facts, tarn_player_world(playback->player), info->title);
  room *room = playback->room = room_create(facts, gallery, services, problem);
  if (room)
    room->source = &playback->source;
  else
    destroy(&playback->source);
  return room;
}
