#include "line.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <openssl/err.h>
#include <openssl/x509v3.h>

#include "../common.h"
#include "skimmer.h"

static bool accepts_connections(const struct addrinfo *address) {
  int trial = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (trial < 0) return false;
  bool connected = connect(trial, address->ai_addr, address->ai_addrlen) == 0;
  close(trial);
  return connected;
}

destination destination_find(tarn_client *client) {
  tarn_endpoint endpoint = tarn_client_endpoint(client);
  destination self = {.client = client, .tls = endpoint.tls};
  char port[NI_MAXSERV];
  snprintf(port, sizeof port, "%d", endpoint.port);
  int failure =
      getaddrinfo(endpoint.address, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &self.addresses);
  if (failure) exit_failure("cannot find %s: %s", endpoint.address, gai_strerror(failure));
  self.address = self.addresses;
  while (self.address->ai_next && !accepts_connections(self.address)) self.address = self.address->ai_next;
  return self;
}

void destination_free(destination *self) {
  freeaddrinfo(self->addresses);
}

static void start_tls(line *self, const destination *to) {
  const char *name = tarn_client_endpoint(to->client).host;
  self->tls = require_memory(SSL_new(to->tls));
  SSL_set_mode(self->tls, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  bool numeric = X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(self->tls), name);
  bool named = numeric || (SSL_set1_host(self->tls, name) && SSL_set_tlsext_host_name(self->tls, name));
  if (!named || !SSL_set_fd(self->tls, self->descriptor)) exit_failure("cannot start TLS for %s", name);
  SSL_set_connect_state(self->tls);
}

bool line_open(line *self, const destination *to, int window) {
  *self = (line){socket(to->address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), nullptr};
  if (self->descriptor < 0) return false;
  /* Closing resets the connection, so that test after test does not use up the ports. */
  setsockopt(self->descriptor, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
  setsockopt(self->descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  if (window) setsockopt(self->descriptor, SOL_SOCKET, SO_RCVBUF, &window, sizeof window);
  if (to->tls) start_tls(self, to);
  return connect(self->descriptor, to->address->ai_addr, to->address->ai_addrlen) == 0 ||
         errno == EINPROGRESS;
}

void line_close(line *self) {
  SSL_free(self->tls);
  if (self->descriptor >= 0) close(self->descriptor);
  *self = (line){-1, nullptr};
}

static ssize_t outcome_of(const line *self, ssize_t result) {
  if (result > 0) return result;
  if (!self->tls) return result < 0 && errno == EAGAIN ? LINE_NOT_YET : LINE_BROKEN;
  bool waiting = SSL_get_error(self->tls, (int)result) == SSL_ERROR_WANT_READ;
  ERR_clear_error();
  return waiting ? LINE_NOT_YET : LINE_BROKEN;
}

ssize_t line_read(line *self, void *into, size_t size) {
  return outcome_of(self,
                    self->tls ? SSL_read(self->tls, into, (int)size) : recv(self->descriptor, into, size, 0));
}

/* All that a viewer writes is small enough for an empty socket to take at once. */
static ssize_t line_write(line *self, const void *data, size_t size) {
  return outcome_of(self, self->tls ? SSL_write(self->tls, data, (int)size)
                                    : send(self->descriptor, data, size, MSG_NOSIGNAL));
}

ssize_t line_request_upgrade(line *self, const destination *to) {
  tarn_endpoint endpoint = tarn_client_endpoint(to->client);
  bool has_token = endpoint.token[0];
  char request[8192];
  int size =
      snprintf(request, sizeof request,
               "GET %.*s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
               "Sec-WebSocket-Key: dGFybiBsb2FkIHZpZXdlcg==\r\nSec-WebSocket-Version: 13\r\n%s%s%s\r\n",
               (int)strcspn(endpoint.path, "?"), endpoint.path, endpoint.host_header,
               has_token ? "Authorization: Bearer " : "", endpoint.token, has_token ? "\r\n" : "");
  return line_write(self, request, size);
}

/* A mask of zeros leaves the payload as it is. */
void line_send_pong(line *self, tarn_bytes payload) {
  enum { FINAL_PONG = 0x8a, MASKED = 0x80, HEADER_SIZE = 6 };
  uint8_t frame[HEADER_SIZE + SKIMMER_CONTROL_SIZE] = {FINAL_PONG, MASKED | payload.size};
  memcpy(frame + HEADER_SIZE, payload.data, payload.size);
  line_write(self, frame, HEADER_SIZE + payload.size);
}
