#include "cursor.h"

#include <tarn/stream.h>

#include "log.h"
#include "outlet.h"

enum { STAGE_AWAITING_KEYFRAME, STAGE_KEYFRAME, STAGE_TICKS, STAGE_SNAPSHOTS };
enum { NO_CHANNEL = -1, PREVIEW_RATE = 10, RESYNC_BURST = 5 };
/* A viewer who was in step and falls this far behind is better off with a keyframe. */
enum { MOST_TICKS_BEHIND = 10 * TARN_TICKS_PER_SECOND };

/* Below this speed a viewer gets small parts, so that previews can come between them often. */
enum { FAST_BYTES_PER_MILLISECOND = 1000, SMALL_PART = 8 << 10 };

static constexpr nanoseconds RESYNC_INTERVAL = 2 * SECOND;

typedef enum step {
  STEP_WAIT,
  STEP_TICKS,
  STEP_FRAGMENT,
  STEP_SETUP,
  STEP_SNAPSHOT,
  STEP_PART,
  STEP_HELLO,
  STEP_GOODBYE
} step;

static void want_setup(cursor *cursor, bool wanted) {
  if (cursor->wants_setup != wanted) feed_subscribe(cursor->outlet->feed, CHANNEL_SETUP, 0, wanted ? 1 : -1);
  cursor->wants_setup = wanted;
}

static void leave_channel(cursor *cursor) {
  if (cursor->channel != NO_CHANNEL) feed_subscribe(cursor->outlet->feed, cursor->channel, cursor->rate, -1);
  cursor->channel = NO_CHANNEL;
}

static void leave_keyframe(cursor *cursor) {
  if (cursor->keyframe) feed_release_keyframe(cursor->outlet->feed, cursor->keyframe);
  cursor->keyframe = 0;
}

static void start_again(cursor *cursor) {
  leave_keyframe(cursor);
  cursor->setup_serial = cursor->snapshot_serial = 0;
  cursor->stage = cursor->snapshots ? STAGE_SNAPSHOTS : STAGE_AWAITING_KEYFRAME;
  cursor->keyframe_sent = cursor->preview_after = 0;
  cursor->caught_up = false;
  if (!cursor->preview) return;
  want_setup(cursor, true);
  if (cursor->channel == NO_CHANNEL) feed_subscribe(cursor->outlet->feed, CHANNEL_PREVIEW, cursor->rate, 1);
  cursor->channel = CHANNEL_PREVIEW;
}

static bool check_snapshots(const stream_request *request, const room_facts *facts, tarn_problem *problem) {
  if (facts->kind != TARN_WORLD_POND)
    return tarn_fail(problem, "stream: bottles have no heights to take snapshots of; use the exact stream");
  if (request->scale < 1 || request->scale > TARN_SNAPSHOT_MAX_SCALE)
    return tarn_fail(problem, "scale: must be from 1 to %d", TARN_SNAPSHOT_MAX_SCALE);
  if (request->shift < 0 || request->shift > TARN_SNAPSHOT_MAX_SHIFT)
    return tarn_fail(problem, "shift: must be from 0 to %d", TARN_SNAPSHOT_MAX_SHIFT);
  if (request->rate < 1 || request->rate > TARN_TICKS_PER_SECOND)
    return tarn_fail(problem, "rate: must be from 1 to %d", TARN_TICKS_PER_SECOND);
  return true;
}

bool cursor_open(cursor *cursor, outlet *outlet, const stream_request *request, tarn_problem *problem) {
  const room_facts *facts = room_facts_of(outlet->room);
  *cursor = (struct cursor){.outlet = outlet, .channel = NO_CHANNEL, .rate = PREVIEW_RATE};
  if (request->snapshots) {
    if (!check_snapshots(request, facts, problem)) return false;
    cursor->channel = feed_subscribe_snapshots(outlet->feed, request->scale, request->shift, request->rate);
    if (cursor->channel == NO_CHANNEL)
      return tarn_fail(problem,
                       "this world already sends snapshots in %d pairs of scale and shift, the limit",
                       CHANNEL_COUNT - CHANNEL_FIRST_FREE);
    cursor->snapshots = true;
    cursor->rate = request->rate;
    want_setup(cursor, request->setup);
  }
  cursor->preview = request->preview && !request->snapshots && facts->kind == TARN_WORLD_POND;
  feed_count_viewers(outlet->feed, 1);
  start_again(cursor);
  outlet_catch_up(outlet); /* the channel may have held another kind of snapshot */
  cursor->era = outlet->news.era;
  return true;
}

