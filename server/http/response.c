#include "http/response.h"

#include <string.h>

#include "text.h"

response response_of_blob(int status, const char *type, blob *body) {
  static const char NO_MEMORY[] = "{\"ok\":false,\"error\":\"the server is out of memory\"}\n";
  if (body) return (response){status, type, .body = body->bytes, .holder = body};
  return (response){HTTP_STATUS_SERVICE_UNAVAILABLE, JSON_TYPE,
                    .body = {(const uint8_t *)NO_MEMORY, sizeof NO_MEMORY - 1}};
}

response response_of_json(int status, json_t *body) {
  tarn_buffer text = {};
  text_append_json(&text, body);
  text_append(&text, "\n");
  json_decref(body);
  return response_of_blob(status, JSON_TYPE, blob_take(&text));
}

response response_of_refusal(const refusal *refused) {
  json_t *body = json_pack("{sbss}", "ok", false, "error", refused->problem.text);
  response made = response_of_json(refused->status, body);
  made.retry_ms = refused->retry_ms;
  return made;
}

static const char *status_phrase(int status) {
  static const struct {
    int status;
    const char *phrase;
  } PHRASES[] = {{200, "OK"},
                 {304, "Not Modified"},
                 {400, "Bad Request"},
                 {401, "Unauthorized"},
                 {403, "Forbidden"},
                 {404, "Not Found"},
                 {405, "Method Not Allowed"},
                 {409, "Conflict"},
                 {411, "Length Required"},
                 {413, "Content Too Large"},
                 {426, "Upgrade Required"},
                 {429, "Too Many Requests"},
                 {503, "Service Unavailable"}};
  for (size_t i = 0; i < LWS_ARRAY_SIZE(PHRASES); i++)
    if (PHRASES[i].status == status) return PHRASES[i].phrase;
  return "Refused";
}

static void write_cross_origin_headers(const request *request, tarn_buffer *out) {
  text_append(out,
              "Access-Control-Allow-Origin: %s\r\n"
              "Access-Control-Allow-Methods: GET, POST, PUT, DELETE\r\n"
              "Access-Control-Allow-Headers: Authorization, Content-Type\r\n",
              request->origin);
}

void response_write_head(const response *response, const request *request, const char *page_policy,
                         tarn_buffer *out) {
  text_append(out,
              "HTTP/1.1 %d %s\r\n"
              "Cache-Control: %s\r\n"
              "Vary: Origin, Accept-Encoding\r\n"
              "Content-Security-Policy: %s\r\n"
              "Referrer-Policy: no-referrer\r\n"
              "X-Content-Type-Options: nosniff\r\n",
              response->status, status_phrase(response->status),
              response->caching ? response->caching : "no-store", page_policy);
  if (response->status != HTTP_STATUS_NOT_MODIFIED)
    text_append(out, "Content-Type: %s\r\nContent-Length: %zu\r\n", response->type, response->body.size);
  if (response->version) text_append(out, "ETag: W/\"%s\"\r\n", response->version);
  if (response->gzipped) text_append(out, "Content-Encoding: gzip\r\n");
  if (response->allowed_methods) text_append(out, "Allow: %s\r\n", response->allowed_methods);
  if (response->retry_ms) text_append(out, "Retry-After: %d\r\n", (response->retry_ms + 999) / 1000);
  if (response->status == HTTP_STATUS_UNAUTHORIZED) text_append(out, "WWW-Authenticate: Bearer\r\n");
  if (response->closes) text_append(out, "Connection: close\r\n");
  if (request->cross_origin) write_cross_origin_headers(request, out);
  text_append(out, "\r\n");
}

char *page_policy_make(const server_settings *settings) {
  tarn_buffer policy = {};
  text_append(&policy,
              "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; "
              "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'");
  for (int i = 0; i < settings->embedders.count; i++) {
    char origin[ORIGIN_SIZE];
    text_append(&policy, " %s", origin_of_url(settings->embedders.items[i], origin) ? origin : "*");
  }
  tarn_buffer_append(&policy, "", 1);
  if (policy.failed) exit_failure("out of memory");
  return (char *)policy.data;
}
