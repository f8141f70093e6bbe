#include "fetch.h"

#include <stdio.h>
#include <string.h>

#include <jansson.h>

enum { BODY_MAX = 1 << 30, PIECE_SIZE = 32 << 10 };

typedef struct download {
  exchange request; /* first, so that a callback can find the rest */
  tarn_buffer *body;
  lws_usec_t deadline; /* for the next bytes */
  bool complete;
} download;

static void renew_patience(download *self) {
  self->deadline = lws_now_usecs() + NETWORK_PATIENCE_SECONDS * LWS_US_PER_SEC;
}

static int read_piece(struct lws *socket) {
  char space[LWS_PRE + PIECE_SIZE], *piece = space + LWS_PRE;
  int size = PIECE_SIZE;
  return lws_http_client_read(socket, &piece, &size) < 0 ? -1 : 0;
}

static int on_download_event(exchange *request, enum lws_callback_reasons reason, void *data, size_t size) {
  download *self = (download *)request;
  if (reason == LWS_CALLBACK_RECEIVE_CLIENT_HTTP) return read_piece(request->socket);
  if (reason == LWS_CALLBACK_COMPLETED_CLIENT_HTTP) self->complete = true;
  if (reason != LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ) return 0;
  renew_patience(self);
  tarn_buffer_append(self->body, data, size);
  if (self->body->failed || self->body->size > BODY_MAX)
    tarn_exchange_abandon(request, "the answer is too large");
  return 0;
}

/* The server's own words say more than its status does. */
static void quote_error(const download *self, size_t start, tarn_problem *problem) {
  if (self->body->size == start || self->request.status == HTTP_STATUS_UNAUTHORIZED) return;
  json_t *answer = json_loadb((const char *)self->body->data + start, self->body->size - start, 0, nullptr);
  const char *error = json_string_value(json_object_get(answer, "error"));
  if (error) tarn_fail(problem, "%s: %s", self->request.net->url.host_header, error);
  json_decref(answer);
}

int tarn_fetch(network *net, const char *path, tarn_buffer *body, tarn_problem *problem) {
  download self = {.request.on_event = on_download_event, .body = body};
  size_t start = body->size;
  renew_patience(&self);
  tarn_exchange_begin(&self.request, net, path, false);
  while (self.request.socket && !self.complete && lws_now_usecs() < self.deadline)
    tarn_network_wait(net, self.deadline);
  tarn_exchange_abandon(&self.request, "no answer in time");

  int status = self.request.status;
  if (status == HTTP_STATUS_OK && self.complete && !body->failed) return status;
  tarn_exchange_explain(&self.request, problem);
  quote_error(&self, start, problem);
  return status == HTTP_STATUS_OK ? 0 : status;
}

/* Sets `*worlds` to a JSON array, or to nullptr on failure. Returns the HTTP status. */
static int list_worlds(network *net, json_t **worlds, tarn_problem *problem) {
  tarn_buffer body = {};
  int status = tarn_fetch(net, "/api/worlds", &body, problem);
  bool answered = status == HTTP_STATUS_OK;
  *worlds = answered && body.size ? json_loadb((const char *)body.data, body.size, 0, nullptr) : nullptr;
  tarn_buffer_free(&body);
  if (json_is_array(*worlds)) return status;
  json_decref(*worlds);
  *worlds = nullptr;
  if (answered || status == HTTP_STATUS_NOT_FOUND)
    tarn_fail(problem, "there is no Tarn server at %s%s", net->url.host_header, net->url.prefix);
  return status;
}

static const char *name_of(json_t *worlds, size_t index) {
  const char *name = json_string_value(json_object_get(json_array_get(worlds, index), "name"));
  return name ? name : "";
}

static bool fail_with_names(json_t *worlds, tarn_problem *problem) {
  char names[sizeof problem->text] = "none";
  size_t length = 0;
  for (size_t i = 0; i < json_array_size(worlds) && length < sizeof names; i++)
    length += snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "", name_of(worlds, i));
  return tarn_fail(problem, "the server has %s", names);
}

bool tarn_choose_world(network *net, tarn_problem *problem) {
  json_t *worlds = nullptr;
  int status = list_worlds(net, &worlds, problem);
  /* The path was no prefix, so its last part is a world. */
  if (!worlds) return status && tarn_url_take_world_from_prefix(&net->url);
  bool chosen = json_array_size(worlds) == 1 ? tarn_url_set_world(&net->url, name_of(worlds, 0), problem)
                                             : fail_with_names(worlds, problem);
  json_decref(worlds);
  return chosen || tarn_fail_within(problem, "the URL must name a world, as in http%s://%s%s/?world=NAME",
                                    net->url.tls ? "s" : "", net->url.host_header, net->url.prefix);
}

bool tarn_explain_missing_world(network *net, tarn_problem *problem) {
  json_t *worlds = nullptr;
  list_worlds(net, &worlds, problem);
  if (!worlds) return false;
  fail_with_names(worlds, problem);
  json_decref(worlds);
  return tarn_fail_within(problem, "there is no world '%s'", net->url.world);
}
