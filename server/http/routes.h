/* Every HTTP address, with who may call it and how much it may be sent. */
#ifndef TARN_SERVER_ROUTES_H
#define TARN_SERVER_ROUTES_H

#include "http/exchange.h"

struct route {
  const char *method;
  const char *pattern;               /* "*" stands for a name with no slash */
  void (*serve)(exchange *exchange); /* called once the body is in */
  role needed;
  bool names_world;
  size_t most_body_bytes;
  uint64_t cost; /* in cells, from the caller's budget, for work that is no command */
};

/* Finds the exchange's route, grant and room, before any of the body is read. */
bool routes_admit(exchange *exchange, refusal *refused);

/* files.c */
void serve_viewer_file(exchange *exchange);
/* metrics.c */
void serve_health(exchange *exchange);
void serve_metrics(exchange *exchange);
/* api_access.c */
void serve_ticket(exchange *exchange);
void serve_tokens(exchange *exchange);
void serve_token_replacement(exchange *exchange);
void serve_qr_code(exchange *exchange);
/* api_worlds.c */
void serve_world_list(exchange *exchange);
void serve_world(exchange *exchange);
void serve_preset_list(exchange *exchange);
void serve_world_creation(exchange *exchange);
void serve_world_deletion(exchange *exchange);
void serve_scene(exchange *exchange);
void serve_thumbnail(exchange *exchange);
void serve_image_upload(exchange *exchange);
void serve_image(exchange *exchange);
/* api_commands.c */
void serve_commands(exchange *exchange);

#endif
