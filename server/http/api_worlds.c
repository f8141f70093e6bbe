/* Listing, making and deleting worlds, and their scenes and images. */
#include <string.h>

#include "describe.h"
#include "http/routes.h"

static hub *hub_of(const exchange *exchange) {
  return exchange->thread->server->hub;
}

static void add_to_list(void *list, room *room) {
  json_array_append_new(list, describe_world(room));
}

void serve_world_list(exchange *exchange) {
  json_t *list = json_array();
  hub_each_room(hub_of(exchange), add_to_list, list);
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, list));
}

void serve_world(exchange *exchange) {
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, describe_world(exchange->room)));
}

void serve_preset_list(exchange *exchange) {
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, hub_list_presets(hub_of(exchange))));
}

static response say_done(const outcome *result) {
  return response_of_json(result->verdict, json_pack("{sb}", "ok", true));
}

/* nullptr, and already answered, if memory has run out. */
static blob *take_body(exchange *exchange) {
  blob *body = blob_take(&exchange->body);
  if (!body) exchange_respond(exchange, response_of_blob(0, nullptr, nullptr));
  return body;
}

void serve_world_creation(exchange *exchange) {
  blob *scene = take_body(exchange);
  if (scene) hub_make_world(hub_of(exchange), exchange->name, scene, exchange_await(exchange, say_done));
  blob_release(scene);
}

void serve_world_deletion(exchange *exchange) {
  hub_delete_world(hub_of(exchange), exchange->name, exchange_await(exchange, say_done));
}

static response give_scene(const outcome *result) {
  return response_of_blob(HTTP_STATUS_OK, JSON_TYPE, blob_hold(result->body));
}

void serve_scene(exchange *exchange) {
  room_export_scene(exchange->room, exchange_await(exchange, give_scene));
}

static response give_png(const outcome *result) {
  return response_of_blob(HTTP_STATUS_OK, "image/png", blob_hold(result->body));
}

void serve_thumbnail(exchange *exchange) {
  room_thumbnail(exchange->room, exchange_await(exchange, give_png));
}

/* An image is named by its contents, so it never changes. */
static response give_lasting_png(const outcome *result) {
  response made = give_png(result);
  made.caching = "private, max-age=31536000, immutable";
  return made;
}

void serve_image(exchange *exchange) {
  hub_fetch_image(hub_of(exchange), exchange->name, exchange_await(exchange, give_lasting_png));
}

static response give_image_name(const outcome *result) {
  tarn_bytes name = result->body->bytes;
  return response_of_json(HTTP_STATUS_OK, json_pack("{sbss%}", "ok", true, "image", name.data, name.size));
}

void serve_image_upload(exchange *exchange) {
  char layer_buffer[ARGUMENT_SIZE], name_buffer[ARGUMENT_SIZE];
  const char *layer = request_argument(exchange->connection->socket, "layer", layer_buffer);
  const char *name = request_argument(exchange->connection->socket, "name", name_buffer);
  bool is_barrier = layer && !strcmp(layer, "barrier");
  if (layer && !is_barrier && strcmp(layer, "floor") != 0) {
    refusal refused;
    refuse(&refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID, "layer must be floor or barrier, not '%s'",
           layer);
    exchange_refuse(exchange, &refused);
    return;
  }
  blob *file = take_body(exchange);
  if (!file) return;
  room_upload_image(exchange->room, file, name ? name : "the image",
                    is_barrier ? TARN_LAYER_BARRIER : TARN_LAYER_FLOOR, exchange->grant.role,
                    exchange_await(exchange, give_image_name));
  blob_release(file);
}
