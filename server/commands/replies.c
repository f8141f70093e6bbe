#include "commands/replies.h"

#include <stdlib.h>
#include <string.h>

#include "text.h"

struct reply {
  letter letter;
  mailbox *mailbox;

  /* The sender's thread alone uses these. */
  TAILQ_ENTRY(reply) link;
  reply_queue *queue; /* nullptr once abandoned */
  json_t *id;
  nanoseconds not_before;
  bool unhurried, is_in;

  /* Whoever answers writes these. */
  int status, retry_ms;
  char *error;
  uint64_t tick;
  bool is_hint;
  int from, to;
};

static void destroy(reply *reply) {
  json_decref(reply->id);
  free(reply->error);
  free(reply);
}

void replies_start(reply_queue *queue, mailbox *box, refusal_counts *refusals) {
  *queue = (reply_queue){.mailbox = box, .refusals = refusals};
  TAILQ_INIT(&queue->replies);
}

void replies_abandon(reply_queue *queue) {
  reply *next = TAILQ_FIRST(&queue->replies);
  while (next) {
    reply *current = next;
    next = TAILQ_NEXT(current, link);
    current->queue = nullptr;
    if (current->is_in) destroy(current);
  }
  replies_start(queue, queue->mailbox, queue->refusals);
}

reply *replies_add(reply_queue *queue, json_t *id) {
  reply *added = malloc(sizeof *added);
  if (!added) return nullptr;
  *added = (reply){.mailbox = queue->mailbox, .queue = queue, .id = json_incref(id), .status = VERDICT_OK};
  TAILQ_INSERT_TAIL(&queue->replies, added, link);
  queue->count++;
  queue->unanswered++;
  return added;
}

static void mark_in(reply *reply) {
  reply->is_in = true;
  reply->queue->unanswered--;
}

void reply_accept(reply *reply, uint64_t tick) {
  reply->tick = tick;
  mark_in(reply);
}

void reply_refuse(reply *reply, const refusal *refused) {
  refusal_record(reply->queue->refusals, refused);
  reply->status = refused->status;
  reply->retry_ms = refused->retry_ms;
  reply->error = strdup(refused->problem.text);
  mark_in(reply);
}

static void open_answer(letter *arrived) {
  reply *reply = (struct reply *)arrived;
  reply_queue *queue = reply->queue;
  if (!queue) {
    destroy(reply);
    return;
  }
  if (reply->error) {
    tarn_problem problem;
    tarn_fail(&problem, "%s", reply->error);
    refusal refused = refusal_of_problem(reply->status, &problem);
    refusal_record(queue->refusals, &refused);
  }
  mark_in(reply);
  if (queue->on_reply) queue->on_reply(queue->context);
}

/* On any thread. */
static void deliver_answer(void *context, const outcome *result) {
  reply *reply = context;
  reply->status = result->verdict;
  if (result->verdict != VERDICT_OK) reply->error = strdup(result->problem.text);
  reply->tick = result->tick;
  reply->is_hint = result->is_hint;
  reply->from = result->from;
  reply->to = result->to;
  mailbox_post(reply->mailbox, &reply->letter);
}

answer reply_await(reply *reply, nanoseconds not_before, bool unhurried) {
  reply->not_before = not_before;
  reply->unhurried = unhurried;
  reply->letter.open = open_answer;
  return (answer){deliver_answer, reply};
}

bool replies_all_in(const reply_queue *queue) {
  return !queue->unanswered;
}

/* nullptr if it is not in yet. */
static reply *next_reply(const reply_queue *queue) {
  reply *next = TAILQ_FIRST(&queue->replies);
  while (next && !next->is_in && next->unhurried) next = TAILQ_NEXT(next, link);
  return next && next->is_in ? next : nullptr;
}

nanoseconds replies_due(const reply_queue *queue) {
  const reply *next = next_reply(queue);
  return next ? next->not_before : NEVER;
}

static json_t *to_json(const reply *reply) {
  if (reply->status != VERDICT_OK)
    return json_pack("{sO?sbssso*}", "id", reply->id, "ok", false, "error",
                     reply->error ? reply->error : tarn_status_message(TARN_ERROR_MEMORY), "retry_ms",
                     reply->retry_ms ? json_integer(reply->retry_ms) : nullptr);
  json_t *json = json_pack("{sO?sbsI}", "id", reply->id, "ok", true, "tick", (json_int_t)reply->tick);
  if (reply->is_hint) json_object_update_new(json, json_pack("{sisi}", "from", reply->from, "to", reply->to));
  return json;
}

reply_summary replies_take(reply_queue *queue, nanoseconds now, tarn_buffer *text) {
  reply *next = next_reply(queue);
  if (!next || next->not_before > now) return (reply_summary){};
  reply_summary summary = {next->status, next->retry_ms};
  json_t *json = to_json(next);
  text_append_json(text, json);
  json_decref(json);
  TAILQ_REMOVE(&queue->replies, next, link);
  queue->count--;
  destroy(next);
  return summary;
}
