/* Makes keyframes and snapshots from a copy of the world, away from the room's thread. */
#include <stdlib.h>

#include "feed_state.h"
#include "log.h"

/* How long the copy is kept for reuse after the last encoding. */
enum { KEEP_COPY_TICKS = 5 * TARN_TICKS_PER_SECOND };

void feed_free_encoding(feed *feed) {
  tarn_world_destroy(feed->encoding.copy);
  feed->encoding.copy = nullptr;
  tarn_buffer_free(&feed->encoding.scratch);
}

static bool succeeded(const feed *feed, tarn_status status) {
  static log_limit limit;
  if (status != TARN_OK && log_due(&limit))
    log_line("%s: cannot encode a frame: %s", feed->facts->name, tarn_status_message(status));
  return status == TARN_OK;
}

static tarn_status write_setup(tarn_world *world, tarn_buffer *message) {
  tarn_keyframe setup = {};
  tarn_status status = tarn_keyframe_encode(world, true, &setup);
  if (status == TARN_OK) tarn_keyframe_message(&setup, 0, setup.deflated.size, message);
  tarn_keyframe_free(&setup);
  return status;
}

static void encode_channel(encoding *work, int index) {
  feed *feed = work->feed;
  int scale = work->channels[index].scale, shift = work->channels[index].shift;
  tarn_buffer written = {};
  tarn_status status = index == CHANNEL_SETUP
                           ? write_setup(work->copy, &written)
                           : tarn_snapshot_encode(work->copy, scale, shift, &work->scratch, &written);
  written.failed |= !succeeded(feed, status);
  blob *message = blob_take(&written);

  pthread_mutex_lock(&feed->lock);
  channel *channel = &feed->channels[index];
  bool wanted = channel->subscribers > 0 && channel->scale == scale && channel->shift == shift;
  if (message && wanted && work->generation == feed->generation) {
    channel->setup_version = work->setup_version;
    feed->snapshots_made += index != CHANNEL_SETUP;
    feed_set_message(feed, index, blob_hold(message), work->tick);
    feed_announce(feed);
  }
  pthread_mutex_unlock(&feed->lock);
  blob_release(message);
}

static void encode_keyframe(encoding *work) {
  feed *feed = work->feed;
  stored_keyframe *keyframe = calloc(1, sizeof *keyframe);
  bool made = succeeded(feed, keyframe ? tarn_keyframe_encode(work->copy, false, &keyframe->encoded)
                                       : TARN_ERROR_MEMORY);
  if (keyframe) {
    size_t body_size = keyframe->encoded.body.size; /* each part's header states it */
    tarn_buffer_free(&keyframe->encoded.body);
    keyframe->encoded.body.size = body_size;
  }

  pthread_mutex_lock(&feed->lock);
  bool stored = made && work->generation == feed->generation;
  if (stored) {
    feed_store_keyframe(feed, keyframe);
    feed_announce(feed);
  }
  pthread_mutex_unlock(&feed->lock);
  if (!stored) feed_free_keyframe(keyframe);
}

static void finish(feed *feed, bool look_again) {
  pthread_mutex_lock(&feed->lock);
  feed->busy = false;
  pthread_cond_broadcast(&feed->idle);
  if (look_again) feed->demand.wake(feed->demand.context);
  pthread_mutex_unlock(&feed->lock);
}

static void encode(job *job) {
  encoding *work = (encoding *)job;
  for (int index = 0; index < CHANNEL_COUNT; index++)
    if (work->channels[index].due) encode_channel(work, index);
  if (work->keyframe) encode_keyframe(work);
  finish(work->feed, true);
}

static bool channel_is_due(const feed *feed, int index, const tarn_world *world) {
  const channel *channel = &feed->channels[index];
  const feed_message *newest = &feed->news.channels[index];
  if (channel->subscribers == 0) return false;
  if (!newest->message) return true;
  if (index == CHANNEL_SETUP) return channel->setup_version != tarn_world_setup_version(world);
  for (int rate = 1; rate <= TARN_TICKS_PER_SECOND; rate++)
    if (channel->subscribers_by_rate[rate] && feed_rate_allows(rate, newest->tick, tarn_world_tick(world)))
      return true;
  return false;
}

/* With the lock. Returns whether anything is due. */
static bool plan(feed *feed, const tarn_world *world) {
  encoding *work = &feed->encoding;
  uint64_t tick = tarn_world_tick(world), setup_version = tarn_world_setup_version(world);
  feed_flow_from(feed, tick);
  const channel *setup = &feed->channels[CHANNEL_SETUP];
  if (!setup->subscribers && setup->setup_version != setup_version &&
      feed->news.channels[CHANNEL_SETUP].message)
    feed_set_message(feed, CHANNEL_SETUP, nullptr, 0);

  bool any = work->keyframe = feed->keyframe_wanted;
  for (int index = 0; index < CHANNEL_COUNT; index++) {
    any |= work->channels[index].due = channel_is_due(feed, index, world);
    work->channels[index].scale = feed->channels[index].scale;
    work->channels[index].shift = feed->channels[index].shift;
  }
  if (!any && tick - work->tick > KEEP_COPY_TICKS) feed_free_encoding(feed);
  if (!any) return false;
  work->job.run = encode;
  work->feed = feed;
  work->generation = feed->generation;
  work->setup_version = setup_version;
  work->tick = tick;
  return true;
}

void feed_serve(feed *feed, const tarn_world *world) {
  pthread_mutex_lock(&feed->lock);
  bool due = feed->viewers > 0 && !feed->busy && plan(feed, world);
  feed->busy |= due;
  pthread_mutex_unlock(&feed->lock);
  if (!due) return;
  if (!succeeded(feed, tarn_world_copy(world, &feed->encoding.copy)) ||
      !workers_add(feed->encoders, &feed->encoding.job))
    finish(feed, false);
}
