/* The websocket: commands go out from one queue, and whole messages come in to another. */
#ifndef TARN_CLIENT_SESSION_H
#define TARN_CLIENT_SESSION_H

#include <pthread.h>
#include <sys/queue.h>

#include <tarn/bytes.h>

#include "network.h"

/* The id of the client's own requests for a keyframe, whose replies the caller never sees. */
#define SESSION_RESYNC_ID "tarn-client:resync"

typedef struct letter {
  STAILQ_ENTRY(letter) link;
  bool binary;
  tarn_buffer contents; /* going out, after LWS_PRE spare bytes; coming in, with a zero after it */
} letter;

typedef STAILQ_HEAD(letter_queue, letter) letter_queue;

typedef struct session {
  exchange connection; /* first, so that a callback can find the rest */
  bool greeted;        /* the hello has come, so commands may go */
  bool wants_resync, wants_close;
  int close_code;
  size_t unanswered; /* commands that were sent on this connection */
  tarn_buffer arriving;
  letter_queue inbox;
  pthread_mutex_t outbox_lock;
  letter_queue outbox;
} session;

void tarn_session_init(session *self);
void tarn_session_free(session *self);
void tarn_session_connect(session *self, network *net, const char *path);
/* From any thread. False if memory has run out. */
bool tarn_session_post(session *self, const char *text, size_t size);
/* Call before waiting on the network. */
void tarn_session_flush(session *self);
/* The oldest message that has come in, or nullptr. */
letter *tarn_session_take(session *self);
void tarn_letter_destroy(letter *message);

#endif
