/* The hub's life, and its list of rooms. */
#include <stdlib.h>
#include <string.h>

#include "hub_state.h"

enum { SAVER_THREADS = 4, CHORE_THREADS = 2, MOST_CHORES = 256, MOST_HINTS = 32 };

hub_options hub_default_options(void) {
  return (hub_options){.most_worlds = 256, .most_cells_each = 4096 * 4096, .most_cells_in_all = 256 << 20};
}

static bool start_services(hub *hub, tarn_problem *problem) {
  services *services = &hub->services;
  services->fake_clock = hub->options.fake_clock;
  services->compute.kernel = hub->options.kernel;
  int real = services->fake_clock ? 0 : 1;
  if (real && tarn_pool_create(hub->options.threads, &hub->pool) == TARN_OK)
    services->compute.jobs = tarn_pool_jobs(hub->pool);
  /* A room has at most one job with the encoders and one with the savers. */
  services->encoders = workers_create("tarn-encoder", real * (tarn_usable_cpus() / 2 + 1), SIZE_MAX);
  services->savers = workers_create("tarn-saver", real * SAVER_THREADS, SIZE_MAX);
  services->solvers = workers_create("tarn-solver", real, MOST_HINTS);
  services->chores = workers_create("tarn-chore", real * CHORE_THREADS, MOST_CHORES);
  return ((hub->pool || !real) && services->encoders && services->savers && services->solvers &&
          services->chores) ||
         tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_THREAD));
}

static bool open_store(hub *hub, tarn_problem *problem) {
  if (!hub->options.state_directory || hub->options.nats.edge) return true;
  hub->store = save_store_open(hub->options.state_directory, problem);
  return hub->store;
}

hub *hub_create(const hub_options *options, tarn_problem *problem) {
  tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  hub *hub = calloc(1, sizeof *hub);
  if (!hub) return nullptr;
  hub->options = *options;
  pthread_mutex_init(&hub->changing, nullptr);
  pthread_mutex_init(&hub->lock, nullptr);
  hub->rooms = (room **)calloc(options->most_worlds, sizeof(room *));
  hub->presets = hub_describe_presets(options);
  if (hub->rooms && hub->presets && start_services(hub, problem) && open_store(hub, problem)) return hub;
  hub_destroy(hub);
  return nullptr;
}

bool hub_start(hub *hub, tarn_problem *problem) {
  if (hub->store) hub_restore_made_worlds(hub);
  for (int index = 0; index < hub->room_count; index++)
    if (!room_start(hub->rooms[index], problem)) return false;
  hub->started = true;
  if (!hub->options.nats.url) return true;
  hub->cluster = cluster_join(hub, problem);
  return hub->cluster;
}

static room *hold_first_room(hub *hub) {
  pthread_mutex_lock(&hub->lock);
  room *first = hub->room_count > 0 ? room_hold(hub->rooms[0]) : nullptr;
  pthread_mutex_unlock(&hub->lock);
  return first;
}

void hub_stop(hub *hub) {
  pthread_mutex_lock(&hub->lock);
  hub->stopped = true;
  pthread_mutex_unlock(&hub->lock);
  cluster_stop_listening(hub->cluster);
  workers_stop(hub->services.chores);
  for (room *first; (first = hold_first_room(hub)); room_release(first)) hub_remove(hub, first, false);
  workers_stop(hub->services.solvers);
  cluster_leave(hub->cluster);
}

void hub_destroy(hub *hub) {
  if (!hub) return;
  hub_stop(hub);
  cluster_destroy(hub->cluster);
  workers_destroy(hub->services.chores);
  workers_destroy(hub->services.solvers);
  workers_destroy(hub->services.savers);
  workers_destroy(hub->services.encoders);
  if (hub->pool) tarn_pool_destroy(hub->pool);
  save_store_close(hub->store);
  json_decref(hub->presets);
  free((void *)hub->rooms);
  pthread_mutex_destroy(&hub->lock);
  pthread_mutex_destroy(&hub->changing);
  free(hub);
}

static int index_of(const hub *hub, const char *name) {
  for (int index = 0; index < hub->room_count; index++)
    if (strcmp(hub->rooms[index]->facts.name, name) == 0) return index;
  return -1;
}

room *hub_find(hub *hub, const char *name) {
  pthread_mutex_lock(&hub->lock);
  int index = index_of(hub, name);
  room *found = index < 0 ? nullptr : room_hold(hub->rooms[index]);
  pthread_mutex_unlock(&hub->lock);
  return found;
}

