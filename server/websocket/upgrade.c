/* Deciding on a request for a websocket. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "access/gate.h"
#include "http/response.h"
#include "websocket/viewer.h"

static const char PREFIX[] = "/ws/";

/* Leaves `value` alone if the argument is absent. */
static bool read_number(struct lws *socket, const char *name, int *value, refusal *refused) {
  char buffer[ARGUMENT_SIZE], *end = nullptr;
  const char *text = request_argument(socket, name, buffer);
  if (!text) return true;
  long number = strtol(text, &end, 10);
  if (end == text || *end || number < INT_MIN || number > INT_MAX)
    return refuse(refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID, "%s must be a whole number, not '%s'",
                  name, text);
  *value = (int)number;
  return true;
}

static bool read_stream(struct lws *socket, stream_request *stream, bool *wanted, refusal *refused) {
  char buffer[ARGUMENT_SIZE];
  const char *name = request_argument(socket, "stream", buffer);
  *stream =
      (stream_request){.snapshots = name && !strcmp(name, "snapshots"), .scale = 2, .shift = 4, .rate = 30};
  *wanted = !name || strcmp(name, "none") != 0;
  if (name && *wanted && !stream->snapshots && strcmp(name, "exact") != 0)
    return refuse(refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID,
                  "stream must be exact, snapshots or none, not '%s'", name);
  int preview = 0, setup = 0;
  bool readable = read_number(socket, "scale", &stream->scale, refused) &&
                  read_number(socket, "shift", &stream->shift, refused) &&
                  read_number(socket, "rate", &stream->rate, refused) &&
                  read_number(socket, "preview", &preview, refused) &&
                  read_number(socket, "setup", &setup, refused);
  stream->preview = preview;
  stream->setup = setup;
  return readable;
}

static bool check_address(struct lws *socket, const request *request, refusal *refused) {
  if (lws_hdr_total_length(socket, WSI_TOKEN_PROTOCOL))
    return refuse(refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID, "ask for no websocket subprotocol");
  if (strncmp(request->path, PREFIX, strlen(PREFIX)) != 0)
    return refuse(refused, HTTP_STATUS_NOT_FOUND, REFUSED_INVALID, "websockets are at /ws/WORLD, not at %s",
                  request->path);
  return true;
}

static bool admit(connection *connection, request *request, refusal *refused) {
  server *server = connection->thread->server;
  struct lws *socket = connection->socket;
  char buffer[ARGUMENT_SIZE];
  const char *ticket = request_argument(socket, "ticket", buffer);
  grant given;
  stream_request stream;
  bool wants_stream;
  if (!request_read(socket, request, refused) || !gate_check_source(server, request, refused) ||
      !check_address(socket, request, refused) ||
      !gate_check_role(server, request, ticket, ROLE_WATCH, &given, refused) ||
      !read_stream(socket, &stream, &wants_stream, refused))
    return false;
  if (server->stopping)
    return refuse(refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_BUSY, "the server is stopping");
  room *room = gate_find_room(server, request->path + strlen(PREFIX), refused);
  bool admitted =
      room && viewer_create(connection, request, given, room, wants_stream ? &stream : nullptr, refused);
  room_release(room);
  return admitted;
}

bool upgrade_consider(connection *connection, char *protocol) {
  /* Java and curl offer HTTP/2 in this way. With the name gone, lws serves a plain request. */
  if (strcasecmp(protocol, "websocket") != 0) {
    protocol[0] = '\0';
    return true;
  }
  server *server = connection->thread->server;
  request request;
  refusal refused;
  connection_end_work(connection);
  if (admit(connection, &request, &refused)) return true;

  refusal_record(&server->refusals, &refused);
  response response = response_of_refusal(&refused);
  response.closes = true;
  tarn_buffer *draft = connection_draft(connection);
  response_write_head(&response, &request, server->page_policy, draft);
  tarn_buffer_append(draft, response.body.data, response.body.size);
  connection_send_draft(connection, LWS_WRITE_HTTP_FINAL);
  blob_release(response.holder);
  return false;
}
