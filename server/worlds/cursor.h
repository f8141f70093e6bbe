/* What each viewer is to be sent next. There is no socket and no clock here.
 *
 * A network thread opens one outlet for each room that its viewers watch, and one cursor for each
 * viewer. When woken it refreshes the outlet and asks each cursor what is due, and when a socket is
 * writable it takes that cursor's next piece. An outlet and its cursors belong to one thread. */
#ifndef TARN_WORLDS_CURSOR_H
#define TARN_WORLDS_CURSOR_H

#include "room.h"

enum {
  PIECE_HEADROOM = 32,  /* bytes before a piece that the caller may overwrite */
  PIECE_MAX = 32 << 10, /* and the most that a piece holds */
};

typedef struct outlet outlet;

/* Called on any thread when there is news, and never after outlet_close(). It must be quick, and
 * must not call a room or an outlet. */
typedef struct waker {
  void (*wake)(void *context);
  void *context;
} waker;

/* Holds the room. nullptr if memory has run out. */
outlet *outlet_open(room *room, waker waker);
/* Close its cursors first. */
void outlet_close(outlet *outlet);
/* Takes in the news, and returns whether there was any. Cursors see nothing new until this call,
 * and those at the same tick share one message until the next. */
bool outlet_refresh(outlet *outlet);

typedef struct stream_request {
  bool snapshots;         /* otherwise the exact stream */
  bool preview;           /* exact: a setup first, and small snapshots until the keyframe is in */
  bool setup;             /* snapshots: a setup first, and after each edit */
  int scale, shift, rate; /* snapshots */
} stream_request;

typedef enum cursor_due {
  DUE_NOTHING,
  DUE_TICKS,  /* small, and urgent. The longer it waits, the more ticks its message holds */
  DUE_BULK,   /* a piece of a keyframe or a snapshot: pace these */
  DUE_HELLO,  /* the world has started over, as a recording does: say hello again */
  DUE_GOODBYE /* the room has closed */
} cursor_due;

/* A binary message, or a fragment of a long one. Valid until the next call on the outlet or on any
 * of its cursors. */
typedef struct piece {
  uint8_t *data;
  size_t size;
  bool first, last; /* of its message; nothing else may be sent between the fragments */
} piece;

/* The fields are private; they are here so that a cursor can live inside its connection. */
typedef struct cursor {
  outlet *outlet;
  uint64_t next_tick;
  uint64_t keyframe;                                     /* the number of the one being sent, or 0 */
  uint64_t setup_serial, snapshot_serial, snapshot_tick; /* of those sent last */
  blob *message;                                         /* being sent in fragments */
  size_t keyframe_sent, message_sent;
  size_t preview_after; /* how much of the keyframe must be sent before the next preview */
  nanoseconds keyframe_start, resync_debt;
  uint32_t era;
  int stage, channel, rate;
  bool snapshots, preview, wants_setup, caught_up;
} cursor;

/* Checks the request's ranges, and the room's limit on kinds of snapshot. */
bool cursor_open(cursor *cursor, outlet *outlet, const stream_request *request, tarn_problem *problem);
void cursor_close(cursor *cursor);

/* Takes no lock for a viewer who is in step. */
cursor_due cursor_peek(cursor *cursor, nanoseconds now);
/* Moves past what is due, and fills `piece` for DUE_TICKS and DUE_BULK. Peek again afterwards. */
cursor_due cursor_next(cursor *cursor, nanoseconds now, piece *piece);
/* Starts again from a keyframe. False if the viewer has asked too often. */
bool cursor_resync(cursor *cursor, nanoseconds now);

/* For a viewer who already has the world at `tick`, in this era: right after cursor_open(), this
 * spares it the keyframe if the ticks since then are still kept. */
void cursor_skip_keyframe(cursor *cursor, uint64_t tick);
bool cursor_has_keyframe(const cursor *cursor);
/* Grows with each DUE_HELLO. */
uint32_t cursor_era(const cursor *cursor);

#endif
