#include "cluster.h"

#include <stdlib.h>

#include "edge.h"
#include "image_cache.h"
#include "origin.h"
#include "worlds/hub_state.h"

/* An origin has only the first two. */
struct cluster {
  bus *bus;
  origin *origin;
  edge *edge;
  calls *calls;
  image_cache *images;
};

static bool take_part(cluster *cluster, hub *hub, tarn_problem *problem) {
  tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
  if (!hub->options.nats.edge) {
    cluster->origin = origin_create(hub, cluster->bus);
    return cluster->origin && origin_start(cluster->origin, problem);
  }
  cluster->calls = calls_create(cluster->bus);
  cluster->images = image_cache_create(hub, cluster->calls);
  cluster->edge = edge_create(hub, cluster->bus, cluster->calls);
  return cluster->calls && cluster->images && cluster->edge && edge_start(cluster->edge, problem);
}

cluster *cluster_join(hub *hub, tarn_problem *problem) {
  bus *bus = bus_open(&hub->options.nats, problem);
  if (!bus) return nullptr;
  cluster *cluster = calloc(1, sizeof *cluster);
  if (!cluster) {
    tarn_fail(problem, "%s", tarn_status_message(TARN_ERROR_MEMORY));
    bus_destroy(bus);
    return nullptr;
  }
  cluster->bus = bus;
  if (take_part(cluster, hub, problem)) return cluster;
  cluster_stop_listening(cluster);
  cluster_leave(cluster);
  cluster_destroy(cluster);
  return nullptr;
}

void cluster_stop_listening(cluster *cluster) {
  if (cluster) bus_stop(cluster->bus);
}

void cluster_leave(cluster *cluster) {
  if (!cluster) return;
  origin_destroy(cluster->origin);
  edge_destroy(cluster->edge);
  cluster->origin = nullptr;
  cluster->edge = nullptr;
  if (cluster->calls) calls_expire(cluster->calls, NEVER);
  bus_flush(cluster->bus);
}

void cluster_destroy(cluster *cluster) {
  if (!cluster) return;
  image_cache_destroy(cluster->images);
  calls_destroy(cluster->calls);
  bus_destroy(cluster->bus);
  free(cluster);
}

void cluster_fetch_image(cluster *cluster, const char *name, answer reply) {
  image_cache_fetch(cluster->images, name, reply);
}
