/* One room's viewers on one network thread.
 *
 * A write costs about the same whether it carries one tick or eight. So viewers are dealt into
 * lanes, and a busy thread serves only some lanes at each tick: every viewer then gets several
 * ticks in a message, and the work is spread evenly over time. */
#ifndef TARN_SERVER_AUDIENCE_H
#define TARN_SERVER_AUDIENCE_H

#include "net/thread.h"
#include "worlds/cursor.h"

enum { LANES = 8 };

typedef struct audience {
  letter news_letter;
  atomic_bool news_posted;
  LIST_ENTRY(audience) link;
  net_thread *thread;
  room *room;
  outlet *outlet; /* nullptr once the last viewer has left */

  int size;
  LIST_HEAD(lane, viewer) lanes[CLASS_COUNT][LANES];
  int lane_sizes[LANES];
  uint64_t tick, turn;
  nanoseconds turn_time;

  int announced_count; /* of the room's viewers on all threads */
  nanoseconds next_announcement;
} audience;

/* Gives the viewer its audience and its cursor. */
bool audience_join(viewer *viewer, const stream_request *request, tarn_problem *problem);
void audience_leave(viewer *viewer);
void audience_reclass(viewer *viewer, viewer_class class);

/* Once a second. */
void audiences_do_chores(net_thread *thread, nanoseconds now);

#endif
