/* A network thread: one libuv loop, one libwebsockets context, and the connections given to it.
 * Other threads touch only its mailbox and its counts. */
#ifndef TARN_SERVER_THREAD_H
#define TARN_SERVER_THREAD_H

#include "net/connection.h"
#include "net/mailbox.h"
#include "websocket/scheduler.h"

/* Who gets each tick first, and who gets several ticks in a message when the thread is busy. */
typedef enum viewer_class {
  CLASS_PLAYING, /* has sent a command lately */
  CLASS_JOINING, /* is getting a keyframe, or snapshots */
  CLASS_WATCHING,
  CLASS_COUNT
} viewer_class;

typedef struct thread_counts {
  atomic_int connections;
  /* Only the thread itself writes the rest. */
  _Atomic uint64_t requests, joins, writes, bytes_sent, bytes_received, timeouts;
  _Atomic uint64_t stalled_viewers, batch_ticks;
} thread_counts;

/* Adds to a count that has one writer, without the cost of an atomic addition. */
static inline void tally(_Atomic uint64_t *count, uint64_t amount) {
  atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + amount,
                        memory_order_relaxed);
}

struct net_thread {
  letter stop_letter;
  server *server;
  pthread_t id;
  uv_loop_t loop;
  mailbox mailbox;
  thread_counts counts;

  struct lws_context *context;
  struct lws_vhost *vhost;
  SSL_CTX *unused_tls_client;
  LIST_HEAD(connection_list, connection) connections;
  LIST_HEAD(audience_list, audience) audiences;
  int viewers, viewers_by_class[CLASS_COUNT];
  scheduler scheduler;
  tarn_buffer draft;

  uv_timer_t chores;
  uv_sem_t started;
  nanoseconds stop_deadline; /* 0 until the thread is asked to stop */
};

/* `thread` must be all zeros. Start threads one at a time. */
bool net_thread_start(net_thread *thread, server *server, tarn_problem *problem);
/* Takes an accepted socket. */
void net_thread_give(net_thread *thread, int descriptor);
/* Asks the thread to say goodbye to its viewers and end. The hub must have stopped. */
void net_thread_stop(net_thread *thread);
void net_thread_join(net_thread *thread);

#endif
