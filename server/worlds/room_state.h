/* A room as the hub and the sources see it. */
#ifndef TARN_WORLDS_ROOM_STATE_H
#define TARN_WORLDS_ROOM_STATE_H

#include "feed.h"
#include "gallery.h"
#include "memo.h"
#include "services.h"
#include "sleeper.h"
#include "source.h"

/* How a room's ticks lie on the beats: tick n is due at beat `beat_zero + n + 1`. */
typedef struct pace {
  int64_t beat_zero;
  double beat_fraction; /* of a world on another machine, whose beats are not ours */
  uint64_t tick;
  uint64_t horizon; /* a room that nobody watches runs late, and counts as on time up to this tick */
  bool waiting;     /* the next tick comes when somebody watches, so `beat_zero` is not known yet */
} pace;

struct room {
  atomic_int holders;
  room_facts facts;
  uint64_t number;           /* never used again in this process */
  double since_ms;           /* Unix time of its making */
  bool withdrawn, contested; /* the origin's, when another claims the name */
  const services *services;
  gallery *gallery;
  feed *feed;
  source *source;
  sleeper thread;
  memo thumbnail;
  atomic_bool players_may_edit;
  atomic_int errands; /* waiting or under way */

  pthread_mutex_t lock; /* guards the rest; nothing else is locked while it is held */
  bool closed;
  pace pace;
  room_status totals;
  STAILQ_HEAD(, job) awaiting_copy;
};

/* Takes the gallery, even on failure. The caller holds the room, and gives it its source. */
room *room_create(const room_facts *facts, gallery *gallery, const services *services, tarn_problem *problem);
/* Fills in the facts that a world gives. The title is made printable. */
void room_describe(room_facts *facts, const tarn_world *world, const char *title);
void room_set_title(room_facts *facts, const char *title);
/* Checks a name, and puts it in `facts`. */
bool room_set_name(room_facts *facts, const char *name, tarn_problem *problem);
bool room_start(room *room, tarn_problem *problem);
/* Ends the room's thread, its viewers and its source. Only the first call does anything. */
void room_close(room *room, bool erase);
waker room_waker(room *room);
void room_set_pace(room *room, pace pace);
void room_count_ticks(room *room, uint64_t ticks, nanoseconds spent);
void room_count_command(room *room);
void room_count_refusal(room *room);

void answer_closed(answer reply);
void answer_locked(answer reply);

/* Gives each errand that waits a copy of the world, or refuses it if `world` is nullptr. */
void room_start_errands(room *room, const tarn_world *world);

#endif
