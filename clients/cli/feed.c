#include "feed.h"

#include <inttypes.h>
#include <math.h>

#include "script.h"

enum { DEFAULT_SCENE_TICKS = 10 * TARN_TICKS_PER_SECOND };

feed_options feed_default_options(void) {
  return (feed_options){
      .remote = tarn_client_default_options(nullptr), .from = -1, .ticks = -1, .seconds = -1};
}

option_spec from_option(feed_options *options) {
  return (option_spec){"from", "N", "Start after N ticks (default: the source's start, or now)",
                       .integer = &options->from, .most = MOST_TICKS};
}

option_spec ticks_option(feed_options *options) {
  return (option_spec){"ticks",           "N", "Go on for N ticks", .integer = &options->ticks, .least = 1,
                       .most = MOST_TICKS};
}

option_spec seconds_option(feed_options *options) {
  return (option_spec){
      "seconds",     "S",        "Go on for S seconds of 60 ticks", .number = &options->seconds,
      .least = 0.01, .most = 1e9};
}

tarn_world *feed_world(feed *self) {
  if (self->scene.authority) return tarn_authority_world(self->scene.authority);
  return self->player ? tarn_player_world(self->player) : tarn_follower_world(self->live.follower);
}

static uint64_t present_tick(feed *self) {
  return tarn_world_tick(feed_world(self));
}

static feed_change next_live_change(feed *self, tarn_bytes *record) {
  live *source = &self->live;
  while (!interrupted() && !source->rewound) {
    if (live_queued_ticks(source)) {
      if (live_play(source, 1, record)) return FEED_TICK;
      continue;
    }
    tarn_event event;
    self->lost = !remote_try_next(source->client, INTERRUPT_CHECK_MS, &event);
    if (self->lost) break;
    if (live_take(source, &event)) return FEED_JUMP;
  }
  if (source->rewound) warn_user("stopping, because the world has begun its ticks again");
  return FEED_END;
}

/* Joiners share keyframes, so one may be older than the ticks that this feed has already given. */
static feed_change step_live(feed *self, tarn_bytes *record) {
  uint64_t reached = present_tick(self);
  feed_change change = next_live_change(self, record);
  if (change != FEED_JUMP) return change;
  while (change != FEED_END && present_tick(self) < reached) change = next_live_change(self, record);
  return change == FEED_END ? FEED_END : FEED_JUMP;
}

static feed_change step_recording(feed *self, tarn_bytes *record) {
  tarn_problem problem;
  tarn_played played;
  require(tarn_player_step(self->player, &played, &problem), &problem);
  *record = played.record;
  return played.jumped ? FEED_JUMP : FEED_TICK;
}

feed_change feed_step(feed *self, tarn_bytes *record) {
  if (interrupted() || present_tick(self) >= self->last_tick) return FEED_END;
  if (self->player) return step_recording(self, record);
  if (!self->scene.authority) return step_live(self, record);
  require_ok(tarn_authority_finish_tick(self->scene.authority, true, record));
  report_refusal(self->scene.authority);
  return FEED_TICK;
}

bool feed_run_to(feed *self, uint64_t tick) {
  if (interrupted() || tick > self->last_tick) return false;
  if (tick <= present_tick(self)) return true;
  tarn_problem problem;
  tarn_bytes record;
  if (self->scene.authority) run_script(self->scene.authority, tick - present_tick(self));
  if (self->player) require(tarn_player_seek(self->player, tick, &problem), &problem);
  while (present_tick(self) < tick)
    if (feed_step(self, &record) == FEED_END) return false;
  return true;
}

/* Each way of opening returns the tick at which its source stands. */
static uint64_t open_live(feed *self, const char *url, tarn_client_options remote) {
  tarn_bytes record;
  remote.url = url;
  self->live = live_follow(remote_open(&remote), &self->crew.compute, self->assets);
  const tarn_hello *hello = tarn_client_hello(self->live.client);
  self->title = hello->title;
  if (next_live_change(self, &record) == FEED_END) exit_failure("no frame has arrived");
  return hello->tick > present_tick(self) ? hello->tick : present_tick(self);
}

static uint64_t open_recording(feed *self, const char *path) {
  tarn_problem problem;
  self->player = tarn_player_open(path, &self->crew.compute, self->assets, &problem);
  if (!self->player) exit_failure("%s", problem.text);
  const tarn_recording_info *info = tarn_player_info(self->player);
  self->title = info->title;
  self->last_tick = info->last_tick;
  return info->first_tick;
}

static uint64_t open_scene(feed *self, const char *path) {
  self->scene = load_scene(path, &self->crew.compute, self->assets);
  self->title = self->scene.title;
  return 0;
}

static void choose_stretch(feed *self, uint64_t earliest, const feed_options *options) {
  uint64_t from = options->from < 0 ? earliest : (uint64_t)options->from;
  if (from < earliest)
    exit_failure("tick %" PRIu64 " is past; the source starts at %" PRIu64, from, earliest);
  if (!feed_run_to(self, from)) exit_failure("the source ends before tick %" PRIu64, from);
  self->first_tick = present_tick(self);

  int64_t length = options->seconds < 0 ? options->ticks : llround(options->seconds * TARN_TICKS_PER_SECOND);
  if (length < 0 && self->scene.authority) length = DEFAULT_SCENE_TICKS;
  if (length >= 0 && self->first_tick + length < self->last_tick) self->last_tick = self->first_tick + length;
}

void feed_open(feed *self, const char *source, const feed_options *options) {
  if (options->ticks >= 0 && options->seconds >= 0) exit_wrong_call("give --ticks or --seconds, not both");
  *self = (feed){
      .assets = require_memory(tarn_assets_create()), .crew = options->crew, .last_tick = FEED_ENDLESS};
  workers_start(&self->crew);
  uint64_t earliest = is_url(source)              ? open_live(self, source, options->remote)
                      : tarn_is_recording(source) ? open_recording(self, source)
                                                  : open_scene(self, source);
  choose_stretch(self, earliest, options);
}

bool feed_close(feed *self) {
  if (self->scene.authority) tarn_authority_destroy(self->scene.authority);
  if (self->live.client) live_close(&self->live);
  tarn_player_close(self->player);
  tarn_assets_destroy(self->assets);
  workers_stop(&self->crew);
  return !self->lost;
}
