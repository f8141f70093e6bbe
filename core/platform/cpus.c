#include <tarn/compute.h>

#include <sched.h>
#include <unistd.h>

#include "platform/cgroup.h"

static int cpus_in_affinity(void) {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return (int)sysconf(_SC_NPROCESSORS_ONLN); /* more CPUs than a cpu_set_t holds */
}

int tarn_usable_cpus(void) {
  int cpus = cpus_in_affinity();
  /* Rounded down: threads that overrun a quota are all frozen for the rest of its period. */
  double quota = tarn_cgroup_cpu_quota("");
  if (quota > 0 && quota < cpus) cpus = (int)quota;
  return cpus < 1 ? 1 : cpus;
}
