/* What a build without libnats has in its place. */
#include "cluster.h"

cluster *cluster_join(hub *hub, tarn_problem *problem) {
  (void)hub;
  tarn_fail(problem, "this tarn-server was built without NATS; install libnats-dev and build it again");
  return NULL;
}

void cluster_stop_listening(cluster *cluster) {
  (void)cluster;
}

void cluster_leave(cluster *cluster) {
  (void)cluster;
}

void cluster_destroy(cluster *cluster) {
  (void)cluster;
}

void cluster_fetch_image(cluster *cluster, const char *name, answer reply) {
  (void)cluster, (void)name;
  answer_refuse(reply, VERDICT_NOT_FOUND, "there is no such image");
}
