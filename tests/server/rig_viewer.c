#include "rig.h"

void viewer_join(viewer *viewer, outlet *outlet, const stream_request *request) {
  *viewer = (struct viewer){.outlet = outlet};
  tarn_problem problem;
  CHECK_THAT(cursor_open(&viewer->cursor, outlet, request ? request : &(stream_request){}, &problem), "%s",
             problem.text);
  CHECK_OK(tarn_follower_create(nullptr, &viewer->follower));
}

void viewer_open(viewer *viewer, rig *rig, const char *name, const stream_request *request) {
  viewer_join(viewer, rig_outlet(rig, name), request);
  viewer->owns_outlet = true;
}

void viewer_close(viewer *viewer) {
  cursor_close(&viewer->cursor);
  if (viewer->owns_outlet) outlet_close(viewer->outlet);
  tarn_follower_destroy(viewer->follower);
  tarn_buffer_free(&viewer->message);
}

static void count_message(viewer *viewer, tarn_bytes message) {
  tarn_keyframe_part part;
  tarn_snapshot snapshot;
  if (message.data[0] == TARN_MESSAGE_TICKS) {
    viewer->tick_messages++;
  } else if (message.data[0] == TARN_MESSAGE_SNAPSHOT) {
    CHECK_OK(tarn_snapshot_parse(message, &snapshot));
    viewer->snapshots++;
    viewer->snapshot_tick = snapshot.tick;
  } else {
    CHECK_OK(tarn_keyframe_parse_part(message, &part));
    if (part.offset == 0) *(part.setup_only ? &viewer->setups : &viewer->keyframes) += 1;
  }
}

static void take_piece(viewer *viewer, const piece *piece) {
  CHECK(piece->size > 0 && piece->size <= PIECE_MAX);
  CHECK_EQUAL(piece->first, viewer->message.size == 0);
  memset(piece->data - PIECE_HEADROOM, 0xff, PIECE_HEADROOM); /* as libwebsockets does */
  tarn_buffer_append(&viewer->message, piece->data, piece->size);
  viewer->bytes += piece->size;
  if (!piece->last) return;
  count_message(viewer, tarn_buffer_bytes(&viewer->message));
  CHECK_OK(tarn_follower_take(viewer->follower, tarn_buffer_bytes(&viewer->message)));
  CHECK_OK(tarn_follower_play(viewer->follower, UINT64_MAX));
  tarn_buffer_clear(&viewer->message);
}

int64_t viewer_read(viewer *viewer, nanoseconds now, int64_t budget) {
  if (viewer->owns_outlet) outlet_refresh(viewer->outlet);
  while (cursor_peek(&viewer->cursor, now) != DUE_NOTHING && budget > 0 && !viewer->goodbyes) {
    piece piece;
    cursor_due due = cursor_next(&viewer->cursor, now, &piece);
    viewer->hellos += due == DUE_HELLO;
    viewer->goodbyes += due == DUE_GOODBYE;
    if (due != DUE_TICKS && due != DUE_BULK) continue;
    budget -= (int64_t)piece.size;
    take_piece(viewer, &piece);
  }
  return budget;
}

void viewer_follow(viewer *viewer, rig *rig, int ticks) {
  for (int i = 0; i < ticks; i++) {
    rig_pass(rig, 1);
    viewer_read(viewer, rig->now, INT64_MAX);
  }
}

tarn_world *viewer_world(viewer *viewer) {
  tarn_world *world = tarn_follower_world(viewer->follower);
  CHECK(world);
  return world;
}

bool viewer_is_exact(viewer *viewer) {
  return tarn_follower_progress(viewer->follower).sync == TARN_SYNC_EXACT;
}
