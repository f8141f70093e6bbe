#include "crowd.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

#include "../common.h"

enum { MOST_HANDSHAKES = 128, EVENT_BATCH = 1024, READ_SIZE = 128 << 10, SMALL_WINDOW = 16 << 10 };

static constexpr double NAP = 0.001;
static constexpr double CHORES_INTERVAL = 0.02;
static constexpr double LONGEST_STAY = 2;
static constexpr double LONGEST_BATCH = 1;

static void note_change(crowd *self, const light_viewer *viewer, viewer_state before) {
  self->census[viewer->habit][before]--;
  self->census[viewer->habit][viewer->state]++;
}

static void set_state(crowd *self, light_viewer *viewer, viewer_state state) {
  viewer_state before = viewer->state;
  viewer->state = state;
  note_change(self, viewer, before);
}

/* A server may rightly drop a viewer that does not keep up. */
static void lose(crowd *self, light_viewer *viewer, const char *how) {
  bool lagging = viewer->habit == HABIT_SLOW || viewer->habit == HABIT_STALLED;
  if (!lagging || viewer->state < VIEWER_JOINING) tally_error(self->shared.totals, "a viewer %s", how);
  line_close(&viewer->socket);
  set_state(self, viewer, VIEWER_GONE);
}

static void watch_for(const crowd *self, light_viewer *viewer, int change, uint32_t events) {
  struct epoll_event interest = {.events = events, .data.ptr = viewer};
  if (epoll_ctl(self->poller, change, viewer->socket.descriptor, &interest))
    exit_failure("cannot watch a socket: %s", strerror(errno));
}

static void dial(crowd *self, light_viewer *viewer) {
  bool lagging = viewer->habit == HABIT_SLOW || viewer->habit == HABIT_STALLED;
  viewer->frames = (skimmer){};
  viewer->leaves_at = monotonic_seconds() + drand48() * LONGEST_STAY;
  set_state(self, viewer, VIEWER_CONNECTING);
  if (line_open(&viewer->socket, &self->to, lagging ? SMALL_WINDOW : 0)) {
    watch_for(self, viewer, EPOLL_CTL_ADD, EPOLLOUT);
    return;
  }
  tarn_problem problem;
  tarn_fail(&problem, "could not connect: %s", strerror(errno));
  lose(self, viewer, problem.text);
}

static void request_upgrade(crowd *self, light_viewer *viewer) {
  ssize_t sent = line_request_upgrade(&viewer->socket, &self->to);
  if (sent == LINE_BROKEN) {
    lose(self, viewer, "could not connect");
    return;
  }
  watch_for(self, viewer, EPOLL_CTL_MOD, EPOLLIN);
  if (sent != LINE_NOT_YET) set_state(self, viewer, VIEWER_UPGRADING);
}

/* Slow and stalled viewers stop listening for input once they are in. */
static void note_progress(crowd *self, light_viewer *viewer, viewer_state before, double now) {
  note_change(self, viewer, before);
  if (viewer->state == VIEWER_FOLLOWING) self->last_join = now;
  if (viewer->state == VIEWER_FOLLOWING && viewer->habit == HABIT_LATE) self->last_late_join = now;
  if (before == VIEWER_UPGRADING && (viewer->habit == HABIT_SLOW || viewer->habit == HABIT_STALLED))
    watch_for(self, viewer, EPOLL_CTL_DEL, 0);
}

/* Returns how many bytes it read. */
static size_t receive(crowd *self, light_viewer *viewer, size_t most) {
  static uint8_t input[READ_SIZE];
  ssize_t size = line_read(&viewer->socket, input, most < READ_SIZE ? most : READ_SIZE);
  if (size == LINE_BROKEN) lose(self, viewer, "was disconnected");
  if (size <= 0) return 0;
  double now = monotonic_seconds();
  viewer_state before = viewer->state;
  tarn_problem problem;
  if (light_viewer_take(viewer, (tarn_bytes){input, size}, now, &self->shared, &problem)) {
    if (viewer->state != before) note_progress(self, viewer, before, now);
    return size;
  }
  viewer->state = before;
  lose(self, viewer, problem.text);
  return 0;
}

static void sip(crowd *self, light_viewer *viewer, double seconds) {
  size_t allowance = (size_t)ceil((double)self->plan.slow_bits_per_second / 8 * seconds), got = 1;
  while (allowance && got) {
    got = receive(self, viewer, allowance);
    allowance -= got;
  }
}

