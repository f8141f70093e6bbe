#include "light_viewer.h"

#include <inttypes.h>
#include <string.h>

#include <jansson.h>

static constexpr uint64_t ANY_TICK = UINT64_MAX;

static bool take_response(light_viewer *self, tarn_bytes head, tarn_problem *problem) {
  static const char upgraded[] = "HTTP/1.1 101";
  self->next_tick = ANY_TICK;
  self->state = VIEWER_JOINING;
  if (head.size >= strlen(upgraded) && memcmp(head.data, upgraded, strlen(upgraded)) == 0) return true;
  const uint8_t *end = memchr(head.data, '\r', head.size);
  return tarn_fail(problem, "was refused: %.*s", (int)(end ? (size_t)(end - head.data) : head.size),
                   head.data);
}

static void take_text(light_viewer *self, tarn_bytes text) {
  static const char key[] = "tick_zero_ms";
  if (!memmem(text.data, text.size, key, strlen(key))) return;
  json_t *hello = json_loadb((const char *)text.data, text.size, 0, nullptr);
  if (json_is_number(json_object_get(hello, key)))
    self->tick_zero_ms = json_number_value(json_object_get(hello, key));
  json_decref(hello);
}

static bool is_measured(const light_viewer *self, const gallery *shared) {
  return self->habit == HABIT_STEADY && self->state == VIEWER_FOLLOWING &&
         shared->totals->phase == LOAD_MEASURING;
}

static void take_keyframe_part(light_viewer *self, const tarn_keyframe_part *part, gallery *shared) {
  shared->resyncs += !part->offset && is_measured(self, shared);
  self->next_tick = part->tick;
}

static void take_ticks(light_viewer *self, const tarn_ticks *ticks, double now, gallery *shared) {
  uint64_t first = self->next_tick == ANY_TICK ? ticks->first_tick : self->next_tick;
  uint64_t end = ticks->first_tick + ticks->count;
  if (end <= first) return;
  if (ticks->first_tick > first) {
    tally_error(shared->totals, "a viewer missed ticks %" PRIu64 " to %" PRIu64, first,
                ticks->first_tick - 1);
    first = ticks->first_tick;
  }
  if (is_measured(self, shared)) {
    double due_ms = self->tick_zero_ms + (double)(first + 1) * 1000 / TARN_TICKS_PER_SECOND;
    histogram_add(&shared->totals->lag, shared->unix_ms_at_zero + now * 1000 - due_ms);
    self->ticks += end - first;
    shared->messages++;
  } else {
    self->counting_since = now;
  }
  self->state = VIEWER_FOLLOWING;
  self->next_tick = end;
  self->last_tick_at = now;
}

/* Only a message's head is at hand, and both parsers check a count against the bytes that follow.
 * They read none of those bytes, so they are told the whole size. */
static bool take_binary(light_viewer *self, const skimmed *message, double now, gallery *shared,
                        tarn_problem *problem) {
  tarn_bytes whole = {message->head.data, message->size};
  tarn_ticks ticks;
  tarn_keyframe_part part;
  if (tarn_ticks_parse(whole, &ticks) == TARN_OK)
    take_ticks(self, &ticks, now, shared);
  else if (tarn_keyframe_parse_part(whole, &part) == TARN_OK)
    take_keyframe_part(self, &part, shared);
  else
    return tarn_fail(problem, "got a damaged message");
  return true;
}

bool light_viewer_take(light_viewer *self, tarn_bytes input, double now, gallery *shared,
                       tarn_problem *problem) {
  if (is_measured(self, shared)) shared->bytes += input.size;
  bool healthy = true;
  while (healthy && input.size) {
    skimmed message = skimmer_read(&self->frames, &input);
    if (message.type == SKIMMED_BINARY) healthy = take_binary(self, &message, now, shared, problem);
    if (message.type == SKIMMED_TEXT) take_text(self, message.head);
    if (message.type == SKIMMED_PING) line_send_pong(&self->socket, message.head);
    if (message.type == SKIMMED_RESPONSE) healthy = take_response(self, message.head, problem);
    if (message.type == SKIMMED_CLOSE) healthy = tarn_fail(problem, "was closed by the server");
  }
  return healthy;
}
