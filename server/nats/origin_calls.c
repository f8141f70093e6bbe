/* An edge's call is served through the same doors, and the same checks, as a request from the network. */
#include <stdlib.h>
#include <string.h>
#include <tarn/scene.h>

#include "origin.h"

typedef struct caller {
  bus *bus;
  subject subject;
  json_int_t call;
} caller;

static void send_answer(void *context, const outcome *result) {
  caller *caller = context;
  json_t *header = json_pack("{ss sI si sI}", "type", "answer", "call", caller->call, "verdict",
                             result->verdict, "tick", (json_int_t)result->tick);
  if (result->verdict != VERDICT_OK) json_object_set_new(header, "error", json_string(result->problem.text));
  if (result->is_hint) json_object_set_new(header, "hint", json_pack("[ii]", result->from, result->to));
  bus_send(caller->bus, caller->subject.text, nullptr, header,
           result->body ? result->body->bytes : (tarn_bytes){});
  free(caller);
}

static role role_of(const parcel *call) {
  uint64_t number = number_at(call->header, "role");
  return number <= ROLE_ADMIN ? (role)number : ROLE_NONE;
}

static void serve_command(room *room, const parcel *call, answer reply) {
  outcome refusal = {.verdict = VERDICT_INVALID};
  json_t *command = tarn_json_parse(call->body, &refusal.problem);
  order order;
  if (command && room_read_order(room, command, &order, &refusal.problem))
    room_submit(room, &order, role_of(call), reply);
  else
    answer_with(reply, &refusal);
  json_decref(command);
}

static void serve_upload(room *room, const parcel *call, answer reply) {
  blob *file = blob_copy(call->body);
  tarn_layer layer = number_at(call->header, "layer") ? TARN_LAYER_BARRIER : TARN_LAYER_FLOOR;
  if (file)
    room_upload_image(room, file, text_at(call->header, "file"), layer, role_of(call), reply);
  else
    answer_no_memory(reply);
  blob_release(file);
}

void origin_serve_call(hub *hub, bus *bus, room *room, const parcel *call) {
  caller *caller = malloc(sizeof *caller);
  if (!caller) return;
  *caller = (struct caller){.bus = bus, .call = (json_int_t)number_at(call->header, "call")};
  snprintf(caller->subject.text, SUBJECT_SIZE, "%s", call->reply_subject);
  answer reply = {send_answer, caller};
  const char *what = text_at(call->header, "for");
  if (strcmp(what, "image") == 0)
    hub_fetch_image(hub, text_at(call->header, "image"), reply);
  else if (!room)
    answer_refuse(reply, VERDICT_NOT_FOUND, "the world is no longer at its origin");
  else if (strcmp(what, "command") == 0)
    serve_command(room, call, reply);
  else if (strcmp(what, "upload") == 0)
    serve_upload(room, call, reply);
  else if (strcmp(what, "scene") == 0)
    room_export_scene(room, reply);
  else if (strcmp(what, "thumbnail") == 0)
    room_thumbnail(room, reply);
  else
    answer_refuse(reply, VERDICT_INVALID, "the origin's version of Tarn does not know this request");
}
