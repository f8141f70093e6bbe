#include "links.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

static void print_address(const server *server, const char *host) {
  printf(strchr(host, ':') ? "%s://[%s]:%d" : "%s://%s:%d", server->settings.certificate ? "https" : "http",
         host, server->listener.port);
}

/* An address that other machines can use, so that a link works when it is passed on. */
static void find_outside_address(char address[INET6_ADDRSTRLEN]) {
  uv_interface_address_t *interfaces = nullptr;
  int count = 0;
  snprintf(address, INET6_ADDRSTRLEN, "127.0.0.1");
  if (uv_interface_addresses(&interfaces, &count)) return;
  for (int i = count - 1; i >= 0; i--)
    if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET)
      uv_ip4_name(&interfaces[i].address.address4, address, INET6_ADDRSTRLEN);
  uv_free_interface_addresses(interfaces, count);
}

static void print_base(const server *server) {
  const char *url = server->settings.public_url;
  if (url) {
    printf("%s%s", url, url[strlen(url) - 1] == '/' ? "" : "/");
    return;
  }
  char outside[INET6_ADDRSTRLEN];
  bool everywhere = listener_is_on_every_interface(&server->listener);
  if (everywhere) find_outside_address(outside);
  print_address(server, everywhere ? outside : server->settings.host);
  putchar('/');
}

/* lws_urlencode() would also escape hyphens, and turn spaces into plus signs. */
static void print_escaped(const char *text) {
  for (const unsigned char *each = (const unsigned char *)text; *each; each++)
    printf(isalnum(*each) || strchr("-._~", *each) ? "%c" : "%%%02X", *each);
}

static void keep_first_name(void *name, room *room) {
  if (!*(char *)name) memcpy(name, room_facts_of(room)->name, ROOM_NAME_SIZE);
}

void links_print(server *server) {
  printf("listening on ");
  print_address(server, server->listener.address);
  putchar('\n');

  char world[ROOM_NAME_SIZE] = "";
  hub_each_room(server->hub, keep_first_name, world);
  json_t *tokens = tokens_to_json(&server->tokens, ROLE_ADMIN);
  for (role each = ROLE_WATCH; each <= ROLE_ADMIN && !server->settings.no_links; each++) {
    printf("%-6s ", role_name(each));
    print_base(server);
    if (world[0]) printf("?world=");
    print_escaped(world);
    printf("#token=");
    print_escaped(json_string_value(json_object_get(tokens, role_name(each))));
    putchar('\n');
  }
  json_decref(tokens);
  fflush(stdout);
}
