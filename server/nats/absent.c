/* What a build without libnats has in its place. */
#include "cluster.h"

cluster *cluster_join([[maybe_unused]] hub *hub, tarn_problem *problem) {
  tarn_fail(problem, "this tarn-server was built without NATS; install libnats-dev and build it again");
  return nullptr;
}

void cluster_stop_listening([[maybe_unused]] cluster *cluster) {}

void cluster_leave([[maybe_unused]] cluster *cluster) {}

void cluster_destroy([[maybe_unused]] cluster *cluster) {}

void cluster_fetch_image([[maybe_unused]] cluster *cluster, [[maybe_unused]] const char *name, answer reply) {
  answer_refuse(reply, VERDICT_NOT_FOUND, "there is no such image");
}
