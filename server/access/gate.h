/* The checks that every HTTP request and websocket upgrade passes. */
#ifndef TARN_SERVER_GATE_H
#define TARN_SERVER_GATE_H

#include "http/request.h"
#include "server.h"

/* Checks Host and Origin, and sets the request's `cross_origin`. */
bool gate_check_source(server *server, request *request, refusal *refused);
/* Finds what the caller may do, from its token, from `ticket` (which may be nullptr), or from what
 * is open to all. Refuses less than `needed`. */
bool gate_check_role(server *server, const request *request, const char *ticket, role needed, grant *given,
                     refusal *refused);
/* A held room, or nullptr. */
room *gate_find_room(server *server, const char *name, refusal *refused);

#endif
