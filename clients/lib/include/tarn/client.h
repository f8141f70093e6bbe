/* libtarn-client: one connection to one world of a Tarn server, which mends itself when it breaks.
 * Use a client from the thread that opened it; only tarn_client_send() and tarn_client_wake() may
 * be called from others. It turns libwebsockets' log off, and that library ignores SIGPIPE. */
#ifndef TARN_CLIENT_H
#define TARN_CLIENT_H

#include <tarn/follower.h>
#include <tarn/problem.h>

TARN_BEGIN_API

enum { TARN_CLIENT_COMMAND_MAX = 64 << 10, TARN_CLIENT_FOREVER = -1 };

typedef struct tarn_client tarn_client;

typedef enum tarn_client_stream {
  TARN_CLIENT_EXACT,     /* a keyframe and then ticks, for a tarn_follower */
  TARN_CLIENT_SNAPSHOTS, /* self-contained frames of heights */
  TARN_CLIENT_NO_STREAM  /* commands and replies alone */
} tarn_client_stream;

/* Start from tarn_client_default_options(). The strings need last only until the client is open. */
typedef struct tarn_client_options {
  /* A link that the server printed, ws(s)://HOST:PORT/ws/WORLD, or http(s)://HOST:PORT with or
   * without a path prefix and a world. */
  const char *url;
  const char *world; /* NULL for the URL's, or else the server's only one */
  /* NULL for the link's, else $TARN_TOKEN, else that of the user's own server on this machine. */
  const char *token;
  const char *ca_file; /* PEM certificates to trust; NULL for the system's */
  tarn_client_stream stream;
  int scale, shift, rate;   /* of snapshots */
  double reconnect_seconds; /* how long to keep trying after a break; 0 for not at all */
} tarn_client_options;

/* What the server said last about the world and about this connection. */
typedef struct tarn_hello {
  char world[256], title[256], role[16];
  tarn_world_kind kind;
  int width, height;
  uint64_t tick;
  double tick_zero_ms; /* tick n is due at this Unix time plus (n + 1) * 1000 / 60 */
} tarn_hello;

typedef enum tarn_event_type {
  TARN_EVENT_NONE,    /* the time ran out, or tarn_client_wake() was called */
  TARN_EVENT_MESSAGE, /* a binary message of the stream */
  TARN_EVENT_REPLY,   /* the JSON answer to a command; every command gets exactly one */
  TARN_EVENT_NOTICE,  /* other JSON from the server, such as the count of viewers */
  TARN_EVENT_LOST,    /* the connection broke, for the reason in `data`, and is being made again */
  TARN_EVENT_BACK,    /* the connection has been made again, with a new hello and a new stream */
  TARN_EVENT_HELLO    /* another hello on the same connection, as when a recording loops */
} tarn_event_type;

typedef struct tarn_event {
  tarn_event_type type;
  tarn_bytes data; /* valid until the next tarn_client_next(); text has a zero after its end */
  bool ok;         /* of a reply: whether the command was applied, */
  uint64_t tick;   /* and in which tick */
} tarn_event;

/* Where a client's websocket goes, for programs that open more sockets of their own. */
typedef struct tarn_endpoint {
  const char *address, *host, *host_header, *path;
  const char *token; /* empty if there is none */
  int port;
  struct ssl_ctx_st *tls; /* OpenSSL's SSL_CTX, with the certificates to trust; NULL for no TLS */
} tarn_endpoint;

tarn_client_options tarn_client_default_options(const char *url);
/* Whether the URL and the token are well formed. It needs no network. */
bool tarn_client_check_options(const tarn_client_options *options, tarn_problem *problem);
/* Connects, and waits for the server's hello. A first connection that fails is not tried again. */
tarn_client *tarn_client_open(const tarn_client_options *options, tarn_problem *problem);
void tarn_client_close(tarn_client *client);
const tarn_hello *tarn_client_hello(const tarn_client *client);
/* Ask anew for each socket: a token found on this machine is given only while its server runs. */
tarn_endpoint tarn_client_endpoint(tarn_client *client);

/* Runs the connection until there is an event, for at most `timeout_ms`. Fails for good when the
 * server refuses the client or stays away. */
bool tarn_client_next(tarn_client *client, int timeout_ms, tarn_event *event, tarn_problem *problem);
void tarn_client_wake(tarn_client *client);

/* Queues one command, a JSON object. It is sent at most once: if the connection breaks before its
 * reply comes, the client makes up a refusal that says so. */
bool tarn_client_send(tarn_client *client, const char *json, size_t size, tarn_problem *problem);

/* tarn_follower_receive() with the inflation done, and tarn_follower_play(). When either fails they
 * ask the server for a new keyframe, so the caller need only go on. */
tarn_status tarn_client_receive(tarn_client *client, tarn_follower *follower, tarn_bytes message);
tarn_status tarn_client_play(tarn_client *client, tarn_follower *follower, uint64_t ticks);

/* Appends the PNG file of one of the world's images. Events wait meanwhile. */
bool tarn_client_fetch_image(tarn_client *client, const tarn_image_hash *hash, tarn_buffer *png,
                             tarn_problem *problem);

TARN_END_API

#endif
