#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "lib/own_server.h"

static server_url parse(const char *text) {
  server_url url;
  tarn_problem problem;
  CHECK_THAT(tarn_url_parse(text, &url, &problem), "%s: %s", text, problem.text);
  return url;
}

TEST(every_form_of_url_is_understood) {
  static const char *const cases[][2] = {
      {"http://127.0.0.1:8460/?world=koi#token=a-b_c", "0|127.0.0.1|8460||koi|a-b_c"},
      {"HTTPS://example.test/water/?embed=1&world=a+b%C3%A9#x=1&token=a+b%26",
       "1|example.test|443|/water|a b\xc3\xa9|a+b&"},
      {"ws://[::1]:9/ws/a+b%20c?stream=none", "0|::1|9||a+b c|"},
      {"wss://host:1/a/b/ws/koi/", "1|host|1|/a/b|koi|"},
      {"http://host/api/worlds/koi/commands", "0|host|80||koi|"},
      {"http://host/p/api/worlds/commands", "0|host|80|/p|commands|"},
      {"http://host/p/index.html?world=koi", "0|host|80|/p|koi|"},
      {"http://host:2?world=koi", "0|host|2||koi|"},
      {" localhost:8460/koi\r\n", "0|localhost|8460|/koi||"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    server_url url = parse(cases[i][0]);
    char parts[4096];
    snprintf(parts, sizeof parts, "%d|%s|%d|%s|%s|%s", url.tls, url.host, url.port, url.prefix, url.world,
             url.token);
    CHECK_THAT(strcmp(parts, cases[i][1]) == 0, "%s gave %s", cases[i][0], parts);
  }
}

TEST(a_wrong_url_is_refused_without_showing_its_token) {
  static const char *const cases[][2] = {{"ftp://host/#token=secret", "must begin"},
                                         {"http://#token=secret", "no valid host"},
                                         {"http://me@host/#token=secret", "no valid host"},
                                         {"http://[::1]x/", "no valid host"},
                                         {"http://host:0/#token=secret", "port"},
                                         {"http://host:65536/", "port"},
                                         {"http://host:80x/", "port"},
                                         {"http://host/?world=%zz", "escaped"},
                                         {"http://host/#token=secret%0D%0AX", "control character"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    server_url url;
    tarn_problem problem;
    CHECK_THAT(!tarn_url_parse(cases[i][0], &url, &problem), "%s was accepted", cases[i][0]);
    CHECK_CONTAINS(problem.text, cases[i][1]);
    CHECK(!strstr(problem.text, "secret"));
  }
}

/* Where the token of a server bound to `bound` would go for `link`; "" for nowhere. */
static credentials look_up(const char *bound, const char *link, bool running) {
  char state[] = "/tmp/tarn-test-XXXXXX";
  CHECK(mkdtemp(state) && setenv("XDG_STATE_HOME", state, 1) == 0);
  int root = open(state, O_DIRECTORY);
  CHECK(mkdirat(root, "tarn", S_IRWXU) == 0 && mkdirat(root, "tarn/running", S_IRWXU) == 0);
  int file = openat(root, "tarn/running/7.json", O_CREAT | O_WRONLY, S_IRUSR | S_IWUSR);
  dprintf(file, "{\"address\": \"%s\", \"tokens\": {\"watch\": \"w\", \"play\": \"p\"}}", bound);
  CHECK(!running || flock(file, LOCK_EX) == 0);

  server_url url = parse(link);
  credentials found = {};
  tarn_find_own_server(&url, &found);
  CHECK_THAT(strcmp(found.token, found.address[0] ? "p" : "") == 0, "the token is '%s'", found.token);

  close(file);
  unlinkat(root, "tarn/running/7.json", 0);
  unlinkat(root, "tarn/running", AT_REMOVEDIR);
  unlinkat(root, "tarn", AT_REMOVEDIR);
  close(root);
  rmdir(state);
  return found;
}

TEST(the_token_file_serves_only_the_address_that_its_server_holds) {
  static const char *const cases[][3] = {{"127.0.0.1", "127.0.0.1:7", "127.0.0.1"},
                                         {"127.0.0.1", "localhost:7", "127.0.0.1"},
                                         {"::1", "localhost:7", "::1"},
                                         {"0.0.0.0", "127.0.0.2:7", "127.0.0.2"},
                                         {"::", "[::1]:7", "::1"},
                                         {"127.0.0.1", "127.0.0.1:8", ""},
                                         {"127.0.0.1", "127.0.0.2:7", ""},
                                         {"127.0.0.1", "[::1]:7", ""},
                                         {"0.0.0.0", "[::1]:7", ""},
                                         {"0.0.0.0", "192.0.2.1:7", ""},
                                         {"0.0.0.0", "127.0.0.1.example.test:7", ""},
                                         {"192.0.2.1", "localhost:7", ""}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    credentials found = look_up(cases[i][0], cases[i][1], true);
    CHECK_THAT(strcmp(found.address, cases[i][2]) == 0, "%s for %s gave '%s'", cases[i][1], cases[i][0],
               found.address);
  }
}

TEST(the_token_file_of_a_dead_server_is_ignored) {
  CHECK(!look_up("127.0.0.1", "127.0.0.1:7", false).token[0]);
}
