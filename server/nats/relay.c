#include "relay.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/stream.h>

#include "subjects.h"
#include "worlds/room_state.h"

typedef struct tap {
  cursor cursor;
  subject subject;
  tarn_buffer message;
  LIST_ENTRY(tap) link;
} tap;

struct relay {
  bus *bus;
  room *room;
  outlet *outlet;
  tap published;
  LIST_HEAD(, tap) joiners;
};

static void tap_open(tap *tap, outlet *outlet, const char *subject) {
  *tap = (struct tap){};
  snprintf(tap->subject.text, SUBJECT_SIZE, "%s", subject);
  tarn_problem ignored; /* the exact stream cannot be refused */
  cursor_open(&tap->cursor, outlet, &(stream_request){}, &ignored);
}

static void tap_close(tap *tap) {
  cursor_close(&tap->cursor);
  tarn_buffer_free(&tap->message);
}

static void dismiss(tap *joiner) {
  LIST_REMOVE(joiner, link);
  tap_close(joiner);
  free(joiner);
}

relay *relay_open(bus *bus, room *room) {
  relay *relay = calloc(1, sizeof *relay);
  outlet *outlet = relay ? outlet_open(room, bus_waker(bus)) : nullptr;
  if (!outlet) {
    free(relay);
    return nullptr;
  }
  *relay = (struct relay){.bus = bus, .room = room, .outlet = outlet};
  tap_open(&relay->published, outlet, subject_of_ticks(bus, bus_id(bus), room->number).text);
  return relay;
}

void relay_close(relay *relay) {
  for (tap *joiner = LIST_FIRST(&relay->joiners), *next; joiner; joiner = next) {
    next = LIST_NEXT(joiner, link);
    dismiss(joiner);
  }
  tap_close(&relay->published);
  outlet_close(relay->outlet);
  free(relay);
}

void relay_help(relay *relay, const parcel *follow) {
  const char *lacks = text_at(follow->header, "lacks");
  if (!lacks[0] || !follow->reply_subject) return;
  tap *joiner;
  LIST_FOREACH(joiner, &relay->joiners, link) {
    if (strcmp(joiner->subject.text, follow->reply_subject) == 0) return;
  }
  joiner = malloc(sizeof *joiner);
  if (!joiner) return;
  tap_open(joiner, relay->outlet, follow->reply_subject);
  if (strcmp(lacks, "ticks") == 0 && number_at(follow->header, "era") == cursor_era(&joiner->cursor))
    cursor_skip_keyframe(&joiner->cursor, number_at(follow->header, "tick"));
  LIST_INSERT_HEAD(&relay->joiners, joiner, link);
}

static void send_message(relay *relay, tap *tap) {
  bool is_published = tap == &relay->published;
  if (tap->message.failed || (is_published && tap->message.data[0] != TARN_MESSAGE_TICKS)) return;
  json_t *header = json_pack("{ss sI sI}", "type", "frame", "world", (json_int_t)relay->room->number, "era",
                             (json_int_t)cursor_era(&tap->cursor));
  if (!is_published)
    json_object_set_new(header, "tick_zero_ms", json_real(room_status_of(relay->room).tick_zero_ms));
  bus_send(relay->bus, tap->subject.text, nullptr, header, tarn_buffer_bytes(&tap->message));
}

static bool drain(relay *relay, tap *tap, nanoseconds now) {
  while (cursor_peek(&tap->cursor, now) != DUE_NOTHING) {
    piece piece;
    cursor_due due = cursor_next(&tap->cursor, now, &piece);
    if (due == DUE_GOODBYE) return false;
    if (due != DUE_TICKS && due != DUE_BULK) continue;
    if (piece.first) tarn_buffer_clear(&tap->message);
    tarn_buffer_append(&tap->message, piece.data, piece.size);
    if (piece.last) send_message(relay, tap);
  }
  return true;
}

bool relay_pump(relay *relay, nanoseconds now) {
  outlet_refresh(relay->outlet);
  bool is_open = drain(relay, &relay->published, now);
  for (tap *joiner = LIST_FIRST(&relay->joiners), *next; joiner; joiner = next) {
    next = LIST_NEXT(joiner, link);
    drain(relay, joiner, now);
    if (cursor_has_keyframe(&joiner->cursor)) dismiss(joiner);
  }
  return is_open;
}
