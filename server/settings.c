#include "settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "access/tokens.h"

enum { MOST_DEFAULT_NETWORK_THREADS = 8 };

static const char SUMMARY[] =
    "Serve shared, real-time water to browsers and programs."
    "\vEach SCENE, a scene file or a recording, becomes a world named after the file. With none, the "
    "built-in worlds are served. The first line of output gives the address, and then comes a link for each "
    "role. TARN_TOKEN in the environment sets the admin token.";

/* Options that are not stored as they are given. */
typedef struct raw_options {
  const char *open;
  int64_t threads, most_worlds, most_cells, most_cells_in_all;
} raw_options;

static operand_list parse(server_settings *to, raw_options *raw, int argc, char **argv) {
  nats_settings *nats = &to->hub.nats;
  const option_spec options[] = {
      {"host", "ADDRESS", "Listen here (default 127.0.0.1; 0.0.0.0 or :: for every interface)",
       .text = &to->host},
      {"port", "PORT", "Listen on this port (default 8460; 0 picks a free one)", .integer = &to->port,
       .most = 65535},
      {"state", "DIR", "Keep tokens and saved worlds here (default $XDG_STATE_HOME/tarn)",
       .text = &to->state_directory},
      {"open", "ROLE", "Let anyone 'watch' or 'play' without a token", .text = &raw->open},
      {"new-tokens", nullptr, "Replace all stored tokens, so that old links stop working",
       .flag = &to->new_tokens},
      {"no-links", nullptr, "Do not print the links, which hold the tokens", .flag = &to->no_links},
      {"tls-cert", "FILE", "Serve HTTPS with this PEM certificate chain", .text = &to->certificate},
      {"tls-key", "FILE", "The certificate's PEM private key", .text = &to->key},
      {"public-url", "URL", "The address at which a proxy shows this server", .text = &to->public_url},
      {"allow-host", "NAME", "Also answer to this host name (repeatable)", .list = &to->origins.hosts},
      {"allow-origin", "ORIGIN", "Let this site's scripts use the API and websockets (repeatable)",
       .list = &to->origins.origins},
      {"allow-embed", "ORIGIN", "Let this site show the viewer in a frame (repeatable; '*' for all)",
       .list = &to->embedders},
      {"max-viewers", "N", "Most websocket connections (default 16000)", .integer = &to->most_viewers,
       .least = 1, .most = 1e6},
      {"max-worlds", "N", "Most worlds", .integer = &raw->most_worlds, .least = 1, .most = 1e5},
      {"max-cells", "N", "Most cells in one world", .integer = &raw->most_cells, .least = 9, .most = 1e12},
      {"max-total-cells", "N", "Most cells in all worlds together", .integer = &raw->most_cells_in_all,
       .least = 9, .most = 1e12},
      {"command-rate", "N", "Commands a second for each player (default 600)", .integer = &to->command_rate,
       .least = 1, .most = 1e6},
      {"cost-rate", "N", "Cells of work a second for each player (default 8000000)",
       .integer = &to->cost_rate, .least = 1000, .most = 1e12},
      {"idle-timeout", "SECONDS", "Drop a viewer that answers no ping for this long (default 90)",
       .integer = &to->idle_seconds, .least = 3, .most = 86400},
      {"network-threads", "N", "Threads for connections (default: one for each CPU, up to 8)",
       .integer = &to->network_threads, .least = 1, .most = 64},
      {"threads", "N", "Threads for stepping a large pond (default: all usable CPUs)",
       .integer = &raw->threads, .least = 1, .most = 1024},
      {"kernel", "KERNEL", "Step with this kernel (default: the fastest)", .kernel = &to->hub.kernel},
      {"nats", "URL", "Publish the worlds to this NATS server", .text = &nats->url},
      {"edge", nullptr, "Run no worlds; relay those of the origin on NATS", .flag = &nats->edge},
      {"nats-prefix", "PREFIX", "Start every NATS subject with this (default tarn)", .text = &nats->prefix},
      {"nats-credentials", "FILE", "A NATS .creds file", .text = &nats->credentials},
      {"nats-ca", "FILE", "The PEM authority of the NATS server's certificate", .text = &nats->authority},
      {"nats-cert", "FILE", "A PEM client certificate for NATS", .text = &nats->certificate},
      {"nats-key", "FILE", "That certificate's PEM private key", .text = &nats->key},
      {}};
  const program_spec program = {"tarn-server", "[SCENE...]", SUMMARY, options, 0, INT_MAX};
  return options_parse(&program, argc, argv);
}

