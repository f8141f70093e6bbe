/* The forms of URL that name a server, and perhaps a world and a token. */
#ifndef TARN_CLIENT_URL_H
#define TARN_CLIENT_URL_H

#include <tarn/problem.h>

enum { URL_NAME_SIZE = 256, URL_PATH_SIZE = 1024, URL_TOKEN_SIZE = 1024 };

typedef struct server_url {
  bool tls;
  char host[URL_NAME_SIZE]; /* with no brackets */
  int port;
  char host_header[URL_NAME_SIZE + 16];
  /* Still percent-encoded; empty, or with a slash first and none last. If no world is named, its
   * last part may be one. */
  char prefix[URL_PATH_SIZE];
  char world[URL_NAME_SIZE];  /* may be empty */
  char token[URL_TOKEN_SIZE]; /* may be empty */
} server_url;

/* No message quotes the URL, which may hold a token. */
bool tarn_url_parse(const char *text, server_url *url, tarn_problem *problem);
bool tarn_url_set_world(server_url *url, const char *world, tarn_problem *problem);
bool tarn_url_set_token(server_url *url, const char *token, tarn_problem *problem);
/* Takes the last part of the prefix as the world. False if there is none. */
bool tarn_url_take_world_from_prefix(server_url *url);
/* Percent-encodes a world's name. */
void tarn_url_escape(const char name[URL_NAME_SIZE], char escaped[3 * URL_NAME_SIZE]);

#endif
