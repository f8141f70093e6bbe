/* Steps that are owed, and the disturbances that came between them. Keeping both for a while lets
 * one pass take steps which drops or oscillators would otherwise part.
 *
 * A disturbance at time t (after t of the steps) adds to both fields. A row of `now` can take its
 * share as soon as step t has written it, and a row of `before` just before step t + 1 reads it. */
#ifndef TARN_POND_BACKLOG_H
#define TARN_POND_BACKLOG_H

#include "pond/activity.h"

enum { BACKLOG_MOST_STEPS = ACTIVITY_REACH };

/* Amounts to add to a run of water cells. */
typedef struct pond_addition {
  int y;
  tarn_span cells;
  const int16_t *amounts;
  bool both_fields; /* or `now` alone */
} pond_addition;

typedef struct pond_backlog {
  int steps;
  int count, amounts_used;
  struct backlog_store *store; /* made when it is first needed */
} pond_backlog;

void tarn_backlog_free(pond_backlog *backlog);
/* Keeps a copy, to follow the steps now owed. Returns false if there is no room for it. */
bool tarn_backlog_keep(pond_backlog *backlog, const pond_grid *grid, const pond_addition *addition);

/* These three go before, within and after the pass that takes the steps. */
void tarn_backlog_prepare(pond_backlog *backlog, pond_activity *activity);
void tarn_backlog_add_to_rows(const pond_backlog *backlog, int time, tarn_field field, const pond_grid *grid,
                              int plane, tarn_span rows, tarn_span columns);
void tarn_backlog_finish(pond_backlog *backlog, const pond_grid *grid, int now_plane);

/* Makes an addition at once. */
void tarn_addition_make(const pond_addition *addition, const pond_grid *grid, int now_plane);

#endif
