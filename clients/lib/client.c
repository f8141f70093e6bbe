#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>
#include <tarn/deflate.h>

#include "client_state.h"
#include "fetch.h"

enum { CLOSE_WAIT = 200 * LWS_US_PER_MS, LONGEST_PATIENCE_SECONDS = 1000000000 };

tarn_client_options tarn_client_default_options(const char *url) {
  return (tarn_client_options){.url = url, .scale = 2, .shift = 4, .rate = 30, .reconnect_seconds = 30};
}

static bool read_url(const tarn_client_options *options, server_url *url, tarn_problem *problem) {
  if (!tarn_url_parse(options->url, url, problem)) return false;
  const char *token = options->token || url->token[0] ? options->token : getenv("TARN_TOKEN");
  return (!token || tarn_url_set_token(url, token, problem)) &&
         (!options->world || tarn_url_set_world(url, options->world, problem));
}

bool tarn_client_check_options(const tarn_client_options *options, tarn_problem *problem) {
  server_url url;
  return read_url(options, &url, problem);
}

static void make_path(tarn_client *client, const tarn_client_options *options) {
  char world[3 * URL_NAME_SIZE], query[96] = "";
  tarn_url_escape(client->net.url.world, world);
  if (options->stream == TARN_CLIENT_NO_STREAM) snprintf(query, sizeof query, "?stream=none");
  if (options->stream == TARN_CLIENT_SNAPSHOTS)
    snprintf(query, sizeof query, "?stream=snapshots&scale=%d&shift=%d&rate=%d", options->scale,
             options->shift, options->rate);
  snprintf(client->path, sizeof client->path, "/ws/%s%s", world, query);
  snprintf(client->whole_path, sizeof client->whole_path, "%s/ws/%s%s", client->net.url.prefix, world, query);
}

static bool connect_first(tarn_client *client, const tarn_client_options *options, tarn_problem *problem) {
  network *net = &client->net;
  if (!read_url(options, &net->url, problem) || !tarn_network_start(net, options->ca_file, problem))
    return false;
  if (!net->url.world[0] && !tarn_choose_world(net, problem)) return false;
  make_path(client, options);
  tarn_client_dial(client);
  tarn_event event;
  while (tarn_client_next(client, TARN_CLIENT_FOREVER, &event, problem))
    if (event.type == TARN_EVENT_BACK) return true;
  return false;
}

tarn_client *tarn_client_open(const tarn_client_options *options, tarn_problem *problem) {
  tarn_client *client = calloc(1, sizeof *client);
  if (!client) {
    tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
    return nullptr;
  }
  tarn_session_init(&client->session);
  double seconds = options->reconnect_seconds > 0 ? options->reconnect_seconds : 0;
  if (seconds > LONGEST_PATIENCE_SECONDS) seconds = LONGEST_PATIENCE_SECONDS;
  client->patience = (lws_usec_t)(seconds * LWS_US_PER_SEC);
  if (connect_first(client, options, problem)) return client;
  tarn_client_close(client);
  return nullptr;
}

static void say_goodbye(tarn_client *client) {
  lws_usec_t deadline = lws_now_usecs() + CLOSE_WAIT;
  client->session.wants_close = true;
  tarn_session_flush(&client->session);
  while (client->session.connection.socket && lws_now_usecs() < deadline)
    tarn_network_wait(&client->net, deadline);
}

void tarn_client_close(tarn_client *client) {
  if (!client) return;
  if (client->phase == CLIENT_ONLINE) say_goodbye(client);
  tarn_network_stop(&client->net);
  tarn_session_free(&client->session);
  tarn_letter_destroy(client->lent);
  free(client);
}

const tarn_hello *tarn_client_hello(const tarn_client *client) {
  return &client->hello;
}

tarn_endpoint tarn_client_endpoint(tarn_client *client) {
  network *net = &client->net;
  tarn_network_choose_credentials(net);
  return (tarn_endpoint){.address = net->credentials.address,
                         .host = net->url.host,
                         .host_header = net->url.host_header,
                         .path = client->whole_path,
                         .token = net->credentials.token,
                         .port = net->url.port,
                         .tls = net->tls};
}

static bool is_utf8(const char *text, size_t size) {
  json_t *string = json_stringn(text, size);
  bool valid = string != nullptr;
  json_decref(string);
  return valid;
}

static bool is_array(const char *json, size_t size) {
  size_t at = 0;
  while (at < size && json[at] && strchr(" \t\r\n", json[at])) at++;
  return at < size && json[at] == '[';
}

/* The server judges commands. These are the few that it would not answer exactly once. */
bool tarn_client_send(tarn_client *client, const char *json, size_t size, tarn_problem *problem) {
  if (size > TARN_CLIENT_COMMAND_MAX)
    return tarn_fail(problem, "a command may be at most %d bytes long", TARN_CLIENT_COMMAND_MAX);
  if (!is_utf8(json, size)) return tarn_fail(problem, "the command is not UTF-8 text");
  if (is_array(json, size)) return tarn_fail(problem, "a command must be a JSON object, not an array");
  if (!tarn_session_post(&client->session, json, size))
    return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  lws_cancel_service(client->net.context);
  return true;
}

static tarn_status resync_after(tarn_client *client, tarn_status status) {
  if (status) client->session.wants_resync = true;
  return status;
}

tarn_status tarn_client_receive(tarn_client *client, tarn_follower *follower, tarn_bytes message) {
  return resync_after(client, tarn_follower_take(follower, message));
}

tarn_status tarn_client_play(tarn_client *client, tarn_follower *follower, uint64_t ticks) {
  return resync_after(client, tarn_follower_play(follower, ticks));
}

bool tarn_client_fetch_image(tarn_client *client, const tarn_image_hash *hash, tarn_buffer *png,
                             tarn_problem *problem) {
  char name[2 * sizeof hash->bytes + 1], path[sizeof "/images/.png" + sizeof name];
  for (size_t i = 0; i < sizeof hash->bytes; i++) snprintf(name + 2 * i, 3, "%02x", hash->bytes[i]);
  snprintf(path, sizeof path, "/images/%s.png", name);
  return tarn_fetch(&client->net, path, png, problem) == HTTP_STATUS_OK ||
         tarn_fail_within(problem, "cannot fetch the image %s", name);
}
