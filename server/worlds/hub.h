/* The hub is all of the server but its sockets: the rooms by name, their threads, their saves and
 * the link to NATS. Every call is safe from any thread. */
#ifndef TARN_WORLDS_HUB_H
#define TARN_WORLDS_HUB_H

#include <tarn/compute.h>

#include "room.h"

typedef struct hub hub;

/* A scene built into the program. */
typedef struct preset {
  const char *name;
  tarn_bytes scene;
} preset;

typedef struct nats_settings {
  const char *url; /* nullptr for no NATS; several may be joined by commas */
  bool edge;
  const char *prefix;                        /* of every subject; nullptr for "tarn" */
  const char *credentials;                   /* a .creds file, or nullptr */
  const char *authority, *certificate, *key; /* PEM files for TLS, or nullptr */
} nats_settings;

/* Strings and presets must outlive the hub. */
typedef struct hub_options {
  const char *state_directory; /* created if need be; nullptr saves nothing */
  tarn_kernel kernel;
  int threads; /* for stepping a large pond; 0 for all usable CPUs */
  int most_worlds;
  uint64_t most_cells_each, most_cells_in_all;
  const preset *presets;
  size_t preset_count;
  nats_settings nats;
  /* For tests: with a clock of their own, no thread starts, and they call hub_run(). */
  const nanoseconds *fake_clock;
} hub_options;

hub_options hub_default_options(void);
hub *hub_create(const hub_options *options, tarn_problem *problem);

/* These two are slow, and for start-up. A file is a scene or a recording, and names its world. */
bool hub_add_file(hub *hub, const char *path, tarn_problem *problem);
bool hub_add_preset(hub *hub, const char *name, tarn_problem *problem);
/* Brings back the worlds that were made at run time, starts every clock, and joins NATS. */
bool hub_start(hub *hub, tarn_problem *problem);
/* Closes every room and saves it. Every answer that is owed has been given when this returns, and
 * later requests are refused at once. */
void hub_stop(hub *hub);
/* Stops the hub if need be. Close all outlets and release all rooms first. */
void hub_destroy(hub *hub);

/* A held room, or nullptr. */
room *hub_find(hub *hub, const char *name);
/* Visits the rooms in the order in which they were added. `visit` must not call the hub. */
void hub_each_room(hub *hub, void (*visit)(void *context, room *room), void *context);
/* A new array of {"name", "title"}. */
json_t *hub_list_presets(hub *hub);

/* `scene` is the text of a scene or of {"preset": NAME}, and is held while it is needed. The caller
 * has checked that the sender is an admin. Both are answered once the change is on disk. */
void hub_make_world(hub *hub, const char *name, blob *scene, answer reply);
void hub_delete_world(hub *hub, const char *name, answer reply);
/* Answers with the PNG whose hash, in hex, is `name`. */
void hub_fetch_image(hub *hub, const char *name, answer reply);

/* With a fake clock: does all that is due, on the calling thread. */
void hub_run(hub *hub);

#endif
