#include "access/gate.h"

#include <string.h>
#include <strings.h>

bool gate_check_source(server *server, request *request, refusal *refused) {
  const origin_rules *rules = &server->settings.origins;
  if (!host_is_allowed(rules, request->host))
    return refuse(refused, HTTP_STATUS_FORBIDDEN, REFUSED_HOST,
                  "this server does not answer to the Host '%s'; see its --public-url and --allow-host",
                  request->host);
  if (!request->origin[0] || origin_is_own(rules, request->origin, request->host)) return true;
  request->cross_origin = origin_is_listed(rules, request->origin);
  return request->cross_origin ||
         refuse(refused, HTTP_STATUS_FORBIDDEN, REFUSED_ORIGIN,
                "the Origin '%s' may not use this server; see its --public-url and --allow-origin",
                request->origin);
}

/* nullptr if there is none. Other schemes, such as a proxy's Basic, are not meant for us. */
static const char *bearer_token(const request *request) {
  static const char SCHEME[] = "Bearer ";
  if (strncasecmp(request->authorization, SCHEME, strlen(SCHEME)) != 0) return nullptr;
  const char *token = request->authorization + strlen(SCHEME);
  return token + strspn(token, " ");
}

bool gate_check_role(server *server, const request *request, const char *ticket, role needed, grant *given,
                     refusal *refused) {
  const char *token = bearer_token(request);
  grant open = {server->settings.open_role, 0};
  *given = open;
  if (needed == ROLE_NONE) return true;
  if (ticket)
    *given = ticket_redeem(&server->tickets, ticket, clock_now());
  else if (token)
    *given = tokens_check(&server->tokens, token);

  if ((ticket || token) && (given->role == ROLE_NONE || !grant_is_current(&server->tokens, *given)))
    return refuse(refused, HTTP_STATUS_UNAUTHORIZED, REFUSED_TOKEN, "%s",
                  ticket ? "the ticket is wrong, used or too old"
                         : "the token is wrong, or has been replaced");
  if (given->role < open.role) *given = open;
  if (given->role >= needed) return true;
  if (ticket || token)
    return refuse(refused, HTTP_STATUS_FORBIDDEN, REFUSED_ROLE, "this needs the %s role, and yours is %s",
                  role_name(needed), role_name(given->role));
  return refuse(refused, HTTP_STATUS_UNAUTHORIZED, REFUSED_TOKEN,
                "this needs a token for the %s role: use a link that the server printed, or send "
                "'Authorization: Bearer TOKEN'",
                role_name(needed));
}

room *gate_find_room(server *server, const char *name, refusal *refused) {
  room *found = hub_find(server->hub, name);
  if (!found) refuse(refused, HTTP_STATUS_NOT_FOUND, REFUSED_INVALID, "there is no world named '%s'", name);
  return found;
}
