#include "commands/orders.h"

#include <string.h>
#include <tarn/scene.h>

/* An id is kept until its reply is read, so it must be small. */
enum { MOST_ID_BYTES = 256 };
/* For the same reason, a watcher may not earn a thousand refusals with one message. */
enum { MOST_AT_ONCE_FOR_WATCHER = 16 };

static bool has_op(const json_t *command, const char *op) {
  const char *given = json_string_value(json_object_get(command, "op"));
  return given && !strcmp(given, op);
}

static bool resync(const order_desk *desk, refusal *refused) {
  if (!desk->cursor)
    return refuse(refused, VERDICT_INVALID, REFUSED_INVALID,
                  "resync is for a websocket that follows a stream");
  return cursor_resync(desk->cursor, clock_now()) ||
         refuse(refused, VERDICT_TOO_MANY, REFUSED_RESYNC, "too many keyframe requests; wait a few seconds");
}

static bool submit(const order_desk *desk, json_t *command, reply *reply, refusal *refused) {
  order order = {};
  tarn_problem problem;
  nanoseconds answer_at = 0;
  if (desk->sender->role < ROLE_PLAY)
    return refuse(refused, VERDICT_FORBIDDEN, REFUSED_ROLE,
                  "the watch role cannot send commands; that needs the play link");
  if (!room_read_order(desk->room, command, &order, &problem))
    return refuse(refused, VERDICT_INVALID, REFUSED_INVALID, "%s", problem.text);
  if (!budgets_spend(&desk->server->budgets, desk->sender, order.cost, clock_now(), &answer_at, refused)) {
    tarn_buffer_free(&order.encoded);
    return false;
  }
  room_submit(desk->room, &order, desk->sender->role, reply_await(reply, answer_at, has_op(command, "hint")));
  return true;
}

static bool carry_out(const order_desk *desk, json_t *command, reply *reply, orders_receipt *receipt,
                      refusal *refused) {
  bool is_resync = has_op(command, "resync");
  if (is_resync && !resync(desk, refused)) return false;
  if (is_resync || has_op(command, "ping")) {
    reply_accept(reply, room_status_of(desk->room).tick);
    return true;
  }
  if (!submit(desk, command, reply, refused)) return false;
  receipt->played = true;
  return true;
}

static void refuse_without_id(const order_desk *desk, const refusal *refused, orders_receipt *receipt) {
  reply *reply = replies_add(desk->replies, nullptr);
  if (reply) reply_refuse(reply, refused);
  receipt->out_of_memory |= !reply;
}

static void take_one(const order_desk *desk, json_t *command, orders_receipt *receipt) {
  refusal refused;
  json_t *id = json_object_get(command, "id");
  if (id && json_dumpb(id, nullptr, 0, JSON_COMPACT | JSON_ENCODE_ANY) > MOST_ID_BYTES) {
    refuse(&refused, VERDICT_TOO_LARGE, REFUSED_SIZE, "\"id\" must be at most %d bytes", MOST_ID_BYTES);
    refuse_without_id(desk, &refused, receipt);
    return;
  }
  reply *reply = replies_add(desk->replies, id);
  if (reply && !carry_out(desk, command, reply, receipt, &refused)) reply_refuse(reply, &refused);
  receipt->out_of_memory |= !reply;
}

static json_t *parse(tarn_bytes text, role held, refusal *refused) {
  tarn_problem problem;
  json_t *json = tarn_json_parse(text, &problem);
  if (!json) refuse(refused, VERDICT_INVALID, REFUSED_INVALID, "%s", problem.text);
  size_t most = held >= ROLE_PLAY ? MOST_COMMANDS_AT_ONCE : MOST_AT_ONCE_FOR_WATCHER;
  if (json_array_size(json) <= most) return json;
  refuse(refused, VERDICT_TOO_LARGE, REFUSED_SIZE,
         "with the %s role, an array may hold at most %zu commands, not %zu", role_name(held), most,
         json_array_size(json));
  json_decref(json);
  return nullptr;
}

orders_receipt orders_take(const order_desk *desk, tarn_bytes text) {
  refusal refused;
  json_t *json = parse(text, desk->sender->role, &refused);
  orders_receipt receipt = {.is_array = json_is_array(json)};
  if (!json)
    refuse_without_id(desk, &refused, &receipt);
  else if (!receipt.is_array)
    take_one(desk, json, &receipt);
  for (size_t i = 0; i < json_array_size(json); i++) take_one(desk, json_array_get(json, i), &receipt);
  json_decref(json);
  return receipt;
}
