/* What the hub's own files, and the link to NATS, share. */
#ifndef TARN_WORLDS_HUB_STATE_H
#define TARN_WORLDS_HUB_STATE_H

#include "hub.h"
#include "nats/cluster.h"
#include "room_state.h"
#include "saves/save.h"

struct hub {
  hub_options options;
  services services;
  tarn_pool *pool;
  save_store *store; /* nullptr if nothing is saved */
  cluster *cluster;  /* nullptr without NATS */
  json_t *presets;   /* as hub_list_presets() gives them */
  /* Held while a world is made or deleted, so that a name and the limits are checked once. */
  pthread_mutex_t changing;

  pthread_mutex_t lock; /* guards the rest */
  room **rooms;
  int room_count;
  bool started, stopped;
};

/* VERDICT_OK if a world of this name and size may be added. */
verdict hub_admits(hub *hub, const room_facts *facts, tarn_problem *problem);
/* Holds the room, and starts it if the hub has started. */
bool hub_insert(hub *hub, room *room, tarn_problem *problem);
/* Takes the room off the list, and closes it. */
void hub_remove(hub *hub, room *room, bool erase);

json_t *hub_describe_presets(const hub_options *options);
void hub_restore_made_worlds(hub *hub);

#endif
