/* How worlds come to the hub, and leave it: files, presets, and requests at run time. */
#include <stdlib.h>
#include <string.h>
#include <tarn/recording.h>

#include "hub_state.h"
#include "local.h"
#include "log.h"
#include "playback.h"

/* A scene that has been read, on its way to being a room. */
typedef struct draft {
  room_facts facts;
  tarn_scene scene;
  gallery *gallery;
} draft;

static void draft_free(draft *draft) {
  tarn_authority_destroy(draft->scene.authority);
  gallery_destroy(draft->gallery);
}

/* Reads the scene from `json`, or else from `path`. Free the draft in either case. */
static verdict read_draft(hub *hub, const char *name, json_t *json, const char *path, draft *draft,
                          tarn_problem *problem) {
  *draft = (struct draft){};
  if (!room_set_name(&draft->facts, name, problem)) return VERDICT_INVALID;
  /* Asking before the slow part, too, makes a refusal quick. */
  verdict admitted = hub_admits(hub, &draft->facts, problem);
  if (admitted != VERDICT_OK) return admitted;
  draft->gallery = gallery_create();
  if (!draft->gallery) {
    tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
    return VERDICT_UNAVAILABLE;
  }
  tarn_scene_options options = {.compute = hub->services.compute,
                                .assets = gallery_enter(draft->gallery),
                                .most_cells = hub->options.most_cells_each};
  bool read = json ? tarn_scene_load_json(json, nullptr, &options, &draft->scene, problem)
                   : tarn_scene_load_file(path, &options, &draft->scene, problem);
  gallery_leave(draft->gallery);
  if (!read) return VERDICT_INVALID;
  room_describe(&draft->facts, tarn_authority_world(draft->scene.authority), draft->scene.title);
  return hub_admits(hub, &draft->facts, problem);
}

/* Takes the save, and what the draft holds. */
static bool open_draft(hub *hub, draft *draft, save *save, tarn_problem *problem) {
  room *room = room_create(&draft->facts, draft->gallery, &hub->services, problem);
  draft->gallery = nullptr;
  if (!room) {
    save_close(save);
    return false;
  }
  bool opened = local_attach(room, &draft->scene, save, problem) && hub_insert(hub, room, problem);
  draft->scene.authority = nullptr;
  room_release(room);
  return opened;
}

/* `owner` is what the save belongs to. */
static bool add_scene(hub *hub, const char *name, json_t *json, const char *path, const char *owner,
                      tarn_problem *problem) {
  draft draft;
  save *save = nullptr;
  bool added = read_draft(hub, name, json, path, &draft, problem) == VERDICT_OK &&
               (!hub->store || (save = save_claim(hub->store, owner, problem))) &&
               open_draft(hub, &draft, save, problem);
  draft_free(&draft);
  return added;
}

static bool add_recording(hub *hub, const char *name, const char *path, tarn_problem *problem) {
  room_facts facts = {};
  room *room =
      room_set_name(&facts, name, problem) ? playback_open(path, &facts, &hub->services, problem) : nullptr;
  bool added = room && hub_insert(hub, room, problem);
  room_release(room);
  return added;
}

static bool refuse_at_edge(const hub *hub, tarn_problem *problem) {
  return hub->options.nats.edge &&
         !tarn_fail(problem, "an edge has no worlds of its own; make and delete them at an origin");
}

bool hub_add_file(hub *hub, const char *path, tarn_problem *problem) {
  if (refuse_at_edge(hub, problem)) return false;
  const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path, *dot = strrchr(file, '.');
  char name[ROOM_NAME_SIZE];
  snprintf(name, sizeof name, "%.*s", (int)(dot && dot != file ? (size_t)(dot - file) : strlen(file)), file);
  if (tarn_is_recording(path)) return add_recording(hub, name, path, problem);
  char *real_path = realpath(path, nullptr); /* a pipe has none */
  bool added = add_scene(hub, name, nullptr, path, real_path ? real_path : path, problem);
  free(real_path);
  return added;
}

static json_t *read_preset(const hub_options *options, const char *name, tarn_problem *problem) {
  for (size_t i = 0; i < options->preset_count; i++)
    if (strcmp(options->presets[i].name, name) == 0)
      return tarn_json_parse(options->presets[i].scene, problem);
  tarn_fail(problem, "preset: there is none named \"%.100s\"; /api/presets lists them", name);
  return nullptr;
}

json_t *hub_describe_presets(const hub_options *options) {
  json_t *list = json_array();
  for (size_t i = 0; i < options->preset_count; i++) {
    tarn_problem problem;
    json_t *scene = tarn_json_parse(options->presets[i].scene, &problem);
    const char *name = options->presets[i].name, *title = json_string_value(json_object_get(scene, "title"));
    json_array_append_new(list, json_pack("{ss ss}", "name", name, "title", title ? title : name));
    json_decref(scene);
  }
  return list;
}

