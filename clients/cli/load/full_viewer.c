#include "full_viewer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../common.h"

enum { REMEMBERED_TICKS = 1024 };

typedef struct member {
  const char *kind;
  tally *totals;
  tarn_client *client; /* nullptr if it could not connect */
  bool ready;
} member;

/* One at a time: in libwebsockets, a new context spoils another's TLS handshake. */
static member join(const full_viewer_plan *plan, const char *kind) {
  static pthread_mutex_t door = PTHREAD_MUTEX_INITIALIZER;
  tarn_problem problem;
  pthread_mutex_lock(&door);
  member self = {kind, plan->totals, tarn_client_open(&plan->remote, &problem), false};
  pthread_mutex_unlock(&door);
  if (!self.client) tally_error(self.totals, "a %s: %s", kind, problem.text);
  return self;
}

static void become_ready(member *self) {
  if (!self->ready) self->totals->full_viewers_ready++;
  self->ready = true;
}

static void leave(member *self) {
  become_ready(self); /* nobody should wait for one that has failed */
  tarn_client_close(self->client);
}

/* False when the test is over, or the connection is. */
static bool next_event(member *self, int timeout_ms, tarn_event *event) {
  tarn_problem problem;
  if (!self->client || self->totals->phase == LOAD_OVER) return false;
  if (!tarn_client_next(self->client, timeout_ms, event, &problem)) {
    tally_error(self->totals, "a %s: %s", self->kind, problem.text);
    return false;
  }
  if (event->type == TARN_EVENT_MESSAGE && event->data.data[0] == TARN_MESSAGE_TICKS) become_ready(self);
  return true;
}

void *run_decoder(void *argument) {
  member self = join(argument, "decoder");
  tarn_follower *follower = nullptr;
  require_ok(tarn_follower_create(nullptr, &follower));
  for (tarn_event event; next_event(&self, INTERRUPT_CHECK_MS, &event);) {
    if (event.type != TARN_EVENT_MESSAGE) continue;
    tarn_status status = tarn_client_receive(self.client, follower, event.data);
    if (!status) status = tarn_client_play(self.client, follower, UINT64_MAX);
    if (status) tally_error(self.totals, "a decoder: %s", tarn_status_message(status));
  }
  self.totals->checksums += tarn_follower_progress(follower).checksums;
  tarn_follower_destroy(follower);
  leave(&self);
  return nullptr;
}

/* One command is in flight at a time. Its frame may come before its reply does. */
typedef struct sender {
  member viewer;
  unsigned short random[3];
  double interval, next_due, sent_at;
  bool awaiting_reply, awaiting_frame;
  uint64_t awaited_tick, next_tick;
  double arrivals[REMEMBERED_TICKS];
} sender;

static void send_disturbance(sender *self) {
  const tarn_hello *hello = tarn_client_hello(self->viewer.client);
  double across = erand48(self->random), down = erand48(self->random);
  char text[128];
  if (hello->kind == TARN_WORLD_POND)
    snprintf(text, sizeof text, "{\"op\":\"drop\",\"x\":%d,\"y\":%d,\"radius\":8,\"strength\":-1024}",
             (int)(across * hello->width), (int)(down * hello->height));
  else
    snprintf(text, sizeof text, "{\"op\":\"tilt\",\"bottle\":0,\"angle\":%d}", (int)(across * 30));
  tarn_problem problem;
  self->sent_at = monotonic_seconds();
  self->next_due =
      self->sent_at + self->interval * (0.5 + erand48(self->random)); /* at every phase of a tick */
  self->awaiting_reply = true;
  require(tarn_client_send(self->viewer.client, text, strlen(text), &problem), &problem);
}

static void note_event(sender *self, const tarn_event *event) {
  tarn_ticks ticks;
  if (event->type == TARN_EVENT_MESSAGE && tarn_ticks_parse(event->data, &ticks) == TARN_OK) {
    double now = monotonic_seconds();
    self->next_tick = ticks.first_tick + ticks.count;
    for (uint64_t tick = ticks.first_tick; tick < self->next_tick; tick++)
      self->arrivals[tick % REMEMBERED_TICKS] = now;
  } else if (event->type == TARN_EVENT_REPLY) {
    if (!event->ok)
      tally_error(self->viewer.totals, "a sender was refused: %s", (const char *)event->data.data);
    self->awaiting_reply = false;
    self->awaiting_frame = event->ok;
    self->awaited_tick = event->tick;
  }
  if (!self->awaiting_frame || self->next_tick <= self->awaited_tick) return;
  self->awaiting_frame = false;
  self->viewer.totals->commands++;
  double seconds = self->arrivals[self->awaited_tick % REMEMBERED_TICKS] - self->sent_at;
  histogram_add(&self->viewer.totals->command_to_frame, seconds * 1000);
}

/* Sends if it is time to, and returns how long to wait for events. */
static int take_turn(sender *self) {
  double now = monotonic_seconds();
  if (self->viewer.totals->phase != LOAD_MEASURING) {
    self->next_due = now + self->interval * erand48(self->random);
    return INTERRUPT_CHECK_MS;
  }
  bool busy = self->awaiting_reply || self->awaiting_frame;
  if (!busy && now >= self->next_due) send_disturbance(self);
  return busy ? INTERRUPT_CHECK_MS : (int)ceil(fmin((self->next_due - now) * 1000, INTERRUPT_CHECK_MS));
}

void *run_sender(void *argument) {
  static atomic_ushort next_seed;
  const full_viewer_plan *plan = argument;
  sender self = {.viewer = join(plan, "sender"),
                 .random = {1, 2, next_seed++},
                 .interval = 1 / plan->commands_per_second};
  for (tarn_event event; self.viewer.client && next_event(&self.viewer, take_turn(&self), &event);)
    note_event(&self, &event);
  leave(&self.viewer);
  return nullptr;
}
