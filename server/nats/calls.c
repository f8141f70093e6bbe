#include "calls.h"

#include <pthread.h>
#include <stdlib.h>

#include "subjects.h"

enum { MOST_CALLS = 16384 };

typedef struct call {
  uint64_t number, origin;
  nanoseconds deadline;
  room *room;
  answer reply;
  TAILQ_ENTRY(call) link;
} call;

typedef TAILQ_HEAD(call_list, call) call_list;

struct calls {
  bus *bus;
  pthread_mutex_t lock; /* guards the rest; answers are given without it */
  call_list pending;    /* oldest first, which is about how they are answered */
  int count;
  uint64_t last_number;
  bool ended;
};

calls *calls_create(bus *bus) {
  calls *calls = calloc(1, sizeof *calls);
  if (!calls) return nullptr;
  calls->bus = bus;
  pthread_mutex_init(&calls->lock, nullptr);
  TAILQ_INIT(&calls->pending);
  return calls;
}

void calls_destroy(calls *calls) {
  if (calls) pthread_mutex_destroy(&calls->lock);
  free(calls);
}

void answer_unreachable(answer reply) {
  answer_refuse(reply, VERDICT_UNAVAILABLE, "the world's origin cannot be reached, so nothing was done");
}

static void call_free(call *call) {
  room_release(call->room);
  free(call);
}

/* Returns its number, or 0 if there are too many. */
static uint64_t add(calls *calls, const call_request *request, answer reply) {
  call *call = malloc(sizeof *call);
  pthread_mutex_lock(&calls->lock);
  uint64_t number = call && !calls->ended && calls->count < MOST_CALLS ? ++calls->last_number : 0;
  if (number) {
    *call = (struct call){.number = number,
                          .origin = request->origin,
                          .deadline = clock_now() + request->patience,
                          .room = request->room ? room_hold(request->room) : nullptr,
                          .reply = reply};
    TAILQ_INSERT_TAIL(&calls->pending, call, link);
    calls->count++;
  }
  pthread_mutex_unlock(&calls->lock);
  if (!number) free(call);
  return number;
}

static call *take(calls *calls, uint64_t number) {
  pthread_mutex_lock(&calls->lock);
  call *found = TAILQ_FIRST(&calls->pending);
  while (found && found->number != number) found = TAILQ_NEXT(found, link);
  if (found) {
    TAILQ_REMOVE(&calls->pending, found, link);
    calls->count--;
  }
  pthread_mutex_unlock(&calls->lock);
  return found;
}

void calls_start(calls *calls, call_request request, answer reply) {
  uint64_t number = add(calls, &request, reply);
  if (!number) {
    json_decref(request.header);
    answer_refuse(reply, VERDICT_TOO_MANY, "too many requests are waiting for the origin; try again shortly");
    return;
  }
  json_object_set_new(request.header, "type", json_string("call"));
  json_object_set_new(request.header, "call", json_integer((json_int_t)number));
  if (bus_send(calls->bus, subject_of_origin(calls->bus, request.origin).text,
               subject_of_call(calls->bus, number).text, request.header, request.body))
    return;
  call *unsent = take(calls, number);
  if (!unsent) return;
  answer_unreachable(reply);
  call_free(unsent);
}

static void pass_on(const parcel *parcel, answer reply) {
  outcome result = {.verdict = (verdict)number_at(parcel->header, "verdict"),
                    .tick = number_at(parcel->header, "tick")};
  if (result.verdict == VERDICT_OK && parcel->body.size > 0) {
    answer_body(reply, blob_copy(parcel->body));
    return;
  }
  tarn_fail(&result.problem, "%s", text_at(parcel->header, "error"));
  json_t *hint = json_object_get(parcel->header, "hint");
  result.is_hint = hint && json_unpack(hint, "[ii]", &result.from, &result.to) == 0;
  answer_with(reply, &result);
}

void calls_finish(calls *calls, const parcel *parcel) {
  call *call = take(calls, number_at(parcel->header, "call"));
  if (!call) return;
  if (parcel_is(parcel, "answer"))
    pass_on(parcel, call->reply);
  else
    answer_unreachable(call->reply);
  call_free(call);
}

/* `origin` may be nullptr. */
static void give_up(calls *calls, nanoseconds now, const uint64_t *origin) {
  call_list lost = TAILQ_HEAD_INITIALIZER(lost);
  pthread_mutex_lock(&calls->lock);
  calls->ended |= now == NEVER;
  for (call *each = TAILQ_FIRST(&calls->pending), *next; each; each = next) {
    next = TAILQ_NEXT(each, link);
    if (now < each->deadline && !(origin && each->origin == *origin)) continue;
    TAILQ_REMOVE(&calls->pending, each, link);
    TAILQ_INSERT_TAIL(&lost, each, link);
    calls->count--;
  }
  pthread_mutex_unlock(&calls->lock);
  for (call *each = TAILQ_FIRST(&lost), *next; each; each = next) {
    next = TAILQ_NEXT(each, link);
    answer_refuse(
        each->reply, VERDICT_UNAVAILABLE,
        "the world's origin did not answer; the request was done once or not at all, and is not sent again");
    call_free(each);
  }
}

void calls_expire(calls *calls, nanoseconds now) {
  give_up(calls, now, nullptr);
}

void calls_abandon_origin(calls *calls, uint64_t origin) {
  give_up(calls, 0, &origin);
}
