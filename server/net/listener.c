#include "net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Without this bound the kernel holds megabytes for each viewer that stops reading. */
enum { MOST_UNSENT_BYTES = 16384, BACKLOG = 16384 };

static bool set_option(int socket, int level, int name, int value) {
  return !setsockopt(socket, level, name, &value, sizeof value);
}

/* Accepted sockets inherit the TCP options. */
static bool listen_at(int socket, const struct addrinfo *place) {
  return set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1) && set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1) &&
         set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, MOST_UNSENT_BYTES) &&
         (place->ai_family != AF_INET6 || set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0)) &&
         !bind(socket, place->ai_addr, place->ai_addrlen) && !listen(socket, BACKLOG);
}

static bool read_address(listener *listening) {
  struct sockaddr_storage address;
  socklen_t size = sizeof address;
  char port[8];
  if (getsockname(listening->socket, (struct sockaddr *)&address, &size) ||
      getnameinfo((struct sockaddr *)&address, size, listening->address, sizeof listening->address, port,
                  sizeof port, NI_NUMERICHOST | NI_NUMERICSERV))
    return false;
  listening->port = (int)strtol(port, nullptr, 10);
  return true;
}

/* IPv4 where a name has both, since "localhost" must mean the same on every machine. */
static const struct addrinfo *preferred(const struct addrinfo *places) {
  for (const struct addrinfo *place = places; place; place = place->ai_next)
    if (place->ai_family == AF_INET) return place;
  return places;
}

bool listener_open(listener *listening, const char *host, int port, tarn_problem *problem) {
  char service[8];
  snprintf(service, sizeof service, "%d", port);
  struct addrinfo *places = nullptr, hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
  int unknown = getaddrinfo(host, service, &hints, &places);
  if (unknown) return tarn_fail(problem, "cannot listen on '%s': %s", host, gai_strerror(unknown));

  const struct addrinfo *place = preferred(places);
  listening->socket = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  bool opened = listening->socket >= 0 && listen_at(listening->socket, place) && read_address(listening);
  int cause = errno;
  freeaddrinfo(places);
  if (opened) return true;
  if (listening->socket >= 0) close(listening->socket);
  return tarn_fail(problem, "cannot listen on %s port %d: %s%s", host, port, strerror(cause),
                   cause == EADDRINUSE ? "; choose another with --port" : "");
}

bool listener_is_on_every_interface(const listener *listening) {
  return !strcmp(listening->address, "0.0.0.0") || !strcmp(listening->address, "::");
}
