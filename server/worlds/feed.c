/* The feed's ticks, channels and listeners. */
#include <math.h>
#include <stdlib.h>

#include "feed_state.h"

/* A preview is small and coarse, so that ten a second take a third of a 2 Mbit/s link. */
enum { PREVIEW_SAMPLES = 224 * 126, PREVIEW_SHIFT = 5 };

feed *feed_create(const room_facts *facts, workers *encoders, waker demand) {
  feed *feed = malloc(sizeof *feed);
  if (!feed) return nullptr;
  *feed = (struct feed){.facts = facts, .encoders = encoders, .demand = demand};
  pthread_mutex_init(&feed->lock, nullptr);
  pthread_cond_init(&feed->idle, nullptr);
  uint64_t cells = (uint64_t)facts->width * facts->height;
  history_init(&feed->history, cells);
  feed->channels[CHANNEL_PREVIEW].scale =
      (int)fmin(ceil(sqrt((double)cells / PREVIEW_SAMPLES)), TARN_SNAPSHOT_MAX_SCALE);
  feed->channels[CHANNEL_PREVIEW].shift = PREVIEW_SHIFT;
  return feed;
}

void feed_announce(feed *feed) {
  feed->news.serial++;
  feed->news.end_tick = feed->history.end_tick;
  feed_listener *listener;
  LIST_FOREACH(listener, &feed->listeners, link) listener->waker.wake(listener->waker.context);
}

void feed_set_message(feed *feed, int channel, blob *message, uint64_t tick) {
  feed_message *newest = &feed->news.channels[channel];
  blob_release(newest->message);
  *newest = (feed_message){.message = message, .tick = tick, .serial = ++feed->news.serial};
}

static void stop_flow(feed *feed) {
  feed->flowing = false;
  feed->generation++;
  history_clear(&feed->history, 0);
  feed_expire_keyframes(feed);
  for (int channel = 0; channel < CHANNEL_COUNT; channel++) feed_set_message(feed, channel, nullptr, 0);
  feed_announce(feed);
}

static void start_over(feed *feed) {
  if (!feed->flowing) return;
  feed->news.era++;
  stop_flow(feed);
}

void feed_flow_from(feed *feed, uint64_t tick) {
  if (feed->history.end_tick != tick) start_over(feed);
  if (!feed->flowing) history_clear(&feed->history, tick);
  feed->flowing = true;
}

void feed_close(feed *feed) {
  pthread_mutex_lock(&feed->lock);
  feed->news.closed = true;
  stop_flow(feed);
  while (feed->busy) pthread_cond_wait(&feed->idle, &feed->lock);
  feed_free_encoding(feed);
  pthread_mutex_unlock(&feed->lock);
}

void feed_destroy(feed *feed) {
  if (!feed) return;
  feed_close(feed);
  pthread_cond_destroy(&feed->idle);
  pthread_mutex_destroy(&feed->lock);
  free(feed);
}

void feed_report(feed *feed, room_status *status) {
  pthread_mutex_lock(&feed->lock);
  status->viewers = feed->viewers;
  status->keyframes = feed->keyframes_made;
  status->snapshots = feed->snapshots_made;
  status->fallen_behind = feed->fallen_behind;
  pthread_mutex_unlock(&feed->lock);
}

bool feed_is_watched(feed *feed) {
  pthread_mutex_lock(&feed->lock);
  bool watched = feed->viewers > 0;
  if (!watched && feed->flowing) stop_flow(feed);
  if (!watched && !feed->busy) feed_free_encoding(feed);
  pthread_mutex_unlock(&feed->lock);
  return watched;
}

void feed_append(feed *feed, uint64_t tick, tarn_bytes record) {
  pthread_mutex_lock(&feed->lock);
  if (feed->viewers > 0 || feed->flowing) {
    feed_flow_from(feed, tick);
    if (!history_append(&feed->history, record)) start_over(feed);
    feed_expire_keyframes(feed);
  }
  pthread_mutex_unlock(&feed->lock);
}

