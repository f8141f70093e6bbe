#include "net/context.h"

#include <string.h>

enum {
  MOST_HEADER_BYTES = 32 << 10, /* browsers send localhost the cookies of every program on it */
  READ_BYTES = 64 << 10,
  SILENCE_SECONDS = 15, /* in a handshake or a body */
  KEEP_ALIVE_SECONDS = 30
};

/* lws has globals, which it changes whenever a context comes or goes. */
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

/* Turns off lws's pings. It keeps their timers in one sorted list, which takes quadratic time
 * with thousands of viewers; viewer_do_chores() pings instead. */
static const lws_retry_bo_t NO_PINGS = {};

static void log_library_error([[maybe_unused]] int level, const char *line) {
  static log_limit limit;
  if (log_due(&limit)) log_line("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

void context_create(net_thread *thread) {
  const server_settings *settings = &thread->server->settings;
  void *loops[] = {&thread->loop};
  struct lws_context_creation_info info = {
      .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                 LWS_SERVER_OPTION_VALIDATE_UTF8 |
                 (settings->certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
      .foreign_loops = loops,
      .pcontext = &thread->context,
      .port = CONTEXT_PORT_NO_LISTEN_SERVER,
      .protocols = CONNECTION_PROTOCOLS,
      .ssl_cert_filepath = settings->certificate,
      .ssl_private_key_filepath = settings->key,
      .alpn = "http/1.1",
      .max_http_header_data2 = MOST_HEADER_BYTES,
      .pt_serv_buf_size = READ_BYTES,
      .timeout_secs = SILENCE_SECONDS,
      .timeout_secs_ah_idle = SILENCE_SECONDS,
      .keepalive_timeout = KEEP_ALIVE_SECONDS,
      .retry_and_idle_policy = &NO_PINGS,
      .gid = -1,
      .uid = -1};
  /* Unless it is given a client context, lws loads the system's certificates into one, and leaks it. */
  if (settings->certificate)
    info.provided_client_ssl_ctx = thread->unused_tls_client = SSL_CTX_new(TLS_client_method());
  pthread_mutex_lock(&library_lock);
  if (thread == thread->server->threads) lws_set_log_level(LLL_ERR, log_library_error);
  thread->context = lws_create_context(&info);
  if (thread->context) thread->vhost = lws_create_vhost(thread->context, &info);
  pthread_mutex_unlock(&library_lock);
}

bool context_explain_failure(const server_settings *settings, tarn_problem *problem) {
  if (settings->certificate)
    return tarn_fail(problem, "cannot serve TLS: %s must be a PEM certificate, and %s its private key",
                     settings->certificate, settings->key);
  return tarn_fail(problem, "libwebsockets cannot start; it needs its libuv plugin (on Debian, the package "
                            "libwebsockets-evlib-uv)");
}

void context_destroy(net_thread *thread) {
  /* On a loop of ours, the first call starts closing lws's handles and the second frees the rest. */
  pthread_mutex_lock(&library_lock);
  if (thread->context) lws_context_destroy(thread->context);
  uv_run(&thread->loop, UV_RUN_DEFAULT);
  if (thread->context) lws_context_destroy(thread->context);
  pthread_mutex_unlock(&library_lock);
  SSL_CTX_free(thread->unused_tls_client);
}
