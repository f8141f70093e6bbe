#include "broker.h"

#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>

#include "worlds/log.h"

enum { MOST_URLS = 32, RECONNECT_MS = 200, TIMEOUT_MS = 2000, PING_MS = 1000, MOST_PINGS_OUT = 3 };

/* After TLS, libnats 3.4 frees one of OpenSSL's lists at exit, and OpenSSL's own handler then crashes
 * on it. Only the first call of OpenSSL can leave that handler out, so this runs before main(). */
[[gnu::constructor]] static void leave_out_openssl_exit_handler(void) {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
}

static void note_change(natsConnection *connection, broker_state *state) {
  atomic_store(&state->connected, broker_is_connected(connection));
  state->changed.wake(state->changed.context);
}

/* No line names the URL, which may hold a password. */
static void on_connected(natsConnection *connection, void *state) {
  note_change(connection, state);
  log_line("NATS: connected");
}

static void on_disconnected(natsConnection *connection, void *context) {
  broker_state *state = context;
  atomic_fetch_add(&state->outages, 1);
  note_change(connection, state);
  if (!natsConnection_IsClosed(connection)) log_line("NATS: the connection is lost; trying again");
}

static void on_closed(natsConnection *connection, [[maybe_unused]] void *unused) {
  const char *text = nullptr;
  natsStatus status = natsConnection_GetLastError(connection, &text);
  if (status == NATS_CONNECTION_AUTH_FAILED || status == NATS_ERR)
    log_line("NATS: the broker has refused this server for good (%s); mend that, and restart it", text);
}

static void on_error([[maybe_unused]] natsConnection *connection,
                     [[maybe_unused]] natsSubscription *subscription, natsStatus status,
                     [[maybe_unused]] void *unused) {
  static log_limit limit;
  if (log_due(&limit)) log_line("NATS: %s", natsStatus_GetText(status));
}

static natsStatus set_servers(natsOptions *options, const char *list) {
  char *copy = strdup(list), *rest = copy;
  if (!copy) return NATS_NO_MEMORY;
  const char *urls[MOST_URLS];
  int count = 0;
  while (rest && count < MOST_URLS) urls[count++] = strsep(&rest, ",");
  natsStatus status = natsOptions_SetServers(options, urls, count);
  free(copy);
  return status;
}

static natsStatus set_security(natsOptions *options, const nats_settings *settings) {
  bool secure = settings->authority || settings->certificate || strstr(settings->url, "tls://");
  natsStatus status = secure ? natsOptions_SetSecure(options, true) : NATS_OK;
  if (!status && settings->authority)
    status = natsOptions_LoadCATrustedCertificates(options, settings->authority);
  if (!status && settings->certificate)
    status = natsOptions_LoadCertificatesChain(options, settings->certificate,
                                               settings->key ? settings->key : settings->certificate);
  if (!status && settings->credentials)
    status = natsOptions_SetUserCredentialsFromFiles(options, settings->credentials, nullptr);
  return status;
}

static natsStatus set_behaviour(natsOptions *options, broker_state *state) {
  const natsStatus results[] = {
      natsOptions_SetName(options, "tarn-server"), natsOptions_SetSendAsap(options, true),
      natsOptions_SetNoEcho(options, true),
      /* One thread delivers for every subscription, so a keyframe and the ticks after it stay in order. */
      natsOptions_UseGlobalMessageDelivery(options, true), natsOptions_SetTimeout(options, TIMEOUT_MS),
      natsOptions_SetWriteDeadline(options, TIMEOUT_MS), natsOptions_SetPingInterval(options, PING_MS),
      natsOptions_SetMaxPingsOut(options, MOST_PINGS_OUT), natsOptions_SetMaxReconnect(options, -1),
      natsOptions_SetReconnectWait(options, RECONNECT_MS),
      natsOptions_SetReconnectJitter(options, RECONNECT_MS, RECONNECT_MS),
      natsOptions_SetDisconnectedCB(options, on_disconnected, state),
      natsOptions_SetReconnectedCB(options, on_connected, state),
      natsOptions_SetClosedCB(options, on_closed, nullptr),
      natsOptions_SetErrorHandler(options, on_error, nullptr)};
  for (size_t i = 0; i < sizeof results / sizeof *results; i++)
    if (results[i]) return results[i];
  return NATS_OK;
}

static natsStatus connect_or_keep_trying(natsOptions *options, broker_state *state,
                                         natsConnection **connection) {
  natsStatus status = natsConnection_Connect(connection, options);
  if (status == NATS_OK) on_connected(*connection, state);
  if (status != NATS_NO_SERVER && status != NATS_TIMEOUT) return status;
  log_line("NATS: the broker cannot be reached; trying again until it can");
  status = natsOptions_SetRetryOnFailedConnect(options, true, on_connected, state);
  if (!status) status = natsConnection_Connect(connection, options);
  return status == NATS_NOT_YET_CONNECTED ? NATS_OK : status;
}

natsConnection *broker_connect(const nats_settings *settings, broker_state *state, tarn_problem *problem) {
  natsOptions *options = nullptr;
  natsConnection *connection = nullptr;
  natsStatus status = natsOptions_Create(&options);
  if (!status) status = set_servers(options, settings->url);
  if (!status) status = set_security(options, settings);
  if (!status) status = set_behaviour(options, state);
  if (!status) status = connect_or_keep_trying(options, state, &connection);
  natsOptions_Destroy(options);
  if (!status) return connection;
  /* The library's text begins with the place in its source. */
  const char *detail = status == NATS_INVALID_ARG ? nullptr : nats_GetLastError(nullptr);
  const char *after_place = detail ? strstr(detail, "): ") : nullptr;
  tarn_fail(problem, "cannot join NATS: %s",
            after_place ? after_place + strlen("): ") : natsStatus_GetText(status));
  broker_disconnect(connection);
  return nullptr;
}

bool broker_is_connected(natsConnection *connection) {
  return natsConnection_Status(connection) == NATS_CONN_STATUS_CONNECTED;
}

void broker_disconnect(natsConnection *connection) {
  natsConnection_Destroy(connection);
  nats_CloseAndWait(0);
}
