#include "net/acceptor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "http/response.h"
#include "net/thread.h"

enum {
  OWN_DESCRIPTORS = 32, /* for saves, NATS and the like; each world and network thread adds its own */
  THREAD_DESCRIPTORS = 8,
  HTTP_CONNECTIONS = 2048, /* that viewers cannot crowd out */
  REST_MS = 100
};

bool acceptor_claim_descriptors(server *server, tarn_problem *problem) {
  const server_settings *settings = &server->settings;
  struct rlimit limit;
  getrlimit(RLIMIT_NOFILE, &limit);
  int64_t worlds = MIN((rlim_t)settings->hub.most_worlds, limit.rlim_max / 4);
  int64_t own = OWN_DESCRIPTORS + worlds + THREAD_DESCRIPTORS * settings->network_threads;
  /* lws sizes its tables by the soft limit, so one that is too high wastes memory. */
  limit.rlim_cur = MIN(limit.rlim_max, (rlim_t)(own + settings->most_viewers + HTTP_CONNECTIONS));
  int64_t spare = (int64_t)limit.rlim_cur - own;
  if (setrlimit(RLIMIT_NOFILE, &limit) || spare < 2)
    return tarn_fail(problem, "the limit of %llu file descriptors is too low; raise it with ulimit -n",
                     (unsigned long long)limit.rlim_max);
  server->most_connections = spare;
  server->most_viewers = MIN(settings->most_viewers, spare - MIN(HTTP_CONNECTIONS, (spare + 7) / 8));
  if (server->most_viewers < settings->most_viewers)
    log_line("the limit of %llu file descriptors allows %d viewers; raise it with ulimit -n or LimitNOFILE",
             (unsigned long long)limit.rlim_max, server->most_viewers);
  return true;
}

static sigset_t stop_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

void acceptor_claim_signals(void) {
  sigset_t signals = stop_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  /* A closed socket and a file past its size limit are errors to report, not reasons to die. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

/* Answers without waiting for the request, since there is no descriptor to wait with. */
static void turn_away(server *server, int descriptor) {
  refusal refused;
  refuse(&refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_CONNECTIONS,
         "the server is full: its limit is %d connections", server->most_connections);
  refusal_record(&server->refusals, &refused);
  response full = response_of_refusal(&refused);
  full.closes = true;
  tarn_buffer text = {};
  response_write_head(&full, &(request){}, server->page_policy, &text);
  tarn_buffer_append(&text, full.body.data, full.body.size);
  char unread[4096];
  recv(descriptor, unread, sizeof unread, 0);
  if (!server->settings.certificate) send(descriptor, text.data, text.size, 0);
  close(descriptor);
  tarn_buffer_free(&text);
  blob_release(full.holder);
}

static void share_out(server *server, int descriptor) {
  net_thread *least_busy = server->threads;
  int in_all = 0;
  for (net_thread *each = server->threads; each < server->threads + server->thread_count; each++) {
    in_all += each->counts.connections;
    if (each->counts.connections < least_busy->counts.connections) least_busy = each;
  }
  if (in_all < server->most_connections)
    net_thread_give(least_busy, descriptor);
  else
    turn_away(server, descriptor);
}

/* False if the system has nothing to accept a connection with. */
static bool accept_one(server *server) {
  int descriptor = accept4(server->listener.socket, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (descriptor >= 0) share_out(server, descriptor);
  if (descriptor >= 0 || (errno != EMFILE && errno != ENFILE && errno != ENOBUFS && errno != ENOMEM))
    return true;
  refusal refused;
  refuse(&refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_CONNECTIONS, "cannot accept a connection: %s",
         strerror(errno));
  refusal_record(&server->refusals, &refused);
  return false;
}

bool acceptor_run(server *server, tarn_problem *problem) {
  sigset_t signals = stop_signals();
  struct pollfd watched[] = {{signalfd(-1, &signals, SFD_CLOEXEC), POLLIN, 0},
                             {server->listener.socket, POLLIN, 0}};
  if (watched[0].fd < 0) return tarn_fail(problem, "cannot watch for signals: %s", strerror(errno));
  while (!watched[0].revents) {
    poll(watched, 2, -1);
    if (watched[1].revents && !accept_one(server)) poll(watched, 1, REST_MS);
  }
  close(watched[0].fd);
  return true;
}
