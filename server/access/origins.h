/* Which names the server answers to, and which web pages may call it. The Host check stops DNS
 * rebinding; the Origin check stops another site's page from using a visitor's browser. */
#ifndef TARN_SERVER_ORIGINS_H
#define TARN_SERVER_ORIGINS_H

#include "options.h"

enum { ORIGIN_SIZE = 272 };

typedef struct origin_rules {
  char machine[ORIGIN_SIZE];       /* this machine's own name */
  char public_origin[ORIGIN_SIZE]; /* where a proxy shows the server; may be empty */
  const char *listen_name;
  option_list hosts, origins;
} origin_rules;

/* Cuts an http or https URL down to what a browser would send as its Origin. */
bool origin_of_url(const char *url, char origin[ORIGIN_SIZE]);

bool host_is_allowed(const origin_rules *rules, const char *host);
/* Whether the page is one of the server's own, given the request's Host. */
bool origin_is_own(const origin_rules *rules, const char *origin, const char *host);
/* Whether the operator has let in this other site. */
bool origin_is_listed(const origin_rules *rules, const char *origin);

#endif
