#include "network.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 16, READ_SIZE = 64 << 10 };

/* A silent server is pinged, and then given up: it may have vanished without a word. */
static const lws_retry_bo_t liveness = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 40};

static int add_token(const exchange *self, struct lws *socket, unsigned char **end, size_t room) {
  const char *token = self->net->credentials.token;
  if (!token[0]) return 0;
  char value[URL_TOKEN_SIZE + sizeof "Bearer "];
  int length = snprintf(value, sizeof value, "Bearer %s", token);
  return lws_add_http_header_by_name(socket, (const unsigned char *)"Authorization:", (unsigned char *)value,
                                     length, end, *end + room);
}

static void detach(exchange *self) {
  if (self->socket) lws_set_opaque_user_data(self->socket, nullptr);
  self->socket = nullptr;
}

static int on_callback(struct lws *socket, enum lws_callback_reasons reason, [[maybe_unused]] void *user,
                       void *data, size_t size) {
  exchange *self = socket ? lws_get_opaque_user_data(socket) : nullptr;
  if (!self) return 0;
  switch (reason) {
  case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
    return add_token(self, socket, (unsigned char **)data, size);
  case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
    self->status = (int)lws_http_client_http_response(socket);
    return 0;
  case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
    tarn_fail(&self->cause, "%s", data ? (const char *)data : "no answer");
    detach(self);
    return 0;
  case LWS_CALLBACK_CLIENT_CLOSED:
  case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
  case LWS_CALLBACK_WSI_DESTROY:
    detach(self);
    return 0;
  default:
    return self->on_event(self, reason, data, size);
  }
}

static const struct lws_protocols protocols[] = {
    {.name = "tarn", .callback = on_callback, .rx_buffer_size = READ_SIZE}, {}};

/* libwebsockets sets its globals whenever a context is made. */
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

static void silence_log(void) {
  lws_set_log_level(0, nullptr);
}

/* Left to itself, libwebsockets only logs a wrong file, and leaks when two contexts have TLS. */
static bool start_tls(network *net, const char *ca_file, tarn_problem *problem) {
  net->tls = SSL_CTX_new(TLS_client_method());
  if (!net->tls) return tarn_fail(problem, "cannot start TLS");
  SSL_CTX_set_verify(net->tls, SSL_VERIFY_PEER, nullptr);
  if (!ca_file)
    return SSL_CTX_set_default_verify_paths(net->tls) ||
           tarn_fail(problem, "cannot read the system's certificates");
  if (access(ca_file, R_OK)) return tarn_fail(problem, "cannot read %s: %s", ca_file, strerror(errno));
  return SSL_CTX_load_verify_locations(net->tls, ca_file, nullptr) ||
         tarn_fail(problem, "%s holds no PEM certificate", ca_file);
}

bool tarn_network_start(network *net, const char *ca_file, tarn_problem *problem) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, silence_log);
  if (net->url.tls && !start_tls(net, ca_file, problem)) return false;
  struct lws_context_creation_info info = {
      .port = CONTEXT_PORT_NO_LISTEN,
      .protocols = protocols,
      .options = net->tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0, /* slow, so only when needed */
      .provided_client_ssl_ctx = net->tls,
      .http_proxy_address = "", /* or $http_proxy would be given the token */
      .fd_limit_per_thread = MOST_DESCRIPTORS,
      .pt_serv_buf_size = READ_SIZE,
      .timeout_secs = NETWORK_PATIENCE_SECONDS,
      .gid = -1,
      .uid = -1};
  pthread_mutex_lock(&library_lock);
  net->context = lws_create_context(&info);
  pthread_mutex_unlock(&library_lock);
  return net->context || tarn_fail(problem, "cannot start libwebsockets");
}

void tarn_network_stop(network *net) {
  pthread_mutex_lock(&library_lock);
  if (net->context) lws_context_destroy(net->context);
  pthread_mutex_unlock(&library_lock);
  SSL_CTX_free(net->tls);
}

/* Timers run just before the loop sleeps, so one must wake it to be noticed. */
static void on_alarm(lws_sorted_usec_list_t *alarm) {
  lws_cancel_service(lws_container_of(alarm, network, alarm)->context);
}

void tarn_network_wait(network *net, lws_usec_t deadline) {
  lws_usec_t delay = deadline - lws_now_usecs();
  lws_sul_schedule(net->context, 0, &net->alarm, on_alarm, delay > 0 ? delay : 1);
  lws_service(net->context, 0);
  lws_sul_cancel(&net->alarm);
}

void tarn_network_choose_credentials(network *net) {
  memcpy(net->credentials.address, net->url.host, sizeof net->url.host);
  memcpy(net->credentials.token, net->url.token, sizeof net->url.token);
  if (!net->url.token[0]) tarn_find_own_server(&net->url, &net->credentials);
}

void tarn_exchange_begin(exchange *self, network *net, const char *path, bool websocket) {
  char whole_path[URL_PATH_SIZE + REQUEST_PATH_SIZE];
  snprintf(whole_path, sizeof whole_path, "%s%s", net->url.prefix, path);
  tarn_network_choose_credentials(net);
  *self = (exchange){.on_event = self->on_event, .net = net};
  struct lws_client_connect_info info = {
      .context = net->context,
      .address = net->credentials.address,
      .port = net->url.port,
      .host = net->url.host_header,
      .path = whole_path,
      .method = websocket ? nullptr : "GET",
      .alpn = "http/1.1",
      /* A redirect would take the token somewhere that the user did not name. */
      .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (net->url.tls ? LCCSCF_USE_SSL : 0),
      .local_protocol_name = protocols[0].name,
      .retry_and_idle_policy = &liveness,
      .opaque_user_data = self,
      .pwsi = &self->socket};
  if (!lws_client_connect_via_info(&info)) self->socket = nullptr;
}

void tarn_exchange_abandon(exchange *self, const char *cause) {
  struct lws *socket = self->socket;
  if (!socket) return;
  tarn_fail(&self->cause, "%s", cause);
  detach(self);
  lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

bool tarn_exchange_explain(const exchange *self, tarn_problem *problem) {
  const char *host = self->net->url.host_header;
  const char *cause = self->cause.text[0] ? self->cause.text : "the connection was closed";
  switch (self->status) {
  case 0:
    return tarn_fail(problem, "cannot connect to %s (%s); %s", host, cause,
                     self->net->url.tls
                         ? "is the server running with TLS, and is its certificate trusted and for this host?"
                         : "is the server running there?");
  case STATUS_UPGRADED:
  case HTTP_STATUS_OK:
    return tarn_fail(problem, "%s: %s", host, cause);
  case HTTP_STATUS_UNAUTHORIZED:
    return tarn_fail(problem, "%s %s; use a link that the server printed, or set TARN_TOKEN", host,
                     self->net->credentials.token[0] ? "refused the token" : "needs a token");
  case HTTP_STATUS_SERVICE_UNAVAILABLE:
    return tarn_fail(problem, "%s is full or unavailable (HTTP %d)", host, self->status);
  default:
    return tarn_fail(problem, "%s answered with HTTP status %d", host, self->status);
  }
}
