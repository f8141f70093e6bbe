#include "http/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One that does not fit becomes "?", which no check accepts. */
static void copy_header(struct lws *socket, enum lws_token_indexes header, char *into, size_t size) {
  if (lws_hdr_copy(socket, into, (int)size, header) < 0) snprintf(into, size, "?");
}

static bool read_request_line(struct lws *socket, request *request, refusal *refused) {
  static const struct {
    const char *name;
    enum lws_token_indexes header;
    bool takes_body;
  } METHODS[] = {{"GET", WSI_TOKEN_GET_URI, false},       {"POST", WSI_TOKEN_POST_URI, true},
                 {"HEAD", WSI_TOKEN_HEAD_URI, false},     {"PUT", WSI_TOKEN_PUT_URI, true},
                 {"DELETE", WSI_TOKEN_DELETE_URI, false}, {"OPTIONS", WSI_TOKEN_OPTIONS_URI, false},
                 {"PATCH", WSI_TOKEN_PATCH_URI, true}};
  for (size_t i = 0; i < LWS_ARRAY_SIZE(METHODS); i++) {
    int length = lws_hdr_copy(socket, request->path, sizeof request->path, METHODS[i].header);
    if (!length) continue;
    request->method = METHODS[i].name;
    request->unsized_body = METHODS[i].takes_body;
    return length > 0 || refuse(refused, HTTP_STATUS_REQ_URI_TOO_LONG, REFUSED_SIZE,
                                "the path is longer than %d bytes", PATH_SIZE - 1);
  }
  return refuse(refused, HTTP_STATUS_NOT_IMPLEMENTED, REFUSED_INVALID, "the method is unknown");
}

static bool read_body_size(struct lws *socket, request *request, refusal *refused) {
  char text[19];
  copy_header(socket, WSI_TOKEN_HTTP_CONTENT_LENGTH, text, sizeof text);
  if (lws_hdr_total_length(socket, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
    request->unsized_body = true;
    return refuse(refused, HTTP_STATUS_LENGTH_REQUIRED, REFUSED_INVALID,
                  "send the body with a Content-Length, not in chunks");
  }
  if (!text[0]) return true;
  request->unsized_body = text[strspn(text, "0123456789")] != '\0';
  if (request->unsized_body)
    return refuse(refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID, "the Content-Length is not a number");
  request->body_size = strtoull(text, nullptr, 10);
  return true;
}

static bool is_loopback(const char *address) {
  return !strncmp(address, "127.", 4) || !strncmp(address, "::ffff:127.", 11) || !strcmp(address, "::1");
}

/* The address decides only whose budget is spent, never who may do what. */
static void read_address(struct lws *socket, request *request) {
  lws_get_peer_simple(socket, request->address, sizeof request->address);
  if (!is_loopback(request->address)) return;
  char chain[ARGUMENT_SIZE];
  copy_header(socket, WSI_TOKEN_X_FORWARDED_FOR, chain, sizeof chain);
  const char *comma = strrchr(chain, ','), *last = comma ? comma + 1 : chain;
  if (*last) snprintf(request->address, sizeof request->address, "%.63s", last + strspn(last, " "));
}

bool request_read(struct lws *socket, request *request, refusal *refused) {
  *request = (struct request){.method = ""};
  copy_header(socket, WSI_TOKEN_HOST, request->host, sizeof request->host);
  copy_header(socket, WSI_TOKEN_ORIGIN, request->origin, sizeof request->origin);
  copy_header(socket, WSI_TOKEN_HTTP_AUTHORIZATION, request->authorization, sizeof request->authorization);
  read_address(socket, request);
  return read_request_line(socket, request, refused) && read_body_size(socket, request, refused);
}

const char *request_argument(struct lws *socket, const char *name, char buffer[ARGUMENT_SIZE]) {
  /* lws_get_urlarg_by_name() differs between versions, and stops at the first long argument. */
  size_t length = strlen(name);
  for (int i = 0; lws_hdr_fragment_length(socket, WSI_TOKEN_HTTP_URI_ARGS, i) > 0; i++) {
    if (lws_hdr_copy_fragment(socket, buffer, ARGUMENT_SIZE, WSI_TOKEN_HTTP_URI_ARGS, i) < 0) continue;
    if (!strncmp(buffer, name, length) && buffer[length] == '=') return buffer + length + 1;
  }
  return nullptr;
}

bool request_header_has(struct lws *socket, enum lws_token_indexes header, const char *word) {
  char text[ARGUMENT_SIZE];
  copy_header(socket, header, text, sizeof text);
  return strcasestr(text, word) != nullptr;
}