static void require_origin(const char *option, const char *url, char origin[ORIGIN_SIZE]) {
  if (!origin_of_url(url, origin))
    exit_wrong_call("--%s takes an address such as https://example.org, not '%s'", option, url);
}

static void settle_origins(server_settings *settings) {
  origin_rules *rules = &settings->origins;
  char origin[ORIGIN_SIZE];
  rules->listen_name = settings->host;
  gethostname(rules->machine, sizeof rules->machine - 1);
  if (settings->public_url) require_origin("public-url", settings->public_url, rules->public_origin);
  for (int i = 0; i < rules->origins.count; i++)
    require_origin("allow-origin", rules->origins.items[i], origin);
  for (int i = 0; i < settings->embedders.count; i++)
    if (strcmp(settings->embedders.items[i], "*") != 0)
      require_origin("allow-embed", settings->embedders.items[i], origin);
}

static void settle_access(server_settings *settings, const char *open) {
  settings->open_role = open ? role_from_name(open) : ROLE_NONE;
  if (open && settings->open_role != ROLE_WATCH && settings->open_role != ROLE_PLAY)
    exit_wrong_call("--open takes 'watch' or 'play', not '%s'", open);
  const char *token = getenv("TARN_TOKEN");
  settings->admin_token = token && *token ? token : nullptr;
  if (settings->admin_token && !token_is_well_formed(token))
    exit_wrong_call("TARN_TOKEN must be at most %d ASCII characters, with no spaces", TOKEN_SIZE - 1);
}

static void settle_state(server_settings *settings) {
  const char *state_home = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
  if (state_home && state_home[0] == '/')
    snprintf(settings->user_directory, PATH_MAX, "%s/tarn", state_home);
  else if (home && *home)
    snprintf(settings->user_directory, PATH_MAX, "%s/.local/state/tarn", home);
  if (!settings->state_directory) settings->state_directory = settings->user_directory;
  if (!settings->state_directory[0])
    exit_wrong_call("there is no directory for tokens and saves: give --state DIR, or set HOME");
  settings->hub.state_directory = settings->state_directory;
}

static void check_combinations(const server_settings *settings) {
  const nats_settings *nats = &settings->hub.nats;
  if (!settings->certificate != !settings->key) exit_wrong_call("--tls-cert and --tls-key go together");
  if (!nats->certificate != !nats->key) exit_wrong_call("--nats-cert and --nats-key go together");
  if (nats->edge && !nats->url) exit_wrong_call("--edge needs --nats URL");
  if (nats->edge && settings->scenes.count)
    exit_wrong_call("an edge takes its worlds from the origin, so give it no scene");
}

void settings_read(server_settings *settings, int argc, char **argv) {
  int cpus = tarn_usable_cpus();
  *settings = (server_settings){.host = "127.0.0.1",
                                .port = 8460,
                                .network_threads =
                                    cpus < MOST_DEFAULT_NETWORK_THREADS ? cpus : MOST_DEFAULT_NETWORK_THREADS,
                                .most_viewers = 16000,
                                .idle_seconds = 90,
                                .command_rate = 600,
                                .cost_rate = 8000000,
                                .hub = hub_default_options()};
  hub_options *hub = &settings->hub;
  raw_options raw = {nullptr, hub->threads, hub->most_worlds, hub->most_cells_each, hub->most_cells_in_all};
  settings->scenes = parse(settings, &raw, argc, argv);
  hub->threads = raw.threads;
  hub->most_worlds = raw.most_worlds;
  hub->most_cells_each = raw.most_cells;
  hub->most_cells_in_all = raw.most_cells_in_all;
  check_combinations(settings);
  settle_origins(settings);
  settle_access(settings, raw.open);
  settle_state(settings);
}
