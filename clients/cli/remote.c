#include "remote.h"

#include <stdlib.h>
#include <string.h>

#include "common.h"

option_spec world_option(tarn_client_options *remote) {
  return (option_spec){"world", "NAME", "Use this world, if the URL names none or another",
                       .text = &remote->world};
}

option_spec ca_option(tarn_client_options *remote) {
  return (option_spec){"ca", "F", "Trust the PEM certificates in F, for https and wss",
                       .text = &remote->ca_file};
}

option_spec reconnect_option(tarn_client_options *remote) {
  return (option_spec){"reconnect", "S", "After a break, keep trying for S seconds (default: 30)",
                       .number = &remote->reconnect_seconds, .most = 1e9};
}

bool is_url(const char *text) {
  return strstr(text, "://") != nullptr;
}

tarn_client *remote_open(const tarn_client_options *remote) {
  tarn_problem problem;
  if (!tarn_client_check_options(remote, &problem)) exit_wrong_call("%s", problem.text);
  tarn_client *client = tarn_client_open(remote, &problem);
  if (!client) exit_failure("%s", problem.text);
  return client;
}

bool remote_try_next(tarn_client *client, int timeout_ms, tarn_event *event) {
  tarn_problem problem;
  if (!tarn_client_next(client, timeout_ms, event, &problem)) {
    warn_user("%s", problem.text);
    return false;
  }
  if (event->type == TARN_EVENT_LOST) warn_user("%s; reconnecting", (const char *)event->data.data);
  if (event->type == TARN_EVENT_BACK) warn_user("joined '%s' again", tarn_client_hello(client)->world);
  return true;
}

tarn_event remote_next(tarn_client *client, int timeout_ms) {
  tarn_event event;
  if (!remote_try_next(client, timeout_ms, &event)) exit(EXIT_FAILURE);
  return event;
}
