/* A room's stream, made once for all its viewers: recent ticks, shared keyframes, and channels, each
 * of which holds only its newest message. The room's thread writes, and network threads read. */
#ifndef TARN_WORLDS_FEED_H
#define TARN_WORLDS_FEED_H

#include <tarn/world.h>

#include "cursor.h"
#include "workers.h"

typedef struct feed feed;

enum { CHANNEL_SETUP, CHANNEL_PREVIEW, CHANNEL_FIRST_FREE, CHANNEL_COUNT = 18 };

/* `demand` is woken when viewers need the room's thread. */
feed *feed_create(const room_facts *facts, workers *encoders, waker demand);
/* Waits for the encoder, and tells the viewers goodbye. */
void feed_close(feed *feed);
void feed_destroy(feed *feed);
/* Fills in the viewers and the feed's own totals. */
void feed_report(feed *feed, room_status *status);

/* --- For the room's thread --- */

/* If nobody watches, the feed lets go of all that it holds, and ticks need not be appended. */
bool feed_is_watched(feed *feed);
/* Adds a tick's record. If it does not follow the last, the stream starts over. */
void feed_append(feed *feed, uint64_t tick, tarn_bytes record);
/* Makes every viewer start again, from a keyframe. */
void feed_start_over(feed *feed);
/* Wakes the viewers for the ticks that were appended. */
void feed_publish(feed *feed);
/* Hands a copy of the world to an encoder, if a keyframe or a channel is due. */
void feed_serve(feed *feed, const tarn_world *world);

/* --- For outlets and cursors --- */

typedef struct feed_message {
  blob *message; /* nullptr if there is none yet */
  uint64_t tick, serial;
} feed_message;

typedef struct feed_news {
  uint64_t serial; /* grows with every change */
  uint32_t era;    /* grows when the stream starts over */
  bool closed;
  uint64_t end_tick;
  feed_message channels[CHANNEL_COUNT];
} feed_news;

typedef struct feed_listener {
  waker waker;
  LIST_ENTRY(feed_listener) link;
} feed_listener;

void feed_listen(feed *feed, feed_listener *listener);
void feed_stop_listening(feed *feed, feed_listener *listener);
/* Brings a copy of the news up to date, holding its messages. Returns whether it changed. */
bool feed_read_news(feed *feed, feed_news *news);
void feed_count_viewers(feed *feed, int change);
void feed_count_fallen_behind(feed *feed);

/* Subscribes to snapshots, and returns their channel, or -1 if every channel is in use. */
int feed_subscribe_snapshots(feed *feed, int scale, int shift, int rate);
/* Adds (1) or removes (-1) a subscriber who wants `rate` messages a second. */
void feed_subscribe(feed *feed, int channel, int rate, int change);
/* Whether a message of tick `to` is due after one of tick `from`, at this rate. */
bool feed_rate_allows(int rate, uint64_t from, uint64_t to);

/* As history_write_message(), and 0 if the era is over. */
uint64_t feed_write_ticks(feed *feed, uint32_t era, uint64_t first, uint64_t end, size_t most,
                          tarn_buffer *message);

/* Becomes a reader of a recent keyframe, and returns its number. Otherwise asks for one, and returns 0. */
uint64_t feed_claim_keyframe(feed *feed, uint32_t era, uint64_t *tick);
void feed_release_keyframe(feed *feed, uint64_t number);

typedef enum part_result { PART_MORE, PART_LAST, PART_GONE } part_result;

/* Appends the part at `*offset`, of at most `most` bytes, and moves past it. A keyframe is gone once
 * the ticks after it are, so a stalled reader holds nothing for long. */
part_result feed_write_part(feed *feed, uint64_t number, size_t *offset, size_t most, tarn_buffer *message);

#endif