void hub_each_room(hub *hub, void (*visit)(void *context, room *room), void *context) {
  pthread_mutex_lock(&hub->lock);
  for (int index = 0; index < hub->room_count; index++) visit(context, hub->rooms[index]);
  pthread_mutex_unlock(&hub->lock);
}

static unsigned long long cells_of(const room_facts *facts) {
  return (unsigned long long)facts->width * facts->height;
}

static verdict judge(const hub *hub, const room_facts *facts, tarn_problem *problem) {
  const hub_options *limits = &hub->options;
  unsigned long long cells = cells_of(facts);
  for (int index = 0; index < hub->room_count; index++) cells += cells_of(&hub->rooms[index]->facts);
  if (hub->stopped) {
    tarn_fail(problem, "the server is stopping");
    return VERDICT_UNAVAILABLE;
  }
  if (index_of(hub, facts->name) >= 0) {
    tarn_fail(problem, "there is already a world named \"%s\"", facts->name);
    return VERDICT_CONFLICT;
  }
  if (hub->room_count == limits->most_worlds)
    tarn_fail(problem, "the server already has %d worlds, its limit", limits->most_worlds);
  else if (cells_of(facts) > limits->most_cells_each)
    tarn_fail(problem, "a pond of %d x %d has more cells than the limit of %llu", facts->width, facts->height,
              (unsigned long long)limits->most_cells_each);
  else if (cells > limits->most_cells_in_all)
    tarn_fail(problem, "the server's worlds would have %llu cells in all, and its limit is %llu", cells,
              (unsigned long long)limits->most_cells_in_all);
  else
    return VERDICT_OK;
  return VERDICT_TOO_LARGE;
}

verdict hub_admits(hub *hub, const room_facts *facts, tarn_problem *problem) {
  pthread_mutex_lock(&hub->lock);
  verdict result = judge(hub, facts, problem);
  pthread_mutex_unlock(&hub->lock);
  return result;
}

bool hub_insert(hub *hub, room *room, tarn_problem *problem) {
  if (hub->started && !room_start(room, problem)) return false;
  pthread_mutex_lock(&hub->lock);
  bool admitted = judge(hub, &room->facts, problem) == VERDICT_OK;
  if (admitted) hub->rooms[hub->room_count++] = room_hold(room);
  pthread_mutex_unlock(&hub->lock);
  return admitted;
}

void hub_remove(hub *hub, room *room, bool erase) {
  pthread_mutex_lock(&hub->lock);
  int index = index_of(hub, room->facts.name);
  bool listed = index >= 0 && hub->rooms[index] == room;
  if (listed) {
    hub->room_count--;
    for (; index < hub->room_count; index++) hub->rooms[index] = hub->rooms[index + 1];
  }
  pthread_mutex_unlock(&hub->lock);
  if (!listed) return;
  room_close(room, erase);
  room_release(room);
}

json_t *hub_list_presets(hub *hub) {
  pthread_mutex_lock(&hub->lock);
  json_t *copy = json_deep_copy(hub->presets);
  pthread_mutex_unlock(&hub->lock);
  return copy;
}

void hub_fetch_image(hub *hub, const char *name, answer reply) {
  blob *png = nullptr;
  pthread_mutex_lock(&hub->lock);
  for (int index = 0; !png && index < hub->room_count; index++)
    png = gallery_png(hub->rooms[index]->gallery, name);
  pthread_mutex_unlock(&hub->lock);
  if (png)
    answer_body(reply, png);
  else if (hub->options.nats.edge && hub->cluster)
    cluster_fetch_image(hub->cluster, name, reply);
  else
    answer_refuse(reply, VERDICT_NOT_FOUND, "there is no such image");
}

void hub_run(hub *hub) {
  const services *services = &hub->services;
  for (bool worked = true; worked;) {
    worked = false;
    for (int index = 0; index < hub->room_count; index++)
      worked |= sleeper_run(&hub->rooms[index]->thread, *services->fake_clock);
    /* Chores come last, because closing a room waits for its encoder and its saver. */
    workers *queues[] = {services->encoders, services->savers, services->solvers, services->chores};
    for (size_t i = 0; i < sizeof queues / sizeof(workers *); i++) worked |= workers_drain(queues[i]);
  }
}