bool hub_add_preset(hub *hub, const char *name, tarn_problem *problem) {
  if (refuse_at_edge(hub, problem)) return false;
  char owner[sizeof "preset/" + ROOM_NAME_SIZE];
  snprintf(owner, sizeof owner, "preset/%s", name);
  json_t *scene = read_preset(&hub->options, name, problem);
  bool added = scene && add_scene(hub, name, scene, nullptr, owner, problem);
  json_decref(scene);
  return added;
}

static void restore_made_world(void *context, save *save) {
  hub *hub = context;
  tarn_problem problem;
  draft draft = {};
  char name[ROOM_NAME_SIZE], directory[SAVE_PATH_SIZE];
  snprintf(directory, sizeof directory, "%s", save_directory(save));
  json_t *scene = save_read_scene(save, name, &problem);
  bool read = scene && read_draft(hub, name, scene, nullptr, &draft, &problem) == VERDICT_OK;
  if (!read) save_close(save);
  if (!read || !open_draft(hub, &draft, save, &problem))
    log_line("the world saved in %s is kept, but not served: %s", directory, problem.text);
  draft_free(&draft);
  json_decref(scene);
}

void hub_restore_made_worlds(hub *hub) {
  save_claim_each_made(hub->store, restore_made_world, hub);
}

/* A preset is copied, so that the world does not change when a later version's preset does. */
static json_t *read_request(const hub *hub, tarn_bytes text, tarn_problem *problem) {
  json_t *request = tarn_json_parse(text, problem), *preset = json_object_get(request, "preset");
  if (!preset) return request;
  json_t *scene = nullptr;
  if (json_is_string(preset) && json_object_size(request) == 1)
    scene = read_preset(&hub->options, json_string_value(preset), problem);
  else
    tarn_fail(problem, "preset: must be a name, with no other key beside it");
  json_decref(request);
  return scene;
}

static verdict make_world(hub *hub, const char *name, tarn_bytes text, tarn_problem *problem) {
  json_t *scene = read_request(hub, text, problem);
  if (!scene) return VERDICT_INVALID;
  draft draft;
  verdict result = read_draft(hub, name, scene, nullptr, &draft, problem);
  if (result == VERDICT_OK) {
    save *save = hub->store ? save_make(hub->store, name, scene, problem) : nullptr;
    if ((hub->store && !save) || !open_draft(hub, &draft, save, problem)) result = VERDICT_UNAVAILABLE;
  }
  draft_free(&draft);
  json_decref(scene);
  return result;
}

static verdict delete_world(hub *hub, const char *name, tarn_problem *problem) {
  room *room = hub_find(hub, name);
  if (!room) {
    tarn_fail(problem, "there is no world named \"%s\"", name);
    return VERDICT_NOT_FOUND;
  }
  hub_remove(hub, room, true);
  room_release(room);
  return VERDICT_OK;
}

typedef struct change {
  job job;
  hub *hub;
  blob *scene; /* nullptr to delete */
  answer reply;
  char name[];
} change;

static void run_change(job *job) {
  change *change = (struct change *)job;
  hub *hub = change->hub;
  outcome result = {.verdict = VERDICT_OK};
  pthread_mutex_lock(&hub->changing);
  result.verdict = change->scene ? make_world(hub, change->name, change->scene->bytes, &result.problem)
                                 : delete_world(hub, change->name, &result.problem);
  pthread_mutex_unlock(&hub->changing);
  if (result.verdict == VERDICT_OK) log_line("%s: %s", change->name, change->scene ? "made" : "deleted");
  answer_with(change->reply, &result);
  blob_release(change->scene);
  free(change);
}

static void request_change(hub *hub, const char *name, blob *scene, answer reply) {
  outcome refusal = {.verdict = VERDICT_CONFLICT};
  if (refuse_at_edge(hub, &refusal.problem)) {
    answer_with(reply, &refusal);
    return;
  }
  size_t name_size = strlen(name) + 1;
  change *change = malloc(sizeof *change + name_size);
  if (change) {
    *change = (struct change){.job.run = run_change, .hub = hub, .scene = blob_hold(scene), .reply = reply};
    memcpy(change->name, name, name_size);
    if (workers_add(hub->services.chores, &change->job)) return;
    blob_release(scene);
    free(change);
  }
  answer_refuse(reply, VERDICT_UNAVAILABLE, "the server is busy; try again shortly");
}

void hub_make_world(hub *hub, const char *name, blob *scene, answer reply) {
  request_change(hub, name, scene, reply);
}

void hub_delete_world(hub *hub, const char *name, answer reply) {
  request_change(hub, name, nullptr, reply);
}
