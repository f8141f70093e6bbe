/* What the feed's own files share. */
#ifndef TARN_WORLDS_FEED_STATE_H
#define TARN_WORLDS_FEED_STATE_H

#include <pthread.h>
#include <tarn/deflate.h>

#include "feed.h"
#include "history.h"

typedef struct stored_keyframe {
  tarn_keyframe encoded;
  uint64_t number;
  uint64_t ready_tick; /* the history's end when it had been encoded */
  int readers;
  LIST_ENTRY(stored_keyframe) link;
} stored_keyframe;

typedef struct channel {
  int scale, shift;
  int subscribers, subscribers_by_rate[TARN_TICKS_PER_SECOND + 1];
  uint64_t setup_version; /* of the world that its message shows */
} channel;

/* One job makes all that is due from one copy of the world, so a room never has more than one
 * encoder, and what falls due meanwhile is made from a newer copy. */
typedef struct encoding {
  job job;
  feed *feed;
  tarn_world *copy;
  tarn_buffer scratch;
  uint64_t generation, setup_version, tick;
  bool keyframe;
  struct {
    bool due;
    int scale, shift;
  } channels[CHANNEL_COUNT];
} encoding;

struct feed {
  const room_facts *facts;
  workers *encoders;
  waker demand;
  encoding encoding; /* the encoder's while `busy`, and otherwise the room thread's */

  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t idle;
  bool busy;
  bool flowing;        /* the history follows the world */
  uint64_t generation; /* grows when the flow stops, which voids the encoding under way */
  history history;
  feed_news news;
  LIST_HEAD(, feed_listener) listeners;
  channel channels[CHANNEL_COUNT];
  LIST_HEAD(, stored_keyframe) keyframes; /* newest first */
  bool keyframe_wanted;
  int viewers;
  uint64_t keyframes_made, snapshots_made, fallen_behind;
};

/* All are called with the lock. */
void feed_announce(feed *feed);
void feed_flow_from(feed *feed, uint64_t tick);
void feed_set_message(feed *feed, int channel, blob *message, uint64_t tick);
void feed_store_keyframe(feed *feed, stored_keyframe *keyframe);
/* Frees those that are of no more use; all of them if the flow has stopped. */
void feed_expire_keyframes(feed *feed);
void feed_free_keyframe(stored_keyframe *keyframe);
void feed_free_encoding(feed *feed);

#endif
