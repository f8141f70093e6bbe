#include "websocket/audience.h"

#include <stdlib.h>
#include <sys/param.h>
#include <tarn/world.h>

#include "websocket/viewer.h"

#define TICK_TIME (SECOND / TARN_TICKS_PER_SECOND)
#define LONGEST_ANNOUNCEMENT_GAP (30 * SECOND)

/* How many writes a thread makes in a tick before it starts to batch. */
enum { WATCHER_WRITES = 300, PLAYER_WRITES = 600 };

static int batch_for(int viewers, int writes) {
  int ticks = 1;
  while (ticks < LANES && viewers > writes * ticks) ticks *= 2;
  return ticks;
}

static int batch_of_class(const net_thread *thread, viewer_class class) {
  if (class == CLASS_WATCHING) return batch_for(thread->viewers, WATCHER_WRITES);
  return class == CLASS_PLAYING ? batch_for(thread->viewers_by_class[class], PLAYER_WRITES) : 1;
}

/* Offers the news to the lanes whose turn has come in the last `turns` turns. */
static void serve_lanes(audience *audience, uint64_t turns) {
  for (viewer_class class = 0; class < CLASS_COUNT; class++) {
    uint64_t batch = batch_of_class(audience->thread, class);
    for (int lane = 0; lane < LANES; lane++) {
      uint64_t turns_ago = (audience->turn + LANES - lane) % batch;
      if (batch > 1 && turns_ago >= turns) continue;
      viewer *each;
      LIST_FOREACH(each, &audience->lanes[class][lane], lane_link) scheduler_offer_news(each);
    }
  }
}

/* Turns follow the ticks, or the clock if the world is slower than that. */
static void take_news(audience *audience, nanoseconds now) {
  outlet_refresh(audience->outlet);
  uint64_t tick = room_status_of(audience->room).tick;
  uint64_t turns = MAX(tick - audience->tick, (uint64_t)((now - audience->turn_time) / TICK_TIME));
  audience->tick = tick;
  audience->turn += turns;
  if (turns) audience->turn_time = now;
  serve_lanes(audience, turns);
}

static void open_news(letter *arrived) {
  audience *audience = (struct audience *)arrived;
  audience->news_posted = false;
  if (audience->outlet)
    take_news(audience, clock_now());
  else
    free(audience);
}

/* On any thread. */
static void post_news(void *context) {
  audience *audience = context;
  if (!atomic_exchange(&audience->news_posted, true))
    mailbox_post(&audience->thread->mailbox, &audience->news_letter);
}

static audience *find_or_open(net_thread *thread, room *room) {
  audience *audience;
  LIST_FOREACH(audience, &thread->audiences, link) {
    if (audience->room == room) return audience;
  }
  audience = malloc(sizeof *audience);
  if (!audience) return nullptr;
  *audience = (struct audience){{.open = open_news}, .thread = thread, .room = room};
  audience->outlet = outlet_open(room, (waker){post_news, audience});
  if (!audience->outlet) {
    free(audience);
    return nullptr;
  }
  LIST_INSERT_HEAD(&thread->audiences, audience, link);
  return audience;
}

static void close_if_empty(audience *audience) {
  if (audience->size) return;
  LIST_REMOVE(audience, link);
  outlet_close(audience->outlet);
  audience->outlet = nullptr;
  /* Otherwise the letter that is on its way frees it. */
  if (!audience->news_posted) free(audience);
}

static void enter_lane(viewer *viewer) {
  LIST_INSERT_HEAD(&viewer->audience->lanes[viewer->class][viewer->lane], viewer, lane_link);
  viewer->thread->viewers_by_class[viewer->class]++;
}

static void leave_lane(viewer *viewer) {
  LIST_REMOVE(viewer, lane_link);
  viewer->thread->viewers_by_class[viewer->class]--;
}

bool audience_join(viewer *viewer, const stream_request *request, tarn_problem *problem) {
  audience *audience = find_or_open(viewer->thread, viewer->room);
  if (!audience) return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  if (!cursor_open(&viewer->cursor, audience->outlet, request, problem)) {
    close_if_empty(audience);
    return false;
  }
  viewer->audience = audience;
  for (int lane = 0; lane < LANES; lane++)
    if (audience->lane_sizes[lane] < audience->lane_sizes[viewer->lane]) viewer->lane = lane;
  audience->lane_sizes[viewer->lane]++;
  audience->size++;
  viewer->thread->viewers++;
  enter_lane(viewer);
  return true;
}

void audience_leave(viewer *viewer) {
  audience *audience = viewer->audience;
  leave_lane(viewer);
  cursor_close(&viewer->cursor);
  viewer->audience = nullptr;
  viewer->thread->viewers--;
  audience->lane_sizes[viewer->lane]--;
  audience->size--;
  close_if_empty(audience);
}

void audience_reclass(viewer *viewer, viewer_class class) {
  if (viewer->class == class) return;
  if (viewer->audience) leave_lane(viewer);
  viewer->class = class;
  if (viewer->audience) enter_lane(viewer);
}

/* The count costs a write for each viewer, so a large audience hears it less often. */
static void announce_count(audience *audience, nanoseconds now) {
  int count = room_status_of(audience->room).viewers;
  if (now < audience->next_announcement || count == audience->announced_count) return;
  audience->announced_count = count;
  audience->next_announcement = now + MIN(count * 20 * MILLISECOND, LONGEST_ANNOUNCEMENT_GAP);
}

void audiences_do_chores(net_thread *thread, nanoseconds now) {
  thread->counts.batch_ticks = batch_of_class(thread, CLASS_WATCHING);
  audience *each;
  LIST_FOREACH(each, &thread->audiences, link) {
    announce_count(each, now);
    /* When a room falls silent, some lanes have yet to hear its last news. */
    if (now - each->turn_time > LANES * TICK_TIME) take_news(each, now);
  }
}
