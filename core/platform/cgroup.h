/* The CPU quota that Linux control groups put on this process. */
#ifndef TARN_PLATFORM_CGROUP_H
#define TARN_PLATFORM_CGROUP_H

/* The tightest quota, in CPUs, of this process's cgroup (v1 or v2) and its ancestors; 0 if there is
 * none. `root` goes before "/proc/self/cgroup" and "/sys/fs/cgroup": "" reads the real ones. */
double tarn_cgroup_cpu_quota(const char *root);

#endif
