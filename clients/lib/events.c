/* The client's loop: sorting what comes in, and connecting again after a break. */
#include <stdio.h>
#include <string.h>

#include <jansson.h>

#include "client_state.h"
#include "fetch.h"

enum {
  FIRST_REST = 50 * LWS_US_PER_MS,
  LONGEST_REST = LWS_US_PER_SEC,
  CLOSE_TOKEN_REPLACED = 4401,
  CLOSE_WORLD_DELETED = 4404
};

static tarn_bytes text_bytes(const char *text) {
  return (tarn_bytes){(const uint8_t *)text, strlen(text)};
}

void tarn_client_dial(tarn_client *client) {
  client->phase = CLIENT_CONNECTING;
  client->phase_deadline = lws_now_usecs() + NETWORK_PATIENCE_SECONDS * LWS_US_PER_SEC;
  tarn_session_connect(&client->session, &client->net, client->path);
}

static void copy_name(char *into, size_t size, json_t *object, const char *key) {
  const char *value = json_string_value(json_object_get(object, key));
  tarn_problem printable; /* which makes any text safe to show */
  tarn_fail(&printable, "%.*s", (int)size - 1, value ? value : "");
  memcpy(into, printable.text, strlen(printable.text) + 1);
}

static bool has_text(json_t *object, const char *key, const char *text) {
  const char *value = json_string_value(json_object_get(object, key));
  return value && strcmp(value, text) == 0;
}

