/* The head of a request, copied out of libwebsockets. */
#ifndef TARN_SERVER_REQUEST_H
#define TARN_SERVER_REQUEST_H

#include <libwebsockets.h>

#include "access/origins.h"
#include "access/tokens.h"
#include "refusals.h"

enum { PATH_SIZE = 512, ARGUMENT_SIZE = 512 };

/* A header that is absent is empty. */
typedef struct request {
  const char *method;
  char path[PATH_SIZE]; /* decoded, and without its query */
  char host[ORIGIN_SIZE], origin[ORIGIN_SIZE];
  char authorization[TOKEN_SIZE + 16];
  char address[64]; /* the caller's, or what a proxy on this machine says that it is */
  uint64_t body_size;
  bool unsized_body; /* the method takes a body, and there is no Content-Length */
  bool cross_origin; /* from another site that the operator allows */
} request;

bool request_read(struct lws *socket, request *request, refusal *refused);
/* The decoded value of a query argument, inside `buffer`; nullptr if it is absent. */
const char *request_argument(struct lws *socket, const char *name, char buffer[ARGUMENT_SIZE]);
bool request_header_has(struct lws *socket, enum lws_token_indexes header, const char *word);

#endif
