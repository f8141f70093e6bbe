/* Tells big cores from little ones, and reads the caches of each kind. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine/system_files.h"

#define CPU_FOLDER "/sys/devices/system/cpu/cpu%d/"

enum { ARM_LIMITED = 0x41, MOST_CACHE_FOLDERS = 8 };

/* Favoured cores of one design boost a few percent higher than the others. */
static constexpr double like_speed = 0.88;

static const struct {
  unsigned part;
  const char *name;
} arm_parts[] = {
    {0xc07, "Cortex-A7"},   {0xc08, "Cortex-A8"},   {0xc09, "Cortex-A9"},   {0xc0f, "Cortex-A15"},
    {0xd03, "Cortex-A53"},  {0xd04, "Cortex-A35"},  {0xd05, "Cortex-A55"},  {0xd07, "Cortex-A57"},
    {0xd08, "Cortex-A72"},  {0xd09, "Cortex-A73"},  {0xd0a, "Cortex-A75"},  {0xd0b, "Cortex-A76"},
    {0xd0c, "Neoverse-N1"}, {0xd0d, "Cortex-A77"},  {0xd40, "Neoverse-V1"}, {0xd41, "Cortex-A78"},
    {0xd44, "Cortex-X1"},   {0xd46, "Cortex-A510"}, {0xd47, "Cortex-A710"}, {0xd48, "Cortex-X2"},
    {0xd49, "Neoverse-N2"}, {0xd4f, "Neoverse-V2"},
};

static void name_arm_core(const char *root, int cpu, char name[MACHINE_TEXT_SIZE]) {
  unsigned part = number_in(read_field(root, "/proc/cpuinfo", "CPU part", cpu));
  unsigned maker = number_in(read_field(root, "/proc/cpuinfo", "CPU implementer", cpu));
  snprintf(name, MACHINE_TEXT_SIZE, "implementer 0x%02x part 0x%03x", maker, part);
  for (size_t i = 0; maker == ARM_LIMITED && i < sizeof arm_parts / sizeof *arm_parts; i++)
    if (arm_parts[i].part == part) keep_text(name, arm_parts[i].name);
}

static bool list_has_cpu(system_text list, int cpu) {
  cpu_set_t cpus;
  return parse_cpu_list(list.text, &cpus) && CPU_ISSET(cpu, &cpus);
}

static core_kind describe_core(const char *root, int cpu, bool arm) {
  core_kind core = {.capacity = (int)number_in(read_line(root, CPU_FOLDER "cpu_capacity", cpu)),
                    .top_mhz =
                        (int)(number_in(read_line(root, CPU_FOLDER "cpufreq/cpuinfo_max_freq", cpu)) / 1000)};
  if (arm) name_arm_core(root, cpu, core.name);
  if (list_has_cpu(read_line(root, "/sys/devices/cpu_core/cpus"), cpu)) keep_text(core.name, "P-core");
  if (list_has_cpu(read_line(root, "/sys/devices/cpu_atom/cpus"), cpu)) keep_text(core.name, "E-core");
  return core;
}

static void read_details(const char *root, int cpu, core_kind *kind) {
  keep_text(kind->governor, read_line(root, CPU_FOLDER "cpufreq/scaling_governor", cpu).text);
  for (int i = 0; i < MOST_CACHE_FOLDERS && kind->cache_count < MOST_CACHES; i++) {
    cpu_cache cache = {.level = (int)number_in(read_line(root, CPU_FOLDER "cache/index%d/level", cpu, i)),
                       .bytes = number_in(read_line(root, CPU_FOLDER "cache/index%d/size", cpu, i))};
    if (!cache.bytes || read_line(root, CPU_FOLDER "cache/index%d/type", cpu, i).text[0] == 'I') continue;
    cpu_set_t sharing;
    system_text list = read_line(root, CPU_FOLDER "cache/index%d/shared_cpu_list", cpu, i);
    cache.sharing_cpus = parse_cpu_list(list.text, &sharing) ? CPU_COUNT(&sharing) : 1;
    kind->caches[kind->cache_count++] = cache;
  }
}

static int speed_of(const core_kind *kind) {
  return kind->capacity ? kind->capacity : kind->top_mhz;
}

static bool are_alike(const core_kind *a, const core_kind *b) {
  return strcmp(a->name, b->name) == 0 && speed_of(a) >= like_speed * speed_of(b) &&
         speed_of(b) >= like_speed * speed_of(a);
}

static int fastest_first(const void *a, const void *b) {
  return speed_of(b) - speed_of(a);
}

void read_core_kinds(const char *root, const cpu_set_t *cpus, machine_info *machine) {
  bool arm = read_field(root, "/proc/cpuinfo", "CPU part", -1).text[0];
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
    if (!CPU_ISSET(cpu, cpus)) continue;
    core_kind core = describe_core(root, cpu, arm);
    int index = 0;
    while (index < machine->kind_count && index < MOST_CORE_KINDS - 1 &&
           !are_alike(&machine->kinds[index], &core))
      index++;
    if (index == machine->kind_count) {
      read_details(root, cpu, &core);
      machine->kinds[machine->kind_count++] = core;
    }
    CPU_SET(cpu, &machine->kinds[index].cpus);
  }
  qsort(machine->kinds, machine->kind_count, sizeof *machine->kinds, fastest_first);
}