static json_int_t integer_at(json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

static void take_hello(tarn_client *client, json_t *json) {
  json_int_t protocol = integer_at(json, "protocol");
  if (protocol > TARN_STREAM_VERSION) {
    client->phase = CLIENT_FAILED;
    tarn_fail(&client->trouble, "the server speaks protocol %lld, and this client only %d", protocol,
              TARN_STREAM_VERSION);
    return;
  }
  tarn_hello *hello = &client->hello;
  copy_name(hello->world, sizeof hello->world, json, "world");
  copy_name(hello->title, sizeof hello->title, json, "title");
  copy_name(hello->role, sizeof hello->role, json, "role");
  hello->kind = has_text(json, "kind", "bottles") ? TARN_WORLD_BOTTLES : TARN_WORLD_POND;
  hello->width = (int)integer_at(json, "width");
  hello->height = (int)integer_at(json, "height");
  hello->tick = (uint64_t)integer_at(json, "tick");
  hello->tick_zero_ms = json_number_value(json_object_get(json, "tick_zero_ms"));
  client->phase = CLIENT_ONLINE;
  client->session.greeted = true;
}

static tarn_event_type sort_text(tarn_client *client, json_t *json, tarn_event *event) {
  if (has_text(json, "type", "hello")) {
    tarn_event_type type = client->phase == CLIENT_ONLINE ? TARN_EVENT_HELLO : TARN_EVENT_BACK;
    take_hello(client, json);
    return type;
  }
  if (json_object_get(json, "type")) return TARN_EVENT_NOTICE;
  event->ok = json_is_true(json_object_get(json, "ok"));
  event->tick = (uint64_t)integer_at(json, "tick");
  if (has_text(json, "id", SESSION_RESYNC_ID)) {
    if (!event->ok) tarn_exchange_abandon(&client->session.connection, "a new keyframe was refused");
    return TARN_EVENT_NONE;
  }
  if (!client->session.unanswered) return TARN_EVENT_NOTICE;
  client->session.unanswered--;
  return TARN_EVENT_REPLY;
}

static void open_letter(tarn_client *client, letter *message, tarn_event *event) {
  tarn_letter_destroy(client->lent);
  client->lent = message;
  *event = (tarn_event){.type = TARN_EVENT_MESSAGE, .data = tarn_buffer_bytes(&message->contents)};
  if (message->binary) return;
  json_t *json = json_loadb((const char *)event->data.data, event->data.size, JSON_ALLOW_NUL, nullptr);
  event->type = sort_text(client, json, event);
  json_decref(json);
}

/* Says why the connection ended, and returns whether trying again could help. */
static bool diagnose(tarn_client *client) {
  const session *self = &client->session;
  int status = self->connection.status;
  if (status == HTTP_STATUS_NOT_FOUND) {
    tarn_explain_missing_world(&client->net, &client->trouble);
    return true; /* an edge server may not have heard from the world's origin yet */
  }
  if (status == HTTP_STATUS_BAD_REQUEST && strstr(client->path, "stream=snapshots"))
    return tarn_fail(&client->trouble, "the server refused these snapshots; only a pond has any");
  tarn_exchange_explain(&self->connection, &client->trouble);
  if (self->close_code == CLOSE_TOKEN_REPLACED) return !client->net.url.token[0];
  if (status == HTTP_STATUS_UNAUTHORIZED) return !client->net.credentials.token[0];
  return status != HTTP_STATUS_FORBIDDEN && self->close_code != CLOSE_WORLD_DELETED;
}

/* Pauses grow, and vary, so that a server that comes back is not met by all its clients at once. */
static void rest_or_fail(tarn_client *client, tarn_event *event) {
  lws_usec_t now = lws_now_usecs();
  bool just_lost = client->phase == CLIENT_ONLINE;
  if (just_lost) {
    client->give_up_at = now + client->patience;
    client->rest = FIRST_REST;
  }
  if (!diagnose(client) || now >= client->give_up_at) {
    client->phase = CLIENT_FAILED;
    return;
  }
  client->phase = CLIENT_RESTING;
  client->phase_deadline = now + client->rest / 2 + now % (client->rest / 2);
  client->rest = 2 * client->rest < LONGEST_REST ? 2 * client->rest : LONGEST_REST;
  if (just_lost) *event = (tarn_event){.type = TARN_EVENT_LOST, .data = text_bytes(client->trouble.text)};
}

/* Does one thing that needs no waiting, which may make an event. False if there is none to do. */
static bool make_progress(tarn_client *client, tarn_event *event) {
  static const char unanswered[] =
      "{\"id\":null,\"ok\":false,"
      "\"error\":\"the connection broke before the reply; the command may have been applied\"}";
  session *self = &client->session;
  letter *message = tarn_session_take(self);
  bool overdue = client->phase != CLIENT_ONLINE && lws_now_usecs() >= client->phase_deadline;
  if (message) {
    open_letter(client, message, event);
  } else if (client->phase == CLIENT_RESTING) {
    if (overdue) tarn_client_dial(client);
    return overdue;
  } else if (self->connection.socket) {
    if (overdue) tarn_exchange_abandon(&self->connection, "no hello in time");
    return overdue;
  } else if (self->unanswered) {
    self->unanswered--;
    *event = (tarn_event){.type = TARN_EVENT_REPLY, .data = text_bytes(unanswered)};
  } else {
    rest_or_fail(client, event);
  }
  return true;
}

static void wait_for_network(tarn_client *client, lws_usec_t deadline) {
  if (client->phase != CLIENT_ONLINE && client->phase_deadline < deadline) deadline = client->phase_deadline;
  tarn_session_flush(&client->session);
  tarn_network_wait(&client->net, deadline);
}

bool tarn_client_next(tarn_client *client, int timeout_ms, tarn_event *event, tarn_problem *problem) {
  lws_usec_t deadline = lws_now_usecs() + (timeout_ms < 0 ? INT32_MAX : timeout_ms) * LWS_US_PER_MS;
  bool waited = false;
  *event = (tarn_event){};
  while (client->phase != CLIENT_FAILED) {
    if (event->type != TARN_EVENT_NONE) return true;
    if (make_progress(client, event)) continue;
    if (atomic_exchange(&client->woken, false) || (waited && lws_now_usecs() >= deadline)) return true;
    wait_for_network(client, deadline);
    waited = true;
  }
  *problem = client->trouble;
  return false;
}

void tarn_client_wake(tarn_client *client) {
  client->woken = true;
  lws_cancel_service(client->net.context);
}
