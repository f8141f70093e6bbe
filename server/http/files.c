/* The viewer's files. They hold no secret, so they need no token. */
#include <string.h>

#include "embedded.h"
#include "http/routes.h"

static const char *content_type(const char *name) {
  static const char *const TYPES[][2] = {{".html", "text/html; charset=utf-8"},
                                         {".js", "text/javascript; charset=utf-8"},
                                         {".css", "text/css; charset=utf-8"},
                                         {".wasm", "application/wasm"},
                                         {".svg", "image/svg+xml"}};
  const char *extension = strrchr(name, '.');
  for (size_t i = 0; extension && i < LWS_ARRAY_SIZE(TYPES); i++)
    if (!strcmp(extension, TYPES[i][0])) return TYPES[i][1];
  return "application/octet-stream";
}

static response response_of_file(const embedded_file *file, struct lws *socket) {
  response made = {HTTP_STATUS_NOT_MODIFIED, content_type(file->name), "no-cache", .version = file->version};
  if (request_header_has(socket, WSI_TOKEN_HTTP_IF_NONE_MATCH, file->version)) return made;
  made.status = HTTP_STATUS_OK;
  made.gzipped = request_header_has(socket, WSI_TOKEN_HTTP_ACCEPT_ENCODING, "gzip");
  made.body = made.gzipped ? file->gzipped : file->contents;
  return made;
}

void serve_viewer_file(exchange *exchange) {
  const char *name = exchange->name[0] ? exchange->name : "index.html";
  const embedded_file *file = embedded_viewer;
  while (file->name && strcmp(file->name, name) != 0) file++;
  if (file->name) {
    exchange_respond(exchange, response_of_file(file, exchange->connection->socket));
    return;
  }
  refusal refused;
  refuse(&refused, HTTP_STATUS_NOT_FOUND, REFUSED_INVALID, "there is nothing at /%s", name);
  exchange_refuse(exchange, &refused);
}
