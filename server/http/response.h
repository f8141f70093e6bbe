/* A response, and its head as text. */
#ifndef TARN_SERVER_RESPONSE_H
#define TARN_SERVER_RESPONSE_H

#include "http/request.h"
#include "settings.h"

#define JSON_TYPE "application/json"

/* Strings that are not needed are nullptr. */
typedef struct response {
  int status;
  const char *type;
  const char *caching; /* nullptr forbids it */
  const char *version; /* for the ETag of a file, which may come gzipped */
  const char *allowed_methods;
  bool gzipped, closes;
  int retry_ms;
  tarn_bytes body;
  blob *holder; /* of the body, unless that lasts for ever */
} response;

/* Each takes what it is given. If that is nullptr, memory has run out, and the response says so. */
response response_of_blob(int status, const char *type, blob *body);
response response_of_json(int status, json_t *body);
response response_of_refusal(const refusal *refused);

void response_write_head(const response *response, const request *request, const char *page_policy,
                         tarn_buffer *out);
/* The Content-Security-Policy that goes with every response. Free it with free(). */
char *page_policy_make(const server_settings *settings);

#endif
