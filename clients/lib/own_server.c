#include "own_server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <jansson.h>

static int open_running_file(int port) {
  const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
  char path[PATH_MAX];
  if (state && state[0] == '/')
    snprintf(path, sizeof path, "%s/tarn/running/%d.json", state, port);
  else if (home && home[0])
    snprintf(path, sizeof path, "%s/.local/state/tarn/running/%d.json", home, port);
  else
    return -1;
  return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static bool is_held_by_own_server(int file) {
  struct stat status;
  return fstat(file, &status) == 0 && status.st_uid == geteuid() && flock(file, LOCK_SH | LOCK_NB) != 0 &&
         errno == EWOULDBLOCK;
}

static bool is_ipv4_loopback(const char *text) {
  struct in_addr address;
  return inet_pton(AF_INET, text, &address) == 1 &&
         ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

/* The address at which `host` reaches a server that is bound to `bound`; nullptr if it might not. */
static const char *address_of(const char *host, const char *bound) {
  bool every_address = strcmp(bound, "::") == 0;
  bool every_ipv4 = every_address || strcmp(bound, "0.0.0.0") == 0;
  bool localhost = strcasecmp(host, "localhost") == 0;
  if (every_ipv4 && (localhost || strcmp(host, bound) == 0)) return "127.0.0.1";
  if (localhost) return is_ipv4_loopback(bound) || strcmp(bound, "::1") == 0 ? bound : nullptr;
  if (every_ipv4 && is_ipv4_loopback(host)) return host;
  if (every_address && strcmp(host, "::1") == 0) return host;
  return strcmp(host, bound) == 0 ? bound : nullptr;
}

static const char *strongest_token(json_t *tokens) {
  static const char *const roles[] = {"admin", "play", "watch"};
  const char *token = nullptr;
  for (size_t i = 0; !token && i < sizeof roles / sizeof *roles; i++)
    token = json_string_value(json_object_get(tokens, roles[i]));
  return token;
}

void tarn_find_own_server(const server_url *url, credentials *found) {
  int file = open_running_file(url->port);
  if (file < 0) return;
  json_t *server = is_held_by_own_server(file) ? json_loadfd(file, 0, nullptr) : nullptr;
  close(file);
  const char *bound = json_string_value(json_object_get(server, "address"));
  const char *address = bound ? address_of(url->host, bound) : nullptr;
  const char *token = strongest_token(json_object_get(server, "tokens"));
  if (address && token) {
    snprintf(found->address, sizeof found->address, "%s", address);
    snprintf(found->token, sizeof found->token, "%s", token);
  }
  json_decref(server);
}
