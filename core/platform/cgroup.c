#include "platform/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  int length = snprintf(path, sizeof path, "%s/%s", folder, name);
  return length < (int)sizeof path ? fopen(path, "re") : nullptr;
}

/* The number at `position` on the file's first line; 0 if it is missing or "max". */
static double read_number(const char *folder, const char *name, int position) {
  FILE *file = open_in(folder, name);
  if (!file) return 0;
  char line[64];
  char *rest = fgets(line, sizeof line, file);
  fclose(file);
  double number = 0;
  for (int i = 0; rest && i <= position; i++) number = (double)strtoll(rest, &rest, 10);
  return number;
}

static double quota_in(const char *folder, bool unified) {
  double quota = read_number(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
  double period = unified ? read_number(folder, "cpu.max", 1) : read_number(folder, "cpu.cfs_period_us", 0);
  return quota > 0 && period > 0 ? quota / period : 0;
}

static double tighter(double a, double b) {
  return a == 0 || (b > 0 && b < a) ? b : a;
}

/* Walks up to the mount point, which is also where a container sees its own group. */
static double quota_of_group(const char *root, char *group, bool unified) {
  double quota = 0;
  for (char *cut = group + strlen(group); cut; cut = strrchr(group, '/')) {
    *cut = '\0';
    char folder[PATH_MAX];
    int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, unified ? "" : "/cpu", group);
    if (length < (int)sizeof folder) quota = tighter(quota, quota_in(folder, unified));
  }
  return quota;
}

static bool lists_cpu(char *controllers) {
  while (controllers)
    if (strcmp(strsep(&controllers, ","), "cpu") == 0) return true;
  return false;
}

double tarn_cgroup_cpu_quota(const char *root) {
  FILE *groups = open_in(root, "proc/self/cgroup");
  if (!groups) return 0;
  double quota = 0;
  char line[PATH_MAX];
  while (fgets(line, sizeof line, groups)) {
    /* Each line is "id:controllers:group", and version 2 lists no controllers. */
    line[strcspn(line, "\n")] = '\0';
    char *group = line;
    strsep(&group, ":");
    char *controllers = strsep(&group, ":");
    if (!group) continue;
    bool unified = *controllers == '\0';
    if (unified || lists_cpu(controllers)) quota = tighter(quota, quota_of_group(root, group, unified));
  }
  fclose(groups);
  return quota;
}
