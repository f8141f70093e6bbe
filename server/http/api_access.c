/* Tickets, tokens, and QR codes of the links that hold them. */
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/images.h>

#include "http/routes.h"

enum { QR_MODULE_PIXELS = 6, QR_MARGIN_MODULES = 4 };

void serve_ticket(exchange *exchange) {
  char ticket[TICKET_SIZE];
  ticket_issue(&exchange->thread->server->tickets, exchange->grant, clock_now(), ticket);
  json_t *body = json_pack("{ssss}", "ticket", ticket, "role", role_name(exchange->grant.role));
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, body));
}

void serve_tokens(exchange *exchange) {
  /* A caller who came in by an open role gets no token: it would outlast the opening. */
  role highest = exchange->grant.generation ? exchange->grant.role : ROLE_NONE;
  json_t *tokens = tokens_to_json(&exchange->thread->server->tokens, highest);
  exchange_respond(exchange, response_of_json(HTTP_STATUS_OK, tokens));
}

static bool replace_token(server *server, const char *name, refusal *refused) {
  role replaced = role_from_name(name);
  tarn_problem problem;
  if (replaced == ROLE_NONE)
    return refuse(refused, HTTP_STATUS_NOT_FOUND, REFUSED_INVALID, "the roles are watch, play and admin");
  if (replaced == ROLE_ADMIN && server->tokens.admin_is_given)
    return refuse(refused, HTTP_STATUS_CONFLICT, REFUSED_INVALID,
                  "the admin token comes from TARN_TOKEN: change that, and restart the server");
  if (!tokens_replace(&server->tokens, replaced, &problem))
    return refuse(refused, HTTP_STATUS_SERVICE_UNAVAILABLE, REFUSED_BUSY, "%s", problem.text);
  running_file_update(&server->running, &server->tokens);
  log_line("the %s token has been replaced", name);
  return true;
}

void serve_token_replacement(exchange *exchange) {
  refusal refused;
  if (replace_token(exchange->thread->server, exchange->name, &refused))
    serve_tokens(exchange);
  else
    exchange_refuse(exchange, &refused);
}

static bool is_dark(const QRcode *code, int x, int y) {
  int column = x / QR_MODULE_PIXELS - QR_MARGIN_MODULES, row = y / QR_MODULE_PIXELS - QR_MARGIN_MODULES;
  bool inside = column >= 0 && row >= 0 && column < code->width && row < code->width;
  return inside && code->data[row * code->width + column] & 1;
}

/* nullptr if memory has run out. */
static blob *draw_png(const QRcode *code) {
  int side = (code->width + 2 * QR_MARGIN_MODULES) * QR_MODULE_PIXELS;
  tarn_image image = {malloc((size_t)side * side * 4), side, side, (size_t)side * 4};
  if (!image.pixels) return nullptr;
  memset(image.pixels, 0xff, image.stride * side);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      if (is_dark(code, x, y)) memset(image.pixels + y * image.stride + x * 4, 0, 3);
  tarn_buffer file = {};
  tarn_problem problem;
  if (!tarn_image_encode_png(&image, &file, &problem)) file.failed = true;
  free(image.pixels);
  return blob_take(&file);
}

void serve_qr_code(exchange *exchange) {
  if (!exchange->body.size) {
    refusal refused;
    refuse(&refused, HTTP_STATUS_BAD_REQUEST, REFUSED_INVALID, "send the text to encode as the body");
    exchange_refuse(exchange, &refused);
    return;
  }
  QRcode *code = QRcode_encodeData((int)exchange->body.size, exchange->body.data, 0, QR_ECLEVEL_M);
  exchange_respond(exchange, response_of_blob(HTTP_STATUS_OK, "image/png", code ? draw_png(code) : nullptr));
  QRcode_free(code);
}
