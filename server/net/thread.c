#include "net/thread.h"

#include <stdlib.h>
#include <unistd.h>

#include "net/context.h"
#include "websocket/viewer.h"

#define GOODBYE_TIME (2 * SECOND)

enum { CHORES_MS = 1000, STOP_CHECK_MS = 10 };

typedef struct socket_letter {
  letter letter;
  net_thread *thread;
  int descriptor;
} socket_letter;

static void on_chores(uv_timer_t *timer) {
  net_thread *thread = timer->data;
  nanoseconds now = clock_now();
  uint64_t stalled = 0;
  connection *each;
  LIST_FOREACH(each, &thread->connections, link) {
    if (each->viewer) stalled += viewer_do_chores(each->viewer, now);
  }
  static log_limit limit;
  if (stalled > thread->counts.stalled_viewers && log_due(&limit))
    log_line("some viewers have stopped reading; each will catch up by keyframe, or time out");
  thread->counts.stalled_viewers = stalled;
  audiences_do_chores(thread, now);
  /* lws looks at its timeouts only after some event, and an idle connection makes none. */
  lws_cancel_service(thread->context);
  if (LIST_EMPTY(&thread->connections)) uv_timer_stop(timer);
}

static void open_socket_letter(letter *arrived) {
  socket_letter *given = (socket_letter *)arrived;
  net_thread *thread = given->thread;
  connection_adopt(thread, given->descriptor);
  if (!uv_is_active((uv_handle_t *)&thread->chores))
    uv_timer_start(&thread->chores, on_chores, CHORES_MS, CHORES_MS);
  free(given);
}

void net_thread_give(net_thread *thread, int descriptor) {
  socket_letter *given = malloc(sizeof *given);
  if (!given) {
    close(descriptor);
    return;
  }
  *given = (socket_letter){{.open = open_socket_letter}, thread, descriptor};
  thread->counts.connections++;
  mailbox_post(&thread->mailbox, &given->letter);
}

static void on_stop_check(uv_timer_t *timer) {
  net_thread *thread = timer->data;
  connection *each;
  bool working = false;
  LIST_FOREACH(each, &thread->connections, link) {
    if (each->viewer) viewer_say_goodbye(each->viewer);
    working |= each->viewer || each->exchange;
  }
  if (!working || clock_now() > thread->stop_deadline) uv_stop(&thread->loop);
}

static void open_stop_letter(letter *arrived) {
  net_thread *thread = (net_thread *)arrived;
  thread->stop_deadline = clock_now() + GOODBYE_TIME;
  uv_timer_start(&thread->chores, on_stop_check, 0, STOP_CHECK_MS);
}

void net_thread_stop(net_thread *thread) {
  thread->stop_letter.open = open_stop_letter;
  mailbox_post(&thread->mailbox, &thread->stop_letter);
}

static void shut_down(net_thread *thread) {
  uv_close((uv_handle_t *)&thread->chores, nullptr);
  connection *each;
  LIST_FOREACH(each, &thread->connections, link) connection_end_work(each);
  mailbox_open_all(&thread->mailbox);
  mailbox_stop(&thread->mailbox);
  scheduler_stop(&thread->scheduler);
  context_destroy(thread);
  uv_loop_close(&thread->loop);
  tarn_buffer_free(&thread->draft);
}

static void *run(void *argument) {
  net_thread *thread = argument;
  pthread_setname_np(pthread_self(), "tarn-network");
  /* Some versions of lws insist that a context run on the thread that made it. */
  context_create(thread);
  bool usable = thread->vhost != nullptr;
  uv_sem_post(&thread->started);
  if (usable) uv_run(&thread->loop, UV_RUN_DEFAULT);
  shut_down(thread);
  return nullptr;
}

bool net_thread_start(net_thread *thread, server *server, tarn_problem *problem) {
  thread->server = server;
  thread->chores.data = thread;
  if (uv_loop_init(&thread->loop) || !mailbox_start(&thread->mailbox, &thread->loop))
    return tarn_fail(problem, "cannot start a network thread: too few file descriptors");
  uv_timer_init(&thread->loop, &thread->chores);
  scheduler_start(&thread->scheduler, &thread->loop);
  uv_sem_init(&thread->started, 0);
  if (pthread_create(&thread->id, nullptr, run, thread))
    return tarn_fail(problem, "cannot start a network thread");
  uv_sem_wait(&thread->started);
  if (thread->vhost) return true;
  net_thread_join(thread);
  return context_explain_failure(&server->settings, problem);
}

void net_thread_join(net_thread *thread) {
  pthread_join(thread->id, nullptr);
  uv_sem_destroy(&thread->started);
}
