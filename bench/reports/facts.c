/* The machine, the build and the limits, in words. */
#include "reports/reports.h"

static char *add_fact(fact_list *facts, phrase label) {
  facts->items[facts->count].label = label;
  facts->items[facts->count].text[0] = '\0';
  return facts->items[facts->count++].text;
}

static void say(char *fact, const char *part) {
  if (*part) append_text(fact, LINE_SIZE, ", ", part);
}

static phrase phrase_bytes(uint64_t bytes) {
  if (bytes < 1 << 20) return phrase_of("%.4g KiB", (double)bytes / (1 << 10));
  if (bytes < 1 << 30) return phrase_of("%.4g MiB", (double)bytes / (1 << 20));
  return phrase_of("%.3g GiB", (double)bytes / (1 << 30));
}

static void describe_cores(const machine_info *machine, int index, fact_list *facts) {
  const core_kind *kind = &machine->kinds[index];
  const char *size = index == 0 ? "Big" : index == machine->kind_count - 1 ? "Little" : "Middle";
  phrase label = machine->kind_count == 1 ? phrase_of("Cores") : phrase_of("%s cores", size);
  if (index > 1 && index < machine->kind_count - 1) label = phrase_of("Lower middle cores");
  char *fact = add_fact(facts, label);
  char cpus[MACHINE_TEXT_SIZE];
  format_cpu_list(&kind->cpus, cpus, sizeof cpus);
  say(fact, phrase_of("CPUs %s", cpus).text);
  say(fact, kind->name);
  if (kind->top_mhz) say(fact, phrase_of("up to %d MHz", kind->top_mhz).text);
  say(fact, phrase_of("governor %s", kind->governor[0] ? kind->governor : "not shown").text);
  for (const cpu_cache *cache = kind->caches; cache < kind->caches + kind->cache_count; cache++)
    say(fact, phrase_of("L%d %s%s", cache->level, phrase_bytes(cache->bytes).text,
                        cache->sharing_cpus > 1 ? phrase_of(" for %d CPUs", cache->sharing_cpus).text : "")
                  .text);
}

static void describe_system(const machine_info *machine, fact_list *facts) {
  char *fact = add_fact(facts, phrase_of("Usable"));
  say(fact, phrase_of("%d of %d CPUs (affinity %d", machine->usable_cpus, machine->online_cpus,
                      machine->allowed_cpus)
                .text);
  say(fact,
      machine->cpu_quota > 0 ? phrase_of("cgroup quota %.3g)", machine->cpu_quota).text : "no cgroup quota)");
  say(fact, phrase_of("%s of memory", phrase_bytes(machine->available_memory).text).text);
  fact = add_fact(facts, phrase_of("System"));
  say(fact, phrase_of("Linux %s", machine->system).text);
  say(fact, machine->architecture);
  say(fact, machine->virtual_machine ? "virtual machine" : "");
  say(fact, machine->emulated ? "EMULATED" : "not emulated");
  fact = add_fact(facts, phrase_of("Build"));
  say(fact, "tarn-bench " TARN_VERSION);
  say(fact, BENCH_COMPILER);
  say(fact, BENCH_FLAGS);
}

static void describe_limits(const machine_limits *limits, fact_list *facts) {
  if (limits->level_count == 0) return;
  char *fact = add_fact(facts, phrase_of("Bandwidth"));
  for (const level_bandwidth *level = limits->levels; level < limits->levels + limits->level_count; level++)
    say(fact, phrase_of("%s %sB/s", level->name, phrase_count(level->one_thread).text).text);
  if (limits->threads > 1) fact = add_fact(facts, phrase_of("On %d threads", limits->threads));
  for (int i = 0; limits->threads > 1 && i < limits->level_count; i++)
    say(fact,
        phrase_of("%s %sB/s", limits->levels[i].name, phrase_count(limits->levels[i].all_threads).text).text);
  fact = add_fact(facts, phrase_of("16-bit adds"));
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel < TARN_KERNEL_COUNT; kernel++)
    if (limits->adds[kernel] > 0)
      say(fact, phrase_of("%s %s/s", tarn_kernel_name(kernel), phrase_count(limits->adds[kernel]).text).text);
}

void describe_machine(const bench_run *run, fact_list *facts) {
  const machine_info *machine = &run->machine;
  facts->count = 0;
  char *cpu = add_fact(facts, phrase_of("CPU"));
  say(cpu, machine->model);
  say(cpu, machine->board);
  if (machine->features[0]) say(add_fact(facts, phrase_of("Features")), machine->features);
  for (int i = 0; i < machine->kind_count; i++) describe_cores(machine, i, facts);
  describe_system(machine, facts);
  describe_limits(&run->limits, facts);
}
