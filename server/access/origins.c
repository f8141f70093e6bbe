#include "access/origins.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char AUTHORITY_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:[]*";

static bool ends_with(const char *text, const char *end) {
  size_t text_size = strlen(text), end_size = strlen(end);
  return text_size >= end_size && !strcasecmp(text + text_size - end_size, end);
}

/* What follows "http://" or "https://", or nullptr. */
static const char *after_scheme(const char *url) {
  if (!strncasecmp(url, "http://", 7)) return url + 7;
  return strncasecmp(url, "https://", 8) ? nullptr : url + 8;
}

bool origin_of_url(const char *url, char origin[ORIGIN_SIZE]) {
  const char *authority = after_scheme(url);
  if (!authority) return false;
  const char *end = authority + strspn(authority, AUTHORITY_CHARACTERS);
  if (end == authority || (*end && *end != '/') || end - url >= ORIGIN_SIZE) return false;
  snprintf(origin, ORIGIN_SIZE, "%.*s", (int)(end - url), url);
  const char *default_port = strncasecmp(url, "https", 5) ? ":80" : ":443";
  if (ends_with(origin, default_port)) *strrchr(origin, ':') = '\0';
  return true;
}

/* The name in "name:port" or "[address]:port". */
static void host_name(const char *host, char name[ORIGIN_SIZE]) {
  bool bracketed = host[0] == '[';
  const char *start = host + bracketed;
  snprintf(name, ORIGIN_SIZE, "%.*s", (int)strcspn(start, bracketed ? "]" : ":"), start);
}

static bool names_match(const char *name, const char *host) {
  char other[ORIGIN_SIZE];
  host_name(host, other);
  return other[0] && !strcasecmp(name, other);
}

static bool is_this_machine(const origin_rules *rules, const char *name) {
  size_t size = strlen(rules->machine);
  if (!strcasecmp(name, "localhost") || !strcasecmp(name, rules->listen_name)) return true;
  return size && !strncasecmp(name, rules->machine, size) &&
         (!name[size] || !strcasecmp(name + size, ".local"));
}

bool host_is_allowed(const origin_rules *rules, const char *host) {
  char name[ORIGIN_SIZE];
  host_name(host, name);
  /* An address is always safe: rebinding needs a name. */
  struct in6_addr address;
  if (inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1) return true;
  if (is_this_machine(rules, name)) return true;
  if (rules->public_origin[0] && names_match(name, after_scheme(rules->public_origin))) return true;
  for (int i = 0; i < rules->hosts.count; i++)
    if (names_match(name, rules->hosts.items[i])) return true;
  return false;
}

bool origin_is_own(const origin_rules *rules, const char *origin, const char *host) {
  const char *authority = after_scheme(origin);
  return authority && (!strcasecmp(authority, host) || !strcasecmp(origin, rules->public_origin));
}

bool origin_is_listed(const origin_rules *rules, const char *origin) {
  for (int i = 0; i < rules->origins.count; i++) {
    char listed[ORIGIN_SIZE];
    if (origin_of_url(rules->origins.items[i], listed) && !strcasecmp(origin, listed)) return true;
  }
  return false;
}
