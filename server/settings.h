/* What the operator chose on the command line and in the environment. */
#ifndef TARN_SERVER_SETTINGS_H
#define TARN_SERVER_SETTINGS_H

#include <limits.h>

#include "access/origins.h"
#include "worlds/hub.h"

typedef struct server_settings {
  operand_list scenes;
  const char *host;
  int64_t port;
  const char *certificate, *key; /* both nullptr without TLS */

  const char *state_directory;
  char user_directory[PATH_MAX]; /* the user's own state directory, whatever --state says; may be empty */

  const char *admin_token; /* from TARN_TOKEN, or nullptr */
  bool new_tokens, no_links;
  role open_role; /* what a caller with no token may do */
  const char *public_url;
  origin_rules origins;
  option_list embedders;

  int64_t network_threads, most_viewers, idle_seconds;
  int64_t command_rate, cost_rate; /* for each player, in a second */
  hub_options hub;
} server_settings;

/* Exits after --help, --version or a wrong call. */
void settings_read(server_settings *settings, int argc, char **argv);

#endif
