/* Drops a stone in a server's pond: remote_drop LINK */
#include <stdio.h>
#include <string.h>

#include <tarn/client.h>

static bool drop(tarn_client *client, tarn_problem *problem) {
  const char *command = "{\"op\": \"drop\", \"x\": 100, \"y\": 80, \"radius\": 10, \"strength\": -2048}";
  if (!tarn_client_send(client, command, strlen(command), problem)) return false;
  tarn_event event;
  do {
    if (!tarn_client_next(client, TARN_CLIENT_FOREVER, &event, problem)) return false;
  } while (event.type != TARN_EVENT_REPLY);
  if (!event.ok) return tarn_fail(problem, "%s", (const char *)event.data.data);
  printf("It fell into %s in tick %llu.\n", tarn_client_hello(client)->world, (unsigned long long)event.tick);
  return true;
}

int main(int argc, char **argv) {
  tarn_client_options options =
      tarn_client_default_options(argc > 1 ? argv[1] : "http://127.0.0.1:8460/?world=pond");
  options.stream = TARN_CLIENT_NO_STREAM;
  tarn_problem problem;
  tarn_client *client = tarn_client_open(&options, &problem);
  bool dropped = client && drop(client, &problem);
  if (!dropped) fprintf(stderr, "remote_drop: %s\n", problem.text);
  if (client) tarn_client_close(client);
  return !dropped;
}