void cursor_close(cursor *cursor) {
  leave_keyframe(cursor);
  leave_channel(cursor);
  want_setup(cursor, false);
  blob_release(cursor->message);
  cursor->message = nullptr;
  feed_count_viewers(cursor->outlet->feed, -1);
}

static bool setup_is_due(const cursor *cursor) {
  const feed_message *setup = &cursor->outlet->news.channels[CHANNEL_SETUP];
  return cursor->wants_setup && setup->message && setup->serial != cursor->setup_serial;
}

static bool snapshot_is_due(const cursor *cursor) {
  const feed_message *newest = &cursor->outlet->news.channels[cursor->channel];
  return newest->message &&
         (!cursor->snapshot_serial || feed_rate_allows(cursor->rate, cursor->snapshot_tick, newest->tick));
}

static step choose_for_snapshots(const cursor *cursor) {
  if (setup_is_due(cursor)) return STEP_SETUP;
  bool awaits_setup = cursor->wants_setup && !cursor->setup_serial;
  return !awaits_setup && snapshot_is_due(cursor) ? STEP_SNAPSHOT : STEP_WAIT;
}

static bool claim_keyframe(cursor *cursor, nanoseconds now) {
  cursor->keyframe = feed_claim_keyframe(cursor->outlet->feed, cursor->era, &cursor->next_tick);
  if (!cursor->keyframe) return false;
  cursor->stage = STAGE_KEYFRAME;
  cursor->keyframe_start = now;
  return true;
}

static step choose_for_keyframe(cursor *cursor, nanoseconds now) {
  if (cursor->stage == STAGE_AWAITING_KEYFRAME) claim_keyframe(cursor, now);
  if (cursor->wants_setup) return setup_is_due(cursor) ? STEP_SETUP : STEP_WAIT;
  if (cursor->preview && !cursor->snapshot_serial) return snapshot_is_due(cursor) ? STEP_SNAPSHOT : STEP_WAIT;
  if (cursor->stage == STAGE_AWAITING_KEYFRAME) return STEP_WAIT;
  bool may_preview = cursor->preview && cursor->keyframe_sent >= cursor->preview_after;
  return may_preview && snapshot_is_due(cursor) ? STEP_SNAPSHOT : STEP_PART;
}

static step choose(cursor *cursor, nanoseconds now) {
  const feed_news *news = &cursor->outlet->news;
  if (cursor->message) return STEP_FRAGMENT;
  if (news->closed) return STEP_GOODBYE;
  if (news->era != cursor->era) return STEP_HELLO;
  if (cursor->stage == STAGE_TICKS) return cursor->next_tick < news->end_tick ? STEP_TICKS : STEP_WAIT;
  return cursor->snapshots ? choose_for_snapshots(cursor) : choose_for_keyframe(cursor, now);
}

cursor_due cursor_peek(cursor *cursor, nanoseconds now) {
  switch (choose(cursor, now)) {
  case STEP_WAIT:
    return DUE_NOTHING;
  case STEP_TICKS:
    return DUE_TICKS;
  case STEP_HELLO:
    return DUE_HELLO;
  case STEP_GOODBYE:
    return DUE_GOODBYE;
  default:
    return DUE_BULK;
  }
}

static piece whole_message(const tarn_buffer *written) {
  return (piece){written->data + PIECE_HEADROOM, written->size - PIECE_HEADROOM, .first = true, .last = true};
}

static cursor_due send_fragment(cursor *cursor, piece *piece) {
  tarn_bytes whole = cursor->message->bytes;
  size_t left = whole.size - cursor->message_sent, size = left < PIECE_MAX ? left : PIECE_MAX;
  tarn_buffer *written = outlet_scratch(cursor->outlet);
  tarn_buffer_append(written, whole.data + cursor->message_sent, size);
  if (written->failed) return DUE_NOTHING;
  *piece = whole_message(written);
  piece->first = cursor->message_sent == 0;
  piece->last = size == left;
  cursor->message_sent += size;
  if (piece->last) {
    blob_release(cursor->message);
    cursor->message = nullptr;
  }
  return DUE_BULK;
}

static cursor_due send_message(cursor *cursor, blob *message, piece *piece) {
  cursor->message = blob_hold(message);
  cursor->message_sent = 0;
  return send_fragment(cursor, piece);
}

static cursor_due send_setup(cursor *cursor, piece *piece) {
  const feed_message *setup = &cursor->outlet->news.channels[CHANNEL_SETUP];
  cursor->setup_serial = setup->serial;
  cursor->snapshot_serial = 0; /* a setup has no water, so some must follow at once */
  if (!cursor->snapshots) want_setup(cursor, false);
  return send_message(cursor, setup->message, piece);
}

