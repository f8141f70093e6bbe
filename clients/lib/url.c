#include "url.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <libwebsockets.h>

enum { URL_MAX = 4096, PORT_MAX = 65535 };

/* Ends `text` at the first `mark`, and returns what followed it. */
static char *split(char *text, char mark) {
  char *found = strchrnul(text, mark);
  if (*found) *found++ = '\0';
  return found;
}

static bool copy(char *into, size_t size, const char *text) {
  return (size_t)snprintf(into, size, "%s", text) < size;
}

static bool decode(char *into, size_t size, const char *escaped) {
  return strlen(escaped) < 3 * size && lws_urldecode(into, escaped, (int)size - 1) == 0 &&
         strlen(into) < size - 1;
}

/* A plus sign means a space only in a query. */
static bool decode_literally(char *into, size_t size, const char *escaped) {
  char guarded[3 * URL_MAX], *end = guarded;
  for (; *escaped; escaped++) end = *escaped == '+' ? stpcpy(end, "%2B") : mempcpy(end, escaped, 1);
  *end = '\0';
  return decode(into, size, guarded);
}

/* The value of `key` in "a=1&b=2", which this cuts up; nullptr if it is not there. */
static const char *find_parameter(char *pairs, const char *key) {
  while (*pairs) {
    char *rest = split(pairs, '&'), *value = split(pairs, '=');
    if (strcmp(pairs, key) == 0) return value;
    pairs = rest;
  }
  return nullptr;
}

static bool has_only(const char *text, const char *punctuation) {
  for (; *text; text++)
    if (!isalnum((unsigned char)*text) && !strchr(punctuation, *text)) return false;
  return true;
}

/* Moves `text` past the scheme. With none, as in "localhost:8460", it is http. */
static bool read_scheme(char **text, server_url *url, tarn_problem *problem) {
  char *scheme = *text, *mark = strstr(scheme, "://");
  if (!mark) return true;
  *mark = '\0';
  *text = mark + strlen("://");
  url->tls = strcasecmp(scheme, "https") == 0 || strcasecmp(scheme, "wss") == 0;
  return url->tls || strcasecmp(scheme, "http") == 0 || strcasecmp(scheme, "ws") == 0 ||
         tarn_fail(problem, "the URL must begin with http://, https://, ws:// or wss://");
}

static bool read_authority(char *authority, server_url *url, tarn_problem *problem) {
  bool fits = copy(url->host_header, sizeof url->host_header, authority);
  bool bracketed = authority[0] == '[';
  char *host = authority + bracketed, *after_host = bracketed ? split(host, ']') : host;
  char *port = split(after_host, ':'), *end = port;
  long number = *port ? strtol(port, &end, 10) : url->tls ? 443 : 80;
  if (!fits || !host[0] || (bracketed && *after_host) || !has_only(host, bracketed ? ":." : "-._") ||
      !copy(url->host, sizeof url->host, host))
    return tarn_fail(problem, "the URL has no valid host; it should look like http://HOST:PORT");
  if (*end || !has_only(port, "") || number < 1 || number > PORT_MAX)
    return tarn_fail(problem, "the URL's port must be a number from 1 to %d", PORT_MAX);
  url->port = (int)number;
  return true;
}

/* Removes `suffix` if the path ends with it. */
static bool drop_suffix(char *path, const char *suffix) {
  size_t length = strlen(path), suffix_length = strlen(suffix);
  if (length < suffix_length || strcmp(path + length - suffix_length, suffix) != 0) return false;
  path[length - suffix_length] = '\0';
  return true;
}

bool tarn_url_take_world_from_prefix(server_url *url) {
  char *last = strrchr(url->prefix, '/');
  if (!last || !decode_literally(url->world, sizeof url->world, last + 1)) return false;
  *last = '\0';
  return true;
}

/* Takes the world from a path that ends with ROUTE/WORLD and then `ending`. */
static bool match_route(server_url *url, const char *route, const char *ending) {
  server_url trial = *url;
  bool matched = drop_suffix(trial.prefix, ending) && tarn_url_take_world_from_prefix(&trial) &&
                 drop_suffix(trial.prefix, route);
  if (matched) *url = trial;
  return matched;
}

static bool read_path(const char *path, server_url *url, tarn_problem *problem) {
  url->prefix[0] = '/';
  if (!copy(url->prefix + 1, sizeof url->prefix - 1, path))
    return tarn_fail(problem, "the URL's path is too long");
  while (drop_suffix(url->prefix, "/")) continue;
  if (!match_route(url, "/ws", "") && !match_route(url, "/api/worlds", "/commands") &&
      !match_route(url, "/api/worlds", ""))
    drop_suffix(url->prefix, "/index.html");
  return true;
}

bool tarn_url_set_world(server_url *url, const char *world, tarn_problem *problem) {
  return copy(url->world, sizeof url->world, world) || tarn_fail(problem, "the world's name is too long");
}

/* White space round a token comes from the file or the clipboard that held it. */
bool tarn_url_set_token(server_url *url, const char *token, tarn_problem *problem) {
  if (!copy(url->token, sizeof url->token, token + strspn(token, " \t\r\n")))
    return tarn_fail(problem, "the token is too long");
  size_t length = strlen(url->token);
  while (length && isspace((unsigned char)url->token[length - 1])) url->token[--length] = '\0';
  for (size_t i = 0; i < length; i++)
    if (iscntrl((unsigned char)url->token[i]))
      return tarn_fail(problem, "the token holds a control character");
  return true;
}

static bool read_parameters(char *query, char *fragment, server_url *url, tarn_problem *problem) {
  const char *world = find_parameter(query, "world"), *escaped = find_parameter(fragment, "token");
  char token[URL_TOKEN_SIZE] = "";
  if (world && !decode(url->world, sizeof url->world, world))
    return tarn_fail(problem, "the URL's world is too long or wrongly escaped");
  if (escaped && !decode_literally(token, sizeof token, escaped))
    return tarn_fail(problem, "the URL's token is too long or wrongly escaped");
  return tarn_url_set_token(url, token, problem);
}

bool tarn_url_parse(const char *text, server_url *url, tarn_problem *problem) {
  char whole[URL_MAX], *rest = whole;
  *url = (server_url){};
  if (!copy(whole, sizeof whole, text + strspn(text, " \t")))
    return tarn_fail(problem, "the URL is too long");
  whole[strcspn(whole, "\r\n")] = '\0';
  char *fragment = split(whole, '#'), *query = split(whole, '?');
  if (!read_scheme(&rest, url, problem)) return false;
  const char *path = split(rest, '/');
  return read_authority(rest, url, problem) && read_path(path, url, problem) &&
         read_parameters(query, fragment, url, problem);
}

void tarn_url_escape(const char name[URL_NAME_SIZE], char escaped[3 * URL_NAME_SIZE]) {
  for (; *name; name++) {
    unsigned char byte = (unsigned char)*name;
    bool plain = isascii(byte) && (isalnum(byte) || strchr("-._~", byte));
    escaped += plain ? snprintf(escaped, 2, "%c", byte) : snprintf(escaped, 4, "%%%02X", byte);
  }
  *escaped = '\0';
}