static void do_chores(crowd *self, double now) {
  for (int i = (int)self->plan.counts[HABIT_STEADY]; i < self->dialled; i++) {
    light_viewer *viewer = &self->viewers[i];
    bool inside = viewer->state == VIEWER_JOINING || viewer->state == VIEWER_FOLLOWING;
    if (viewer->habit == HABIT_SLOW && inside) sip(self, viewer, now - self->last_chores);
    if (viewer->habit != HABIT_FLAPPING || now < viewer->leaves_at) continue;
    line_close(&viewer->socket);
    dial(self, viewer);
    self->flaps++;
  }
  self->last_chores = now;
}

/* Only so many steady viewers knock at once, or the server's listen queue would overflow. */
static void dial_more(crowd *self) {
  const int *steady = self->census[HABIT_STEADY];
  while (self->dialled < self->invited &&
         steady[VIEWER_CONNECTING] + steady[VIEWER_UPGRADING] < MOST_HANDSHAKES)
    dial(self, &self->viewers[self->dialled++]);
}

/* It naps, and never sleeps on the sockets. On one machine the server would otherwise pay for
 * waking this thread with every message, as it does for no real viewer. */
void crowd_serve(crowd *self) {
  struct epoll_event ready[EVENT_BATCH];
  double began = monotonic_seconds();
  dial_more(self);
  if (began - self->last_chores >= CHORES_INTERVAL) do_chores(self, began);
  int count = epoll_wait(self->poller, ready, EVENT_BATCH, 0);
  bool more_waiting = count == EVENT_BATCH;
  for (int i = 0; i < count; i++) {
    light_viewer *viewer = ready[i].data.ptr;
    if (viewer->state == VIEWER_CONNECTING)
      request_upgrade(self, viewer);
    else
      more_waiting |= receive(self, viewer, READ_SIZE) >= SMALL_WINDOW;
  }
  if (!more_waiting) sleep_until(began + NAP);
}

static double unix_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void crowd_start(crowd *self, const crowd_plan *plan, destination to, tally *totals) {
  double now = monotonic_seconds();
  *self = (crowd){.plan = *plan,
                  .to = to,
                  .shared = {.totals = totals, .unix_ms_at_zero = unix_ms() - now * 1000},
                  .poller = epoll_create1(EPOLL_CLOEXEC),
                  .invited = (int)plan->counts[HABIT_STEADY],
                  .last_join = now,
                  .last_chores = now};
  if (self->poller < 0) exit_failure("cannot watch sockets: %s", strerror(errno));
  for (habit kind = 0; kind < HABIT_COUNT; kind++) self->count += (int)plan->counts[kind];
  light_viewer *next = self->viewers = require_memory(calloc(self->count, sizeof *next));
  double tick_zero_ms = tarn_client_hello(to.client)->tick_zero_ms;
  for (habit kind = 0; kind < HABIT_COUNT; kind++) {
    self->census[kind][VIEWER_ABSENT] = (int)plan->counts[kind];
    for (int i = 0; i < plan->counts[kind]; i++)
      *next++ = (light_viewer){.socket.descriptor = -1, .habit = kind, .tick_zero_ms = tick_zero_ms};
  }
}

void crowd_invite_the_rest(crowd *self) {
  self->invited = self->count;
}

void crowd_stop(crowd *self) {
  for (int i = 0; i < self->count; i++) line_close(&self->viewers[i].socket);
  close(self->poller);
  free(self->viewers);
  destination_free(&self->to);
}

int crowd_still_joining(const crowd *self, habit kind) {
  return (int)self->plan.counts[kind] - self->census[kind][VIEWER_FOLLOWING] -
         self->census[kind][VIEWER_GONE];
}

/* Ticks come in batches, so the time runs from one message to another, unless they have stopped. */
double crowd_slowest_rate(const crowd *self, double now) {
  double slowest = INFINITY;
  for (int i = 0; i < self->plan.counts[HABIT_STEADY]; i++) {
    const light_viewer *viewer = &self->viewers[i];
    double end = viewer->state == VIEWER_GONE ? now : fmax(viewer->last_tick_at, now - LONGEST_BATCH);
    slowest = fmin(slowest, viewer->ticks ? (double)viewer->ticks / (end - viewer->counting_since) : 0);
  }
  return slowest;
}
