#include "machine/machine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include <tarn/compute.h>

#include "machine/system_files.h"
#include "platform/cgroup.h"

static const char cpuinfo[] = "/proc/cpuinfo";

static bool has_word(const char *words, const char *word) {
  size_t length = strlen(word);
  for (const char *at = words; (at = strstr(at, word)); at += length)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
  return false;
}

static void read_features(const char *root, machine_info *machine) {
  static const char *const notable[] = {"sse2",    "sse4_2",   "avx",      "avx2",        "fma",
                                        "avx512f", "avx512bw", "avx512vl", "avx512_vbmi", "neon",
                                        "vfpv4",   "asimd",    "asimddp",  "sve",         "sve2"};
  system_text flags = read_field(root, cpuinfo, "flags", -1);
  if (!flags.text[0]) flags = read_field(root, cpuinfo, "Features", -1);
  for (size_t i = 0; i < sizeof notable / sizeof *notable; i++)
    if (has_word(flags.text, notable[i]))
      append_text(machine->features, sizeof machine->features, " ", notable[i]);
  machine->virtual_machine = has_word(flags.text, "hypervisor");
}

/* On Arm, "model name" is missing or names only the architecture. */
static void read_model(const char *root, machine_info *machine) {
  bool arm = read_field(root, cpuinfo, "CPU part", -1).text[0];
  for (int i = 0; arm && i < machine->kind_count; i++)
    append_text(machine->model, sizeof machine->model, " + ", machine->kinds[i].name);
  if (!arm) keep_text(machine->model, read_field(root, cpuinfo, "model name", -1).text);
  if (!machine->model[0]) keep_text(machine->model, "unknown CPU");
  keep_text(machine->board, read_line(root, "/proc/device-tree/model").text);
}

static bool is_arm(const char *architecture) {
  return strncmp(architecture, "arm", 3) == 0 || strcmp(architecture, "aarch64") == 0;
}

/* An emulator of one process answers uname() for itself, but passes most of /proc and /sys through
 * from its host. An emulator of a whole machine gives itself away by its CPU's name. */
static bool is_emulated(const char *root, const machine_info *machine) {
  bool x86_host = read_field(root, cpuinfo, "cpu family", -1).text[0] ||
                  strstr(read_line(root, "/sys/devices/system/cpu/modalias").text, "type:x86") ||
                  strstr(read_line(root, "/proc/sys/kernel/arch").text, "86");
  bool arm_host = read_field(root, cpuinfo, "CPU part", -1).text[0] ||
                  is_arm(read_line(root, "/proc/sys/kernel/arch").text);
  if (is_arm(machine->architecture) ? x86_host : arm_host) return true;
  return strstr(machine->model, "QEMU TCG") || strstr(machine->model, "VirtualApple") ||
         strstr(machine->model, "implementer 0x00");
}

static uint64_t smaller_limit(uint64_t a, uint64_t b) {
  return a == 0 || (b != 0 && b < a) ? b : a;
}

/* The tightest limit of a cgroup and its ancestors. */
static uint64_t group_memory_limit(const char *root, system_text group, const char *mount, const char *file) {
  uint64_t limit = 0;
  for (char *cut = strchr(group.text, '\0'); cut; cut = strrchr(group.text, '/')) {
    *cut = '\0';
    limit = smaller_limit(limit, number_in(read_line(root, "%s%s/%s", mount, group.text, file)));
  }
  return limit;
}

static uint64_t read_available_memory(const char *root) {
  enum { MOST_HIERARCHIES = 16 };
  uint64_t available = number_in(read_field(root, "/proc/meminfo", "MemAvailable", -1));
  /* Lines are "0::GROUP" in version 2, and "ID:memory:GROUP" in version 1. */
  system_text group = read_field(root, "/proc/self/cgroup", "0:", -1);
  available = smaller_limit(available, group_memory_limit(root, group, "/sys/fs/cgroup", "memory.max"));
  for (int id = 1; id <= MOST_HIERARCHIES; id++) {
    char key[32];
    snprintf(key, sizeof key, "%d:memory", id);
    group = read_field(root, "/proc/self/cgroup", key, -1);
    if (!group.text[0]) continue;
    uint64_t limit = group_memory_limit(root, group, "/sys/fs/cgroup/memory", "memory.limit_in_bytes");
    available = smaller_limit(available, limit);
  }
  return available;
}

static void read_cpus(const char *root, machine_info *machine) {
  cpu_set_t online, allowed;
  if (!parse_cpu_list(read_field(root, "/proc/self/status", "Cpus_allowed_list", -1).text, &allowed))
    sched_getaffinity(0, sizeof allowed, &allowed);
  if (!parse_cpu_list(read_line(root, "/sys/devices/system/cpu/online").text, &online)) online = allowed;
  CPU_AND(&allowed, &allowed, &online);
  machine->online_cpus = CPU_COUNT(&online);
  machine->usable_cpus = machine->allowed_cpus = CPU_COUNT(&allowed);
  machine->cpu_quota = tarn_cgroup_cpu_quota(root);
  if (machine->cpu_quota > 0 && machine->cpu_quota < machine->allowed_cpus)
    machine->usable_cpus = (int)fmax(1, floor(machine->cpu_quota));
  read_core_kinds(root, &allowed, machine);
}

void machine_read(const char *root, const char *architecture, machine_info *machine) {
  *machine = (struct machine_info){.available_memory = read_available_memory(root)};
  keep_text(machine->architecture, architecture);
  keep_text(machine->system, read_line(root, "/proc/sys/kernel/osrelease").text);
  read_cpus(root, machine);
  read_features(root, machine);
  read_model(root, machine);
  machine->emulated = is_emulated(root, machine);
}

void machine_read_own(machine_info *machine) {
  machine_read("", BENCH_ARCHITECTURE, machine);
  machine->usable_cpus = tarn_usable_cpus();
  uint64_t memory = smaller_limit(machine->available_memory, SIZE_MAX / 2);
  memory = smaller_limit(memory, (uint64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  struct rlimit limit;
  if (getrlimit(RLIMIT_AS, &limit) == 0) memory = smaller_limit(memory, limit.rlim_cur);
  machine->available_memory = memory;
}
