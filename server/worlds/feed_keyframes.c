/* The keyframes that viewers are reading, or may soon. */
#include <stdlib.h>

#include "feed_state.h"

/* Viewers who join within this many ticks of each other share a keyframe. */
enum { SHARING_TICKS = TARN_TICKS_PER_SECOND };
/* Past this, joiners share an older one, so slow readers cannot make keyframes pile up. */
enum { CROWDED_BYTES = 64 << 20 };

void feed_free_keyframe(stored_keyframe *keyframe) {
  if (keyframe) tarn_keyframe_free(&keyframe->encoded);
  free(keyframe);
}

void feed_store_keyframe(feed *feed, stored_keyframe *keyframe) {
  keyframe->number = ++feed->keyframes_made;
  keyframe->ready_tick = feed->history.end_tick;
  LIST_INSERT_HEAD(&feed->keyframes, keyframe, link);
  feed->keyframe_wanted = false;
}

static bool is_fresh(const feed *feed, const stored_keyframe *keyframe) {
  return feed->history.end_tick - keyframe->ready_tick <= SHARING_TICKS;
}

void feed_expire_keyframes(feed *feed) {
  for (stored_keyframe *keyframe = LIST_FIRST(&feed->keyframes), *next; keyframe; keyframe = next) {
    next = LIST_NEXT(keyframe, link);
    bool usable = feed->flowing && keyframe->encoded.tick >= feed->history.first_tick;
    if (usable && (keyframe->readers > 0 || is_fresh(feed, keyframe))) continue;
    LIST_REMOVE(keyframe, link);
    feed_free_keyframe(keyframe);
  }
}

static stored_keyframe *find_shareable(const feed *feed) {
  stored_keyframe *newest = LIST_FIRST(&feed->keyframes), *keyframe;
  if (!newest || is_fresh(feed, newest)) return newest;
  size_t stored = 0;
  LIST_FOREACH(keyframe, &feed->keyframes, link) stored += keyframe->encoded.deflated.size;
  bool leaves_time = feed->history.end_tick - newest->encoded.tick < feed->history.keep_ticks / 4;
  return stored > CROWDED_BYTES && leaves_time ? newest : nullptr;
}

uint64_t feed_claim_keyframe(feed *feed, uint32_t era, uint64_t *tick) {
  pthread_mutex_lock(&feed->lock);
  stored_keyframe *keyframe = era == feed->news.era ? find_shareable(feed) : nullptr;
  uint64_t number = keyframe ? keyframe->number : 0;
  if (keyframe) {
    keyframe->readers++;
    *tick = keyframe->encoded.tick;
  } else if (!feed->keyframe_wanted) {
    feed->keyframe_wanted = true;
    feed->demand.wake(feed->demand.context);
  }
  pthread_mutex_unlock(&feed->lock);
  return number;
}

static stored_keyframe *find(const feed *feed, uint64_t number) {
  stored_keyframe *keyframe = LIST_FIRST(&feed->keyframes);
  while (keyframe && keyframe->number != number) keyframe = LIST_NEXT(keyframe, link);
  return keyframe;
}

void feed_release_keyframe(feed *feed, uint64_t number) {
  pthread_mutex_lock(&feed->lock);
  stored_keyframe *keyframe = find(feed, number);
  if (keyframe) keyframe->readers--;
  pthread_mutex_unlock(&feed->lock);
}

part_result feed_write_part(feed *feed, uint64_t number, size_t *offset, size_t most, tarn_buffer *message) {
  part_result result = PART_GONE;
  pthread_mutex_lock(&feed->lock);
  const stored_keyframe *keyframe = find(feed, number);
  if (keyframe) {
    *offset = tarn_keyframe_message(&keyframe->encoded, *offset, most - TARN_KEYFRAME_HEADER_SIZE, message);
    result = *offset == keyframe->encoded.deflated.size ? PART_LAST : PART_MORE;
  }
  pthread_mutex_unlock(&feed->lock);
  return result;
}
