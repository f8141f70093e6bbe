/* While it is watched or commanded, a world runs tick by tick. Otherwise it coasts: it sleeps through
 * ticks that change nothing, and runs the others in batches, which fuse. The results are the same. */
#include "local.h"

#include <math.h>
#include <stdlib.h>

#include "hint.h"
#include "inbox.h"
#include "log.h"
#include "room_state.h"
#include "saves/keeper.h"

enum { LARGEST_BATCH = 30, ALWAYS_CATCH_UP_TICKS = 2 * TARN_TICKS_PER_SECOND };
/* A command or a viewer may have to wait for one batch. */
static constexpr double BATCH_SECONDS = 0.004;
/* A world that would need longer than this to catch up lets the time go. */
static constexpr double CATCH_UP_SECONDS = 1;

typedef struct local {
  source source;
  room *room;
  tarn_authority *authority;
  tarn_world *world;
  keeper *keeper;
  inbox inbox;
  int64_t beat_zero;
  bool started, live;
  double tick_seconds; /* a running average */
  log_limit heavy_log, script_log;
} local;

static uint64_t least(uint64_t a, uint64_t b) {
  return a < b ? a : b;
}

static uint64_t ticks_owed(const local *local, nanoseconds now) {
  int64_t owed = clock_beat(now) - local->beat_zero - (int64_t)tarn_world_tick(local->world);
  return owed > 0 ? (uint64_t)owed : 0;
}

static uint64_t batch_size(const local *local) {
  return (uint64_t)fmax(1, fmin(LARGEST_BATCH, BATCH_SECONDS / local->tick_seconds));
}

static void count_ticks(local *local, uint64_t ticks, nanoseconds start) {
  nanoseconds spent = services_now(local->room->services) - start;
  local->tick_seconds += ((double)spent / SECOND / (double)ticks - local->tick_seconds) / 8;
  room_count_ticks(local->room, ticks, spent);
}

static void coast(local *local, nanoseconds now) {
  tarn_authority_run(local->authority,
                     least(ticks_owed(local, now), tarn_authority_idle_ticks(local->authority)));
  uint64_t ticks = least(ticks_owed(local, now), batch_size(local));
  if (ticks == 0) return;
  tarn_authority_run(local->authority, ticks);
  count_ticks(local, ticks, now);
}

/* Each refusal is answered here. */
static bool is_allowed(local *local, const letter *letter, const tarn_command *command) {
  const tarn_settings *settings = tarn_world_settings(local->world);
  tarn_access access = tarn_command_access(command, local->room->facts.kind);
  outcome refusal = {.verdict = VERDICT_UNAVAILABLE};
  if (letter->sender < ROLE_ADMIN && access == TARN_ACCESS_ADMIN)
    answer_refuse(letter->reply, VERDICT_FORBIDDEN, "this command needs the admin token");
  else if (letter->sender < ROLE_ADMIN && access == TARN_ACCESS_EDIT && settings->locked)
    answer_locked(letter->reply);
  else if (letter->is_edit && !keeper_accepts_edits(local->keeper, &refusal.problem))
    answer_with(letter->reply, &refusal);
  else
    return true;
  return false;
}

/* Returns whether the command was applied. If not, its answer is seen to. */
static bool apply(local *local, letter *letter) {
  tarn_bytes encoded = tarn_buffer_bytes(&letter->order.encoded);
  tarn_command command;
  tarn_status status = tarn_command_decode(&encoded, &command);
  if (status == TARN_OK && command.op == TARN_OP_HINT) {
    hint_request(local->room->services->solvers, local->world, letter->reply);
    return false;
  }
  letter->is_edit = status == TARN_OK && tarn_command_changes_setup(&command, local->room->facts.kind);
  if (status != TARN_OK || is_allowed(local, letter, &command)) {
    if (status == TARN_OK) status = tarn_authority_submit(local->authority, &command);
    if (status == TARN_OK) return true;
    answer_refuse(letter->reply, VERDICT_CONFLICT, "%s", tarn_status_message(status));
  }
  room_count_refusal(local->room);
  return false;
}

static void apply_waiting(local *local, letters *applied) {
  letters taken = STAILQ_HEAD_INITIALIZER(taken);
  inbox_take(&local->inbox, &taken);
  for (letter *next; (next = letters_pop(&taken));) {
    if (apply(local, next))
      STAILQ_INSERT_TAIL(applied, next, link);
    else
      letter_free(next);
  }
}

static void share_settings(local *local) {
  const tarn_settings *settings = tarn_world_settings(local->world);
  if (!settings) return;
  atomic_store(&local->room->players_may_edit, !settings->locked);
  gallery_show(local->room->gallery, settings->images);
}

static pace pace_of(const local *local, uint64_t horizon) {
  return (pace){.beat_zero = local->beat_zero, .tick = tarn_world_tick(local->world), .horizon = horizon};
}

static void acknowledge(local *local, letters *applied, uint64_t tick) {
  room *room = local->room;
  /* Whoever has the answer must find the room changed. */
  share_settings(local);
  room_set_pace(room, pace_of(local, 0));
  for (letter *next; (next = letters_pop(applied)); letter_free(next)) {
    room_count_command(room);
    keeper_acknowledge(local->keeper, next->reply, tick, next->is_edit);
  }
}

