/* tarn-server: starts each part in turn, serves until a signal, and stops them in the reverse order. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "http/response.h"
#include "links.h"
#include "net/acceptor.h"
#include "net/thread.h"
#include "presets.h"

static bool check_readable(const char *path, tarn_problem *problem) {
  return !path || !access(path, R_OK) || tarn_fail(problem, "cannot read %s: %s", path, strerror(errno));
}

static bool start_worlds(server *server, tarn_problem *problem) {
  server_settings *settings = &server->settings;
  presets_offer(&settings->hub);
  server->hub = hub_create(&settings->hub, problem);
  if (!server->hub) return false;
  for (int i = 0; i < settings->scenes.count; i++)
    if (!hub_add_file(server->hub, settings->scenes.items[i], problem)) return false;
  bool wants_presets = !settings->scenes.count && !settings->hub.nats.edge;
  for (size_t i = 0; wants_presets && i < settings->hub.preset_count; i++)
    if (!hub_add_preset(server->hub, settings->hub.presets[i].name, problem)) return false;
  return hub_start(server->hub, problem);
}

static bool start_access(server *server, tarn_problem *problem) {
  const server_settings *settings = &server->settings;
  server->page_policy = page_policy_make(settings);
  tickets_start(&server->tickets);
  budgets_start(&server->budgets, (double)settings->command_rate, (double)settings->cost_rate);
  return tokens_load(&server->tokens, settings->state_directory, settings->admin_token, settings->new_tokens,
                     problem);
}

static bool start_network(server *server, tarn_problem *problem) {
  server->threads = calloc(server->settings.network_threads, sizeof *server->threads);
  if (!server->threads) return tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  for (; server->thread_count < server->settings.network_threads; server->thread_count++)
    if (!net_thread_start(&server->threads[server->thread_count], server, problem)) return false;
  return true;
}

static bool serve(server *server, tarn_problem *problem) {
  const server_settings *settings = &server->settings;
  running_file_open(&server->running, settings->user_directory, &server->listener, settings->certificate);
  running_file_update(&server->running, &server->tokens);
  links_print(server);
  bool served = acceptor_run(server, problem);
  running_file_remove(&server->running);
  return served;
}

static void stop(server *server) {
  server->stopping = true;
  close(server->listener.socket);
  /* The hub first, so that every command has its reply before the viewers are closed. */
  if (server->hub) hub_stop(server->hub);
  for (int i = 0; i < server->thread_count; i++) net_thread_stop(&server->threads[i]);
  for (int i = 0; i < server->thread_count; i++) net_thread_join(&server->threads[i]);
  if (server->hub) hub_destroy(server->hub);
  free(server->threads);
  free(server->page_policy);
}

int main(int argc, char **argv) {
  static server server;
  const server_settings *settings = &server.settings;
  settings_read(&server.settings, argc, argv);
  acceptor_claim_signals();

  tarn_problem problem;
  if (!acceptor_claim_descriptors(&server, &problem) || !check_readable(settings->certificate, &problem) ||
      !check_readable(settings->key, &problem) ||
      !listener_open(&server.listener, settings->host, settings->port, &problem))
    exit_failure("%s", problem.text);
  bool served = start_access(&server, &problem) && start_worlds(&server, &problem) &&
                start_network(&server, &problem) && serve(&server, &problem);
  stop(&server);
  if (!served) exit_failure("%s", problem.text);
  return EXIT_SUCCESS;
}
