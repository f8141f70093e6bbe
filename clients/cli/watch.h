/* The ways in which `tarn watch` follows a world. Each takes over the client. */
#ifndef TARN_CLI_WATCH_H
#define TARN_CLI_WATCH_H

#include <tarn/client.h>

#include "stills.h"

typedef struct watch_goal {
  int64_t tick; /* at which to stop; -1 if none was given */
  stills paths; /* with these and no tick, it stops at the present */
} watch_goal;

void watch_exact(tarn_client *client, const watch_goal *goal, const tarn_compute *compute);
void watch_snapshots(tarn_client *client, const watch_goal *goal);
void watch_in_terminal(tarn_client *client, const tarn_compute *compute);

bool watch_has_goal(const watch_goal *goal);
/* Whether the frame at `tick` is the one to stop at. Fails if that one is past. */
bool watch_goal_reached(const tarn_client *client, const watch_goal *goal, uint64_t tick);
/* Waits for the next event. False after Ctrl-C, which is a failure if there is a goal. */
bool watch_next_event(tarn_client *client, const watch_goal *goal, tarn_event *event);

#endif
