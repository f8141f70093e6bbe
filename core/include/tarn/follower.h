/* The decoder: rebuilds a world from its stream, which it does not trust. */
#ifndef TARN_FOLLOWER_H
#define TARN_FOLLOWER_H

#include <tarn/stream.h>

TARN_BEGIN_API

typedef struct tarn_follower tarn_follower;

typedef enum tarn_sync {
  TARN_SYNC_NONE,    /* no world yet */
  TARN_SYNC_PREVIEW, /* a setup and snapshots, or a world that has lost step; ticks are dropped */
  TARN_SYNC_EXACT
} tarn_sync;

typedef struct tarn_progress {
  tarn_sync sync;
  uint64_t queued_ticks;
  uint64_t worlds;       /* keyframes read; each replaces the world */
  uint64_t checksums;    /* how many have agreed */
  uint64_t checked_tick; /* the world's tick at the last of them */
  uint64_t checksum;     /* and its value */
} tarn_progress;

/* A zlib stream for the caller to inflate to exactly `size` bytes at `into`. */
typedef struct tarn_inflation {
  tarn_bytes deflated;
  uint8_t *into; /* NULL when there is nothing to inflate */
  size_t size;
} tarn_inflation;

/* `compute` may be NULL. */
tarn_status tarn_follower_create(const tarn_compute *compute, tarn_follower **follower);
void tarn_follower_destroy(tarn_follower *follower);

/* Takes one binary message. Ticks are queued, and any already had are skipped. If the message is
 * a snapshot or completes a keyframe, do the inflation and call tarn_follower_inflated() next.
 * After an error from any of these calls, ask the server for a keyframe. */
tarn_status tarn_follower_receive(tarn_follower *follower, tarn_bytes message, tarn_inflation *inflation);
tarn_status tarn_follower_inflated(tarn_follower *follower);
/* Plays at most `ticks` of the queued ticks, fusing where it can, and checks their checksums. */
tarn_status tarn_follower_play(tarn_follower *follower, uint64_t ticks);

/* For reading; NULL before the first keyframe. The next keyframe destroys it. */
tarn_world *tarn_follower_world(tarn_follower *follower);
tarn_progress tarn_follower_progress(const tarn_follower *follower);

TARN_END_API

#endif
