#include <stdlib.h>
#include <string.h>
#include <tarn/scene.h>

#include "json_text.h"
#include "room_state.h"

static nanoseconds run(void *context, nanoseconds now) {
  room *room = context;
  nanoseconds due = room->source->run(room->source, now);
  const tarn_world *world = room->source->world(room->source);
  if (world) feed_serve(room->feed, world);
  room_start_errands(room, world);
  return due;
}

room *room_create(const room_facts *facts, gallery *gallery, const services *services,
                  tarn_problem *problem) {
  static atomic_uint_fast64_t rooms_made;
  room *room = malloc(sizeof *room);
  if (room) {
    *room = (struct room){.holders = 1, .facts = *facts, .services = services, .gallery = gallery};
    room->number = ++rooms_made;
    room->since_ms = clock_unix_ms(clock_now());
    pthread_mutex_init(&room->lock, nullptr);
    STAILQ_INIT(&room->awaiting_copy);
    sleeper_init(&room->thread, run, room);
    memo_init(&room->thumbnail);
    room->feed = feed_create(&room->facts, services->encoders, room_waker(room));
    if (room->feed && gallery) return room;
    room_release(room);
  } else {
    gallery_destroy(gallery);
  }
  tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  return nullptr;
}

void room_describe(room_facts *facts, const tarn_world *world, const char *title) {
  const tarn_pond *pond = tarn_world_pond(world);
  facts->kind = tarn_world_kind_of(world);
  facts->width = pond ? tarn_pond_width(pond) : 0;
  facts->height = pond ? tarn_pond_height(pond) : 0;
  room_set_title(facts, title);
}

void room_set_title(room_facts *facts, const char *title) {
  tarn_problem printable;
  tarn_fail(&printable, "%.*s", ROOM_TITLE_SIZE - 1, title);
  memcpy(facts->title, printable.text, strlen(printable.text) + 1);
}

bool room_set_name(room_facts *facts, const char *name, tarn_problem *problem) {
  size_t length = strlen(name);
  tarn_problem printable;
  tarn_fail(&printable, "%s", name);
  bool is_dots = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
  if (length == 0 || length >= ROOM_NAME_SIZE || is_dots || strchr(name, '/') ||
      strcmp(name, printable.text) != 0)
    return tarn_fail(problem,
                     "\"%.100s\" cannot name a world: a name is 1 to %d bytes of printable UTF-8 with no "
                     "slash, and not \".\" or \"..\"",
                     name, ROOM_NAME_SIZE - 1);
  memcpy(facts->name, name, length + 1);
  return true;
}

bool room_start(room *room, tarn_problem *problem) {
  /* The first run sets the pace, so the room's status is right from now on. */
  sleeper_run(&room->thread, services_now(room->services));
  return room->services->fake_clock || sleeper_start(&room->thread, "tarn-world") ||
         tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_THREAD));
}

void room_close(room *room, bool erase) {
  pthread_mutex_lock(&room->lock);
  bool was_closed = room->closed;
  room->closed = true;
  pthread_mutex_unlock(&room->lock);
  if (was_closed) return;
  sleeper_stop(&room->thread);
  room_start_errands(room, nullptr);
  if (room->source) room->source->close(room->source, erase);
  if (room->feed) feed_close(room->feed);
}

room *room_hold(room *room) {
  atomic_fetch_add(&room->holders, 1);
  return room;
}

void room_release(room *room) {
  if (!room || atomic_fetch_sub(&room->holders, 1) > 1) return;
  room_close(room, false);
  if (room->source) room->source->destroy(room->source);
  feed_destroy(room->feed);
  gallery_destroy(room->gallery);
  memo_destroy(&room->thumbnail);
  sleeper_destroy(&room->thread);
  pthread_mutex_destroy(&room->lock);
  free(room);
}

waker room_waker(room *room) {
  return (waker){sleeper_poke, &room->thread};
}

