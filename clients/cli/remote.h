/* The options that every subcommand with a URL takes. */
#ifndef TARN_CLI_REMOTE_H
#define TARN_CLI_REMOTE_H

#include <tarn/client.h>

#include "options.h"

#define URL_HELP                                                                                             \
  "URL is a link that the server printed, ws(s)://HOST:PORT/ws/WORLD, or http(s)://HOST:PORT with or "       \
  "without a path prefix and a world. The token is the link's, else TARN_TOKEN, else that of your own "      \
  "server on this machine."

option_spec world_option(tarn_client_options *remote);
option_spec ca_option(tarn_client_options *remote);
option_spec reconnect_option(tarn_client_options *remote);

bool is_url(const char *text);
/* Exits when it fails. */
tarn_client *remote_open(const tarn_client_options *remote);
/* tarn_client_next(), which also tells the user of a break, of its end, and of a failure. */
bool remote_try_next(tarn_client *client, int timeout_ms, tarn_event *event);
/* The same, but a failure exits. */
tarn_event remote_next(tarn_client *client, int timeout_ms);

#endif