static void run_tick(local *local, bool watched, bool publish) {
  feed *feed = local->room->feed;
  nanoseconds start = services_now(local->room->services);
  uint64_t tick = tarn_world_tick(local->world);
  letters applied = STAILQ_HEAD_INITIALIZER(applied);
  apply_waiting(local, &applied);
  tarn_bytes record;
  if (tarn_authority_finish_tick(local->authority, watched, &record) == TARN_OK)
    feed_append(feed, tick, record);
  else
    feed_start_over(feed);
  if (publish) feed_publish(feed);
  count_ticks(local, 1, start);
  if (!STAILQ_EMPTY(&applied)) acknowledge(local, &applied, tick);
}

/* Measures how late the world is, and lets time go if it cannot be made up. */
static void keep_time(local *local, nanoseconds now, bool ticked) {
  room *room = local->room;
  uint64_t owed = ticks_owed(local, now);
  double allowed = fmax(ALWAYS_CATCH_UP_TICKS, CATCH_UP_SECONDS / local->tick_seconds);
  int64_t slip = (double)owed > allowed ? (int64_t)(owed - (uint64_t)allowed) : 0;
  local->beat_zero += slip;
  if (slip && log_due(&local->heavy_log))
    log_line("%s: too heavy for real time, at %.1f ms a tick; it runs slow", room->facts.name,
             local->tick_seconds * 1000);
  nanoseconds last_due = clock_beat_time(local->beat_zero + (int64_t)tarn_world_tick(local->world));
  pthread_mutex_lock(&room->lock);
  room->totals.slipped_seconds += (double)slip / TARN_TICKS_PER_SECOND;
  if (ticked) room->totals.lag_seconds = fmax(0, (double)(now - last_due) / SECOND);
  keeper_report(local->keeper, &room->totals);
  pthread_mutex_unlock(&room->lock);
}

static void report_script(local *local) {
  uint64_t tick;
  tarn_status refusal = tarn_authority_take_refusal(local->authority, &tick);
  if (refusal != TARN_OK && log_due(&local->script_log))
    log_line("%s: a script command was skipped at tick %llu: %s", local->room->facts.name,
             (unsigned long long)tick, tarn_status_message(refusal));
}

/* The tick at which the world must next have arrived. */
static uint64_t find_horizon(const local *local) {
  uint64_t tick = tarn_world_tick(local->world);
  if (local->live) return tick + 1;
  /* A day's sleep costs nothing, and keeps the sums below far from overflow. */
  uint64_t day = (uint64_t)24 * 60 * 60 * TARN_TICKS_PER_SECOND;
  return tick + least(tarn_authority_idle_ticks(local->authority), day) + batch_size(local);
}

static nanoseconds run(source *source, nanoseconds now) {
  local *local = (struct local *)source;
  room *room = local->room;
  uint64_t first_tick = tarn_world_tick(local->world);
  /* The first tick is due at once, so that nobody sees the world before its script has built it. */
  if (!local->started) local->beat_zero = clock_beat(now) - (int64_t)first_tick - 1;
  local->started = true;

  if (!local->live) coast(local, now);
  bool watched = feed_is_watched(room->feed);
  if (watched || local->live || !inbox_is_empty(&local->inbox))
    for (uint64_t left = least(ticks_owed(local, now), batch_size(local)); left > 0; left--)
      run_tick(local, watched, left == 1);
  local->live = watched || !inbox_is_empty(&local->inbox);

  share_settings(local);
  report_script(local);
  nanoseconds save_due = keeper_run(local->keeper, now);
  keep_time(local, services_now(room->services), tarn_world_tick(local->world) != first_tick);
  uint64_t horizon = find_horizon(local);
  room_set_pace(room, pace_of(local, local->live ? 0 : horizon));
  nanoseconds tick_due = clock_beat_time(local->beat_zero + (int64_t)horizon);
  return tick_due < save_due ? tick_due : save_due;
}

static const tarn_world *world_of(source *source) {
  return ((local *)source)->world;
}

static void submit(source *source, order *order, role sender, answer reply) {
  local *local = (struct local *)source;
  inbox_result result = inbox_add(&local->inbox, order, sender, reply);
  if (result == INBOX_FIRST) sleeper_poke(&local->room->thread);
  if (result == INBOX_REFUSED) room_count_refusal(local->room);
}

static void close_local(source *source, bool erase) {
  local *local = (struct local *)source;
  inbox_close(&local->inbox);
  if (local->started && !local->live) coast(local, services_now(local->room->services));
  keeper_close(local->keeper, erase);
}

static void destroy(source *source) {
  local *local = (struct local *)source;
  keeper_destroy(local->keeper);
  inbox_destroy(&local->inbox);
  tarn_authority_destroy(local->authority);
  free(local);
}

bool local_attach(room *room, const tarn_scene *scene, save *save, tarn_problem *problem) {
  local *local = malloc(sizeof *local);
  keeper *keeper = local ? keeper_create(room, scene, save) : nullptr;
  if (!keeper) {
    free(local);
    save_close(save);
    tarn_authority_destroy(scene->authority);
    return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  }
  *local = (struct local){
      .source = {.run = run, .world = world_of, .submit = submit, .close = close_local, .destroy = destroy},
      .room = room,
      .authority = scene->authority,
      .world = tarn_authority_world(scene->authority),
      .keeper = keeper};
  inbox_init(&local->inbox);
  room->source = &local->source;
  return keeper_resume(keeper, problem);
}