const room_facts *room_facts_of(const room *room) {
  return &room->facts;
}

void room_set_pace(room *room, pace pace) {
  pthread_mutex_lock(&room->lock);
  room->pace = pace;
  pthread_mutex_unlock(&room->lock);
}

room_status room_status_of(room *room) {
  pthread_mutex_lock(&room->lock);
  room_status status = room->totals;
  pace pace = room->pace;
  pthread_mutex_unlock(&room->lock);
  int64_t beat = clock_beat(services_now(room->services));
  if (pace.waiting) pace.beat_zero = beat - (int64_t)pace.tick;
  int64_t beats = beat - pace.beat_zero;
  uint64_t due = beats > 0 ? (uint64_t)beats : 0, counted = due < pace.horizon ? due : pace.horizon;
  status.tick = counted > pace.tick ? counted : pace.tick;
  status.tick_zero_ms =
      clock_unix_ms(0) + ((double)pace.beat_zero + pace.beat_fraction) * 1000 / TARN_TICKS_PER_SECOND;
  feed_report(room->feed, &status);
  return status;
}

static bool read_command(room *room, json_t *json, order *order, tarn_problem *problem) {
  const room_facts *facts = &room->facts;
  tarn_command_target target = {facts->kind, facts->width, facts->height, gallery_enter(room->gallery)};
  tarn_command command;
  bool read = tarn_command_from_json(json, &target, &command, problem);
  if (read) {
    order->cost = tarn_command_cost(&command, facts->width, facts->height);
    tarn_command_encode(&command, &order->encoded);
  }
  gallery_leave(room->gallery);
  return read;
}

/* An origin gets the command as JSON, because only it has the images that one may name. */
static bool read_for_origin(room *room, json_t *json, order *order, tarn_problem *problem) {
  const char *op = json_string_value(json_object_get(json, "op"));
  if (op && strcmp(op, "image") == 0)
    order->cost =
        tarn_command_cost(&(tarn_command){.op = TARN_OP_IMAGE}, room->facts.width, room->facts.height);
  else if (!read_command(room, json, order, problem))
    return false;
  tarn_buffer_clear(&order->encoded);
  json_append(json, JSON_COMPACT, &order->encoded);
  return true;
}

bool room_read_order(room *room, json_t *command, order *order, tarn_problem *problem) {
  *order = (struct order){};
  bool read = room->source->fetch ? read_for_origin(room, command, order, problem)
                                  : read_command(room, command, order, problem);
  if (read && order->encoded.failed) read = tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  if (read) return true;
  tarn_buffer_free(&order->encoded);
  room_count_refusal(room);
  return false;
}

void room_submit(room *room, order *order, role sender, answer reply) {
  if (sender >= ROLE_PLAY) {
    room->source->submit(room->source, order, sender, reply);
  } else {
    room_count_refusal(room);
    answer_refuse(reply, VERDICT_FORBIDDEN, "you are watching only; commands need the play or admin token");
  }
  tarn_buffer_free(&order->encoded);
}

void room_count_ticks(room *room, uint64_t ticks, nanoseconds spent) {
  pthread_mutex_lock(&room->lock);
  room->totals.ticks_run += ticks;
  room->totals.tick_seconds += (double)spent / SECOND;
  pthread_mutex_unlock(&room->lock);
}

void room_count_command(room *room) {
  pthread_mutex_lock(&room->lock);
  room->totals.commands++;
  pthread_mutex_unlock(&room->lock);
}

void room_count_refusal(room *room) {
  pthread_mutex_lock(&room->lock);
  room->totals.commands_refused++;
  pthread_mutex_unlock(&room->lock);
}

void answer_closed(answer reply) {
  answer_refuse(reply, VERDICT_UNAVAILABLE, "the world has closed");
}

void answer_locked(answer reply) {
  answer_refuse(reply, VERDICT_FORBIDDEN, "the world is locked: only an admin can edit it, or unlock it");
}