void feed_start_over(feed *feed) {
  pthread_mutex_lock(&feed->lock);
  start_over(feed);
  pthread_mutex_unlock(&feed->lock);
}

void feed_publish(feed *feed) {
  pthread_mutex_lock(&feed->lock);
  if (feed->news.end_tick != feed->history.end_tick) feed_announce(feed);
  pthread_mutex_unlock(&feed->lock);
}

void feed_listen(feed *feed, feed_listener *listener) {
  pthread_mutex_lock(&feed->lock);
  LIST_INSERT_HEAD(&feed->listeners, listener, link);
  pthread_mutex_unlock(&feed->lock);
}

void feed_stop_listening(feed *feed, feed_listener *listener) {
  pthread_mutex_lock(&feed->lock);
  LIST_REMOVE(listener, link);
  pthread_mutex_unlock(&feed->lock);
}

bool feed_read_news(feed *feed, feed_news *news) {
  pthread_mutex_lock(&feed->lock);
  bool changed = news->serial != feed->news.serial;
  for (int channel = 0; changed && channel < CHANNEL_COUNT; channel++) {
    blob_hold(feed->news.channels[channel].message);
    blob_release(news->channels[channel].message);
  }
  if (changed) *news = feed->news;
  pthread_mutex_unlock(&feed->lock);
  return changed;
}

void feed_count_viewers(feed *feed, int change) {
  pthread_mutex_lock(&feed->lock);
  bool first_or_last = feed->viewers == 0 || feed->viewers + change == 0;
  feed->viewers += change;
  pthread_mutex_unlock(&feed->lock);
  if (first_or_last) feed->demand.wake(feed->demand.context);
}

void feed_count_fallen_behind(feed *feed) {
  pthread_mutex_lock(&feed->lock);
  feed->fallen_behind++;
  pthread_mutex_unlock(&feed->lock);
}

static void count_subscriber(feed *feed, int index, int rate, int change) {
  channel *channel = &feed->channels[index];
  channel->subscribers += change;
  channel->subscribers_by_rate[rate] += change;
  /* A setup stays true until the next edit, but a snapshot would be stale for the next subscriber. */
  if (channel->subscribers == 0 && index != CHANNEL_SETUP) feed_set_message(feed, index, nullptr, 0);
  if (change > 0 && !feed->news.channels[index].message) feed->demand.wake(feed->demand.context);
}

void feed_subscribe(feed *feed, int channel, int rate, int change) {
  pthread_mutex_lock(&feed->lock);
  count_subscriber(feed, channel, rate, change);
  pthread_mutex_unlock(&feed->lock);
}

static int choose_channel(const feed *feed, int scale, int shift) {
  int unused = -1;
  for (int index = CHANNEL_FIRST_FREE; index < CHANNEL_COUNT; index++) {
    const channel *channel = &feed->channels[index];
    if (channel->scale == scale && channel->shift == shift) return index;
    if (channel->subscribers == 0) unused = index;
  }
  return unused;
}

int feed_subscribe_snapshots(feed *feed, int scale, int shift, int rate) {
  pthread_mutex_lock(&feed->lock);
  int index = choose_channel(feed, scale, shift);
  if (index >= 0) {
    feed->channels[index].scale = scale;
    feed->channels[index].shift = shift;
    count_subscriber(feed, index, rate, 1);
  }
  pthread_mutex_unlock(&feed->lock);
  return index;
}

bool feed_rate_allows(int rate, uint64_t from, uint64_t to) {
  return from * rate / TARN_TICKS_PER_SECOND != to * rate / TARN_TICKS_PER_SECOND;
}

uint64_t feed_write_ticks(feed *feed, uint32_t era, uint64_t first, uint64_t end, size_t most,
                          tarn_buffer *message) {
  pthread_mutex_lock(&feed->lock);
  uint64_t count =
      era == feed->news.era ? history_write_message(&feed->history, first, end, most, message) : 0;
  pthread_mutex_unlock(&feed->lock);
  return count;
}