static cursor_due send_snapshot(cursor *cursor, piece *piece) {
  const feed_message *newest = &cursor->outlet->news.channels[cursor->channel];
  cursor->snapshot_serial = newest->serial;
  cursor->snapshot_tick = newest->tick;
  /* Previews take at most a third of the link. */
  cursor->preview_after = cursor->keyframe_sent + 2 * newest->message->bytes.size;
  return send_message(cursor, newest->message, piece);
}

/* This is decided only when the socket can be written, so a stalled viewer causes no keyframes. */
static cursor_due fall_behind(cursor *cursor) {
  static log_limit limit;
  if (log_due(&limit))
    log_line("%s: a viewer fell behind, and catches up by keyframe",
             room_facts_of(cursor->outlet->room)->name);
  feed_count_fallen_behind(cursor->outlet->feed);
  start_again(cursor);
  return DUE_NOTHING;
}

static size_t part_size(const cursor *cursor, nanoseconds now) {
  int64_t if_fast = (now - cursor->keyframe_start) / MILLISECOND * FAST_BYTES_PER_MILLISECOND;
  /* The first parts go into the socket's buffer at once, which says nothing of the link. */
  bool may_be_slow = (int64_t)cursor->keyframe_sent < if_fast + 2 * PIECE_MAX;
  return cursor->preview && may_be_slow ? SMALL_PART : PIECE_MAX;
}

static cursor_due send_part(cursor *cursor, nanoseconds now, piece *piece) {
  tarn_buffer *written = outlet_scratch(cursor->outlet);
  part_result result = feed_write_part(cursor->outlet->feed, cursor->keyframe, &cursor->keyframe_sent,
                                       part_size(cursor, now), written);
  if (result == PART_GONE || written->failed) return fall_behind(cursor);
  if (result == PART_LAST) {
    leave_keyframe(cursor);
    leave_channel(cursor);
    cursor->stage = STAGE_TICKS;
  }
  *piece = whole_message(written);
  return DUE_BULK;
}

static cursor_due send_ticks(cursor *cursor, piece *piece) {
  uint64_t end = cursor->outlet->news.end_tick;
  if (cursor->caught_up && end - cursor->next_tick > MOST_TICKS_BEHIND) return fall_behind(cursor);
  const shared_ticks *ticks = outlet_ticks(cursor->outlet, cursor->next_tick);
  if (!ticks) return fall_behind(cursor);
  /* The backlog after a slow keyframe must not count as falling behind, or the viewer would loop. */
  cursor->caught_up |= end - cursor->next_tick < TARN_TICKS_PER_SECOND;
  cursor->next_tick += ticks->count;
  if (ticks->oversized) return send_message(cursor, ticks->oversized, piece);
  *piece = whole_message(&ticks->written);
  return DUE_TICKS;
}

cursor_due cursor_next(cursor *cursor, nanoseconds now, piece *piece) {
  switch (choose(cursor, now)) {
  case STEP_TICKS:
    return send_ticks(cursor, piece);
  case STEP_FRAGMENT:
    return send_fragment(cursor, piece);
  case STEP_SETUP:
    return send_setup(cursor, piece);
  case STEP_SNAPSHOT:
    return send_snapshot(cursor, piece);
  case STEP_PART:
    return send_part(cursor, now, piece);
  case STEP_HELLO:
    cursor->era = cursor->outlet->news.era;
    start_again(cursor);
    return DUE_HELLO;
  case STEP_GOODBYE:
    return DUE_GOODBYE;
  default:
    return DUE_NOTHING;
  }
}

bool cursor_resync(cursor *cursor, nanoseconds now) {
  if (cursor->stage == STAGE_AWAITING_KEYFRAME) return true;
  nanoseconds paid_off = (cursor->resync_debt > now ? cursor->resync_debt : now) + RESYNC_INTERVAL;
  if (paid_off - now > RESYNC_BURST * RESYNC_INTERVAL) return false;
  cursor->resync_debt = paid_off;
  start_again(cursor);
  return true;
}

void cursor_skip_keyframe(cursor *cursor, uint64_t tick) {
  if (!outlet_ticks(cursor->outlet, tick)) return;
  cursor->stage = STAGE_TICKS;
  cursor->next_tick = tick;
}

bool cursor_has_keyframe(const cursor *cursor) {
  return cursor->stage == STAGE_TICKS;
}

uint32_t cursor_era(const cursor *cursor) {
  return cursor->era;
}
