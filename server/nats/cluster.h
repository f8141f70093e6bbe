/* A hub's place among other servers on NATS: an origin, or an edge. docs/edges.md gives the subjects. */
#ifndef TARN_NATS_CLUSTER_H
#define TARN_NATS_CLUSTER_H

#include "worlds/hub.h"

typedef struct cluster cluster;

/* Joins as the hub's options say. A broker that is not there yet is tried again and again. */
cluster *cluster_join(hub *hub, tarn_problem *problem);
/* These three accept nullptr. The first comes before the rooms close, so that no edge takes them for
 * deleted; the second after, to send their last answers and say goodbye. */
void cluster_stop_listening(cluster *cluster);
void cluster_leave(cluster *cluster);
void cluster_destroy(cluster *cluster);

/* At an edge: answers with an image of some origin's. */
void cluster_fetch_image(cluster *cluster, const char *name, answer reply);

#endif
