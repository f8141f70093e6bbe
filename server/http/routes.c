#include "http/routes.h"

#include <stdio.h>
#include <string.h>
#include <tarn/scene.h>

#include "access/gate.h"

enum { MOST_QR_BYTES = 1024, SMALL_JOB = 400000, LARGE_JOB = 2000000 };

static void serve_preflight(exchange *exchange) {
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, json_pack("{sb}", "ok", true)));
}

static void serve_missed_upgrade(exchange *exchange) {
  refusal refused;
  refuse(&refused, 426, REFUSED_INVALID,
         "this is a websocket address; a proxy must pass on the Upgrade and Connection headers");
  exchange_refuse(exchange, &refused);
}

static const route ROUTES[] = {
    {"GET", "/healthz", serve_health, .needed = ROLE_NONE},
    {"GET", "/metrics", serve_metrics, .needed = ROLE_WATCH},
    {"POST", "/api/tickets", serve_ticket, .needed = ROLE_WATCH, .most_body_bytes = MOST_QR_BYTES},
    {"GET", "/api/tokens", serve_tokens, .needed = ROLE_WATCH},
    {"POST", "/api/tokens/*", serve_token_replacement, .needed = ROLE_ADMIN,
     .most_body_bytes = MOST_QR_BYTES},
    {"POST", "/api/qr", serve_qr_code, .needed = ROLE_WATCH, .most_body_bytes = MOST_QR_BYTES,
     .cost = SMALL_JOB},
    {"GET", "/api/presets", serve_preset_list, .needed = ROLE_WATCH},
    {"GET", "/api/worlds", serve_world_list, .needed = ROLE_WATCH},
    {"GET", "/api/worlds/*", serve_world, .needed = ROLE_WATCH, .names_world = true},
    {"PUT", "/api/worlds/*", serve_world_creation, .needed = ROLE_ADMIN,
     .most_body_bytes = TARN_SCENE_MAX_BYTES},
    {"DELETE", "/api/worlds/*", serve_world_deletion, .needed = ROLE_ADMIN},
    {"POST", "/api/worlds/*/commands", serve_commands, .needed = ROLE_PLAY, .names_world = true,
     .most_body_bytes = MOST_COMMANDS_BODY_BYTES},
    {"POST", "/api/worlds/*/images", serve_image_upload, .needed = ROLE_PLAY, .names_world = true,
     .most_body_bytes = MOST_IMAGE_BYTES, .cost = LARGE_JOB},
    {"GET", "/api/worlds/*/scene", serve_scene, .needed = ROLE_WATCH, .names_world = true, .cost = SMALL_JOB},
    {"GET", "/api/worlds/*/thumbnail.png", serve_thumbnail, .needed = ROLE_WATCH, .names_world = true},
    {"GET", "/images/*.png", serve_image, .needed = ROLE_WATCH},
    {"GET", "/ws/*", serve_missed_upgrade, .needed = ROLE_NONE},
    {"GET", "/", serve_viewer_file, .needed = ROLE_NONE},
    {"GET", "/*", serve_viewer_file, .needed = ROLE_NONE},
};

static const route PREFLIGHT = {"OPTIONS", "", serve_preflight, .needed = ROLE_NONE};

static bool path_matches(const char *pattern, const char *path, char name[PATH_SIZE]) {
  const char *star = strchr(pattern, '*');
  name[0] = '\0';
  if (!star) return !strcmp(pattern, path);
  size_t before = star - pattern, after = strlen(star + 1), length = strlen(path);
  if (length <= before + after || strncmp(path, pattern, before) != 0 ||
      strcmp(path + length - after, star + 1) != 0)
    return false;
  snprintf(name, PATH_SIZE, "%.*s", (int)(length - before - after), path + before);
  return !strchr(name, '/');
}

static bool find_route(exchange *exchange, refusal *refused) {
  const request *request = &exchange->request;
  const char *method = strcmp(request->method, "HEAD") ? request->method : "GET";
  const char *other_method = nullptr;
  for (const route *each = ROUTES; each < ROUTES + LWS_ARRAY_SIZE(ROUTES); each++) {
    if (!path_matches(each->pattern, request->path, exchange->name)) continue;
    exchange->route = strcmp(method, PREFLIGHT.method) ? each : &PREFLIGHT;
    if (!strcmp(method, exchange->route->method)) return true;
    other_method = each->method;
  }
  if (other_method)
    return refuse(refused, HTTP_STATUS_METHOD_NOT_ALLOWED, REFUSED_INVALID, "%s does not take %s; try %s",
                  request->path, request->method, other_method);
  return refuse(refused, HTTP_STATUS_NOT_FOUND, REFUSED_INVALID, "there is nothing at %s", request->path);
}

bool routes_admit(exchange *exchange, refusal *refused) {
  server *server = exchange->thread->server;
  request *request = &exchange->request;
  if (!gate_check_source(server, request, refused) || !find_route(exchange, refused)) return false;
  const route *route = exchange->route;
  if (!gate_check_role(server, request, nullptr, route->needed, &exchange->grant, refused)) return false;
  if (request->body_size > route->most_body_bytes)
    return refuse(refused, HTTP_STATUS_REQ_ENTITY_TOO_LARGE, REFUSED_SIZE,
                  "the body is too large: it has %llu bytes, and the limit here is %zu",
                  (unsigned long long)request->body_size, route->most_body_bytes);
  if (route->names_world) exchange->room = gate_find_room(server, exchange->name, refused);
  if (route->names_world && !exchange->room) return false;

  nanoseconds answer_at;
  exchange->sender = budgets_sender(&server->budgets, request->address, exchange->grant.role, nullptr);
  return !route->cost ||
         budgets_spend(&server->budgets, &exchange->sender, route->cost, clock_now(), &answer_at, refused);
}
