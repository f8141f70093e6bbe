/* Commands over HTTP: one gets its reply, and an array gets an array of replies. */
#include "commands/orders.h"
#include "http/routes.h"
#include "text.h"

static void respond_to_one(void *context) {
  exchange *exchange = context;
  if (!replies_all_in(&exchange->replies)) return;
  tarn_buffer text = {};
  reply_summary summary = replies_take(&exchange->replies, NEVER, &text);
  text_append(&text, "\n");
  response made = response_of_blob(summary.status, JSON_TYPE, blob_take(&text));
  made.retry_ms = summary.retry_ms;
  exchange_respond(exchange, made);
}

static void respond_to_array(void *context) {
  exchange *exchange = context;
  if (!replies_all_in(&exchange->replies)) return;
  tarn_buffer text = {};
  text_append(&text, "[");
  while (exchange->replies.count) {
    replies_take(&exchange->replies, NEVER, &text);
    if (exchange->replies.count) text_append(&text, ",");
  }
  text_append(&text, "]\n");
  exchange_respond(exchange, response_of_blob(HTTP_STATUS_OK, JSON_TYPE, blob_take(&text)));
}

void serve_commands(exchange *exchange) {
  order_desk desk = {exchange->thread->server, exchange->room, &exchange->sender,
                     .replies = &exchange->replies};
  orders_receipt receipt = orders_take(&desk, tarn_buffer_bytes(&exchange->body));
  if (receipt.out_of_memory) {
    exchange_respond(exchange, response_of_blob(0, nullptr, nullptr));
    return;
  }
  exchange->replies.on_reply = receipt.is_array ? respond_to_array : respond_to_one;
  exchange->replies.context = exchange;
  if (replies_all_in(&exchange->replies))
    exchange->replies.on_reply(exchange);
  else
    exchange_pause(exchange);
}
