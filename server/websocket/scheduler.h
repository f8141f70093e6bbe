/* Which viewer a network thread writes to next. It works in short slices, so that commands and new
 * ticks never wait long, and it paces keyframes, so that a crowd that joins delays nobody present. */
#ifndef TARN_SERVER_SCHEDULER_H
#define TARN_SERVER_SCHEDULER_H

#include <sys/queue.h>
#include <uv.h>

#include "worlds/clock.h"

typedef struct viewer viewer;

/* In order of priority. A viewer waits in at most one. */
typedef enum queue_name {
  QUEUE_PLAYERS,
  QUEUE_WATCHERS,
  QUEUE_BULK,      /* part way through a keyframe or a snapshot */
  QUEUE_NEWCOMERS, /* their first keyframe has not begun */
  QUEUE_NONE
} queue_name;

typedef struct scheduler {
  TAILQ_HEAD(viewer_queue, viewer) queues[QUEUE_NONE];
  LIST_HEAD(held_list, viewer) held; /* those with a reply that is being held back */
  uv_idle_t urgent_work;
  uv_timer_t bulk_work, release;
  nanoseconds last_admission;
} scheduler;

void scheduler_start(scheduler *scheduler, uv_loop_t *loop);
void scheduler_stop(scheduler *scheduler);

/* There may be something to send to the viewer: ticks or text. */
void scheduler_wake(viewer *viewer);
/* The room has news. One who waits for a turn at bulk goes on waiting. */
void scheduler_offer_news(viewer *viewer);
/* Wakes the viewer again shortly. */
void scheduler_hold(viewer *viewer);
void scheduler_forget(viewer *viewer);

#endif
