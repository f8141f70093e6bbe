#include "websocket/scheduler.h"

#include "websocket/viewer.h"

#define URGENT_SLICE MILLISECOND
/* Bulk gets a slice and then rests, which leaves the CPU to the worlds and to the viewers present. */
#define BULK_SLICE MILLISECOND
/* However much bulk is under way, a newcomer begins this often. */
#define ADMISSION_INTERVAL (20 * MILLISECOND)

enum { BULK_REST_MS = 1, HOLD_MS = 10 };

static void on_urgent_work(uv_idle_t *handle);
static void on_bulk_work(uv_timer_t *timer);

static void leave_queue(viewer *viewer) {
  if (viewer->queue == QUEUE_NONE) return;
  TAILQ_REMOVE(&viewer->thread->scheduler.queues[viewer->queue], viewer, queue_link);
  viewer->queue = QUEUE_NONE;
}

static void join_queue(viewer *viewer, queue_name queue) {
  scheduler *scheduler = &viewer->thread->scheduler;
  if (viewer->queue <= queue || viewer->state != VIEWER_READY) return;
  leave_queue(viewer);
  viewer->queue = queue;
  TAILQ_INSERT_TAIL(&scheduler->queues[queue], viewer, queue_link);
  if (queue < QUEUE_BULK)
    uv_idle_start(&scheduler->urgent_work, on_urgent_work);
  else if (!uv_is_active((uv_handle_t *)&scheduler->bulk_work))
    uv_timer_start(&scheduler->bulk_work, on_bulk_work, 0, 0);
}

void scheduler_wake(viewer *viewer) {
  join_queue(viewer, viewer->class == CLASS_PLAYING ? QUEUE_PLAYERS : QUEUE_WATCHERS);
}

void scheduler_offer_news(viewer *viewer) {
  if (viewer->queue == QUEUE_NONE) scheduler_wake(viewer);
}

static void serve(viewer *viewer, bool bulk_allowed, nanoseconds now) {
  leave_queue(viewer);
  viewer_need need = viewer_serve(viewer, bulk_allowed, now);
  if (need == NEED_CLOSING) viewer_send_close(viewer);
  if (need == NEED_URGENT) scheduler_wake(viewer);
  if (need == NEED_BULK) join_queue(viewer, viewer->bulk_begun ? QUEUE_BULK : QUEUE_NEWCOMERS);
}

static void on_urgent_work(uv_idle_t *handle) {
  scheduler *scheduler = handle->data;
  for (nanoseconds now = clock_now(), end = now + URGENT_SLICE; now < end; now = clock_now()) {
    viewer *next = TAILQ_FIRST(&scheduler->queues[QUEUE_PLAYERS]);
    if (!next) next = TAILQ_FIRST(&scheduler->queues[QUEUE_WATCHERS]);
    if (!next) {
      uv_idle_stop(handle);
      return;
    }
    serve(next, false, now);
  }
}

/* Those who have begun go first: were all served in turn, all would finish last. */
static viewer *next_for_bulk(scheduler *scheduler, nanoseconds now) {
  viewer *begun = TAILQ_FIRST(&scheduler->queues[QUEUE_BULK]);
  viewer *newcomer = TAILQ_FIRST(&scheduler->queues[QUEUE_NEWCOMERS]);
  if (!newcomer || (begun && now < scheduler->last_admission + ADMISSION_INTERVAL)) return begun;
  scheduler->last_admission = now;
  return newcomer;
}

static void on_bulk_work(uv_timer_t *timer) {
  scheduler *scheduler = timer->data;
  /* While the timer is set, join_queue() leaves it alone. */
  uv_timer_start(timer, on_bulk_work, BULK_REST_MS, 0);
  for (nanoseconds now = clock_now(), end = now + BULK_SLICE; now < end; now = clock_now()) {
    viewer *next = next_for_bulk(scheduler, now);
    if (!next) {
      uv_timer_stop(timer);
      return;
    }
    serve(next, true, now);
  }
  uv_update_time(timer->loop);
  uv_timer_start(timer, on_bulk_work, BULK_REST_MS, 0);
}

static void leave_held(viewer *viewer) {
  if (viewer->held) LIST_REMOVE(viewer, held_link);
  viewer->held = false;
}

static void on_release(uv_timer_t *timer) {
  scheduler *scheduler = timer->data;
  while (!LIST_EMPTY(&scheduler->held)) {
    viewer *released = LIST_FIRST(&scheduler->held);
    leave_held(released);
    scheduler_wake(released);
  }
}

void scheduler_hold(viewer *viewer) {
  scheduler *scheduler = &viewer->thread->scheduler;
  if (viewer->held) return;
  if (LIST_EMPTY(&scheduler->held)) uv_timer_start(&scheduler->release, on_release, HOLD_MS, 0);
  viewer->held = true;
  LIST_INSERT_HEAD(&scheduler->held, viewer, held_link);
}

void scheduler_forget(viewer *viewer) {
  leave_queue(viewer);
  leave_held(viewer);
}

void scheduler_start(scheduler *scheduler, uv_loop_t *loop) {
  for (int queue = 0; queue < QUEUE_NONE; queue++) TAILQ_INIT(&scheduler->queues[queue]);
  LIST_INIT(&scheduler->held);
  uv_idle_init(loop, &scheduler->urgent_work);
  uv_timer_init(loop, &scheduler->bulk_work);
  uv_timer_init(loop, &scheduler->release);
  scheduler->urgent_work.data = scheduler->bulk_work.data = scheduler->release.data = scheduler;
}

void scheduler_stop(scheduler *scheduler) {
  uv_close((uv_handle_t *)&scheduler->urgent_work, nullptr);
  uv_close((uv_handle_t *)&scheduler->bulk_work, nullptr);
  uv_close((uv_handle_t *)&scheduler->release, nullptr);
}
