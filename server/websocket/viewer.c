/* A viewer's life, from upgrade to close. */
#include "websocket/viewer.h"

#include <stdlib.h>
#include <string.h>

#define STALL_TIME (2 * SECOND)

enum { CLOSE_SECONDS = 5 };

static void on_reply(void *viewer) {
  scheduler_wake(viewer);
}

static bool take_seat(server *server, refusal *refused) {
  if (++server->viewers <= server->most_viewers) return true;
  server->viewers--;
  refuse(refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_CONNECTIONS,
         "the server is full: its limit is %d viewers", server->most_viewers);
  refused->retry_ms = 5000;
  return false;
}

bool viewer_create(connection *connection, const request *request, grant given, room *room,
                   const stream_request *stream, refusal *refused) {
  net_thread *thread = connection->thread;
  server *server = thread->server;
  if (!take_seat(server, refused)) return false;
  viewer *viewer = connection->viewer = malloc(sizeof *viewer);
  if (!viewer) {
    server->viewers--;
    return refuse(refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_BUSY, "the server is out of memory");
  }
  *viewer = (struct viewer){
      .thread = thread,
      .connection = connection,
      .queue = QUEUE_NONE,
      .class = CLASS_JOINING,
      .owed_hello = true,
      .room = room_hold(room),
      .grant = given,
      .sender = budgets_sender(&server->budgets, request->address, given.role, &viewer->budget),
      .heard_time = clock_now()};
  replies_start(&viewer->replies, &thread->mailbox, &server->refusals);
  viewer->replies.on_reply = on_reply;
  viewer->replies.context = viewer;

  if (stream && (stream->preview || stream->setup)) viewer->window = window_make();

  tarn_problem problem;
  if (!stream || audience_join(viewer, stream, &problem)) return true;
  viewer_destroy(viewer);
  return refuse(refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID, "%s", problem.text);
}

void viewer_start(viewer *viewer) {
  tally(&viewer->thread->counts.joins, 1);
  viewer->state = VIEWER_READY;
  scheduler_wake(viewer);
}

void viewer_destroy(viewer *viewer) {
  scheduler_forget(viewer);
  replies_abandon(&viewer->replies);
  if (viewer->audience) audience_leave(viewer);
  room_release(viewer->room);
  tarn_buffer_free(&viewer->incoming);
  viewer->thread->server->viewers--;
  viewer->connection->viewer = nullptr;
  free(viewer);
}

void viewer_close(viewer *viewer, close_code code) {
  if (viewer->goodbye) return;
  viewer->goodbye = code;
  /* One that reads nothing would never get to its close frame. */
  lws_set_timeout(viewer->connection->socket, PENDING_TIMEOUT_CLOSE_SEND, CLOSE_SECONDS);
  scheduler_wake(viewer);
}

void viewer_say_goodbye(viewer *viewer) {
  viewer_close(viewer, viewer->thread->server->stopping ? CLOSE_STOPPING : CLOSE_WORLD_GONE);
}

static const char *close_reason(close_code code) {
  switch (code) {
  case CLOSE_STOPPING:
    return "the server is stopping";
  case CLOSE_TOO_LARGE:
    return "a message may be at most 65536 bytes";
  case CLOSE_TOKEN_REPLACED:
    return "the token has been replaced";
  case CLOSE_WORLD_GONE:
    return "the world has been deleted";
  default:
    return "the server is out of memory";
  }
}

/* Closing by returning from a callback would lose the frame: Debian's lws then closes twice. */
void viewer_send_close(viewer *viewer) {
  struct lws *socket = viewer->connection->socket;
  const char *reason = close_reason(viewer->goodbye);
  lws_close_reason(socket, (enum lws_close_status)viewer->goodbye, (uint8_t *)reason, strlen(reason));
  viewer_fall_silent(viewer);
  lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void viewer_fall_silent(viewer *viewer) {
  viewer->state = VIEWER_SILENT;
  scheduler_forget(viewer);
}

void viewer_note_alive(viewer *viewer) {
  viewer->heard_time = clock_now();
  viewer->pinged = false;
}

static void drop_for_silence(viewer *viewer) {
  static log_limit limit;
  if (log_due(&limit))
    log_line("dropped a viewer of '%s' that was silent for %d seconds", room_facts_of(viewer->room)->name,
             (int)viewer->thread->server->settings.idle_seconds);
  tally(&viewer->thread->counts.timeouts, 1);
  viewer_fall_silent(viewer);
  viewer_note_alive(viewer);
  lws_set_timeout(viewer->connection->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
}

bool viewer_do_chores(viewer *viewer, nanoseconds now) {
  server *server = viewer->thread->server;
  nanoseconds silence = now - viewer->heard_time, patience = server->settings.idle_seconds * SECOND;
  if (!grant_is_current(&server->tokens, viewer->grant)) viewer_close(viewer, CLOSE_TOKEN_REPLACED);
  /* Viewers who came together must not all be pinged together. */
  nanoseconds ping_after = patience / 3 + patience / 8 * viewer->lane / LANES;
  if (silence > patience) {
    drop_for_silence(viewer);
  } else if (silence > ping_after && !viewer->pinged) {
    viewer->pinged = viewer->owed_ping = true;
    /* One who follows a stream gets it with the next ticks. */
    if (!viewer->audience) scheduler_wake(viewer);
  }
  return viewer->state == VIEWER_BLOCKED && now - viewer->serve_time > STALL_TIME;
}
