/* Each file in machines/ is a sample /proc and /sys. "== PATH..." starts the contents of those files. */
#include <ftw.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "check.h"
#include "reports/reports.h"

static void append_to_file(const char *root, const char *name, const char *line) {
  char path[PATH_MAX];
  CHECK(snprintf(path, sizeof path, "%s%s", root, name) < (int)sizeof path);
  for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
  FILE *file = fopen(path, "ae");
  CHECK(file && fputs(line, file) >= 0 && fclose(file) == 0);
}

static void unpack(const char *sample, const char *root) {
  FILE *packed = fopen(phrase_of("%s/bench/machines/%s.txt", TEST_DIRECTORY, sample).text, "re");
  CHECK(packed);
  char line[1024], heading[sizeof line] = "", names[sizeof line];
  while (fgets(line, sizeof line, packed)) {
    if (strncmp(line, "== ", 3) == 0) {
      memcpy(heading, line, sizeof line);
      continue;
    }
    memcpy(names, heading, sizeof names);
    for (char *name = strtok(names, "= \n"); name; name = strtok(nullptr, " \n"))
      append_to_file(root, name, line);
  }
  fclose(packed);
}

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int type, [[maybe_unused]] struct FTW *place) {
  return remove(path);
}

static machine_info read_sample(const char *sample, const char *architecture) {
  char root[] = "/tmp/tarn-machine-XXXXXX";
  CHECK(mkdtemp(root));
  unpack(sample, root);
  machine_info machine;
  machine_read(root, architecture, &machine);
  CHECK_EQUAL(nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
  return machine;
}

static const char *fact_about(const machine_info *machine, const char *label) {
  static bench_run run;
  static fact_list facts;
  run.machine = *machine;
  describe_machine(&run, &facts);
  for (int i = 0; i < facts.count; i++)
    if (strcmp(facts.items[i].label.text, label) == 0) return facts.items[i].text;
  return "";
}

TEST(an_arm_board_has_its_big_and_little_cores_apart) {
  machine_info board = read_sample("big-little", "aarch64");
  CHECK_CONTAINS(fact_about(&board, "CPU"), "Cortex-A76 + Cortex-A55, Sample Board");
  CHECK_CONTAINS(fact_about(&board, "Big cores"),
                 "CPUs 2-3, Cortex-A76, up to 2400 MHz, governor performance, L1 64 KiB, L2 512 KiB");
  CHECK_CONTAINS(fact_about(&board, "Little cores"),
                 "CPUs 0-1, Cortex-A55, up to 1800 MHz, governor ondemand, L1 32 KiB");
  CHECK_CONTAINS(board.features, "asimd asimddp");
  CHECK_EQUAL(board.usable_cpus, 4);
  CHECK(!board.emulated && !read_sample("big-little", "armv7l").emulated);
}

TEST(a_hybrid_x86_has_two_kinds_though_one_core_boosts_higher) {
  machine_info laptop = read_sample("hybrid", "x86_64");
  CHECK_EQUAL(laptop.kind_count, 2);
  CHECK_CONTAINS(fact_about(&laptop, "Big cores"), "CPUs 0-1, P-core");
  CHECK_CONTAINS(fact_about(&laptop, "Little cores"), "CPUs 2-3, E-core");
  CHECK_CONTAINS(fact_about(&laptop, "Little cores"), "L2 2 MiB for 2 CPUs");
  CHECK_EQUAL(laptop.available_memory, 512 << 20);
  CHECK(!laptop.virtual_machine);
}

TEST(a_container_is_held_to_its_affinity_quota_and_memory) {
  machine_info container = read_sample("container", "x86_64");
  CHECK_CONTAINS(fact_about(&container, "Usable"),
                 "2 of 64 CPUs (affinity 6, cgroup quota 2.5), 1 GiB of memory");
  CHECK_CONTAINS(fact_about(&container, "Cores"), "CPUs 4-7,36-37");
  CHECK(strcmp(container.features, "sse2 avx2") == 0);
  CHECK(container.virtual_machine && !container.emulated);
}

TEST(a_program_on_another_family_of_cpu_is_emulated) {
  CHECK(read_sample("container", "aarch64").emulated);
  CHECK(read_sample("hybrid", "armv7l").emulated);
  CHECK(read_sample("big-little", "x86_64").emulated);
}

TEST(a_machine_with_no_proc_or_sys_is_still_described) {
  machine_info bare;
  machine_read("/nonexistent", "x86_64", &bare);
  CHECK(bare.usable_cpus >= 1 && bare.kind_count == 1 && bare.kinds[0].cache_count == 0);
  CHECK_CONTAINS(fact_about(&bare, "CPU"), "unknown CPU");
}

TEST(a_pond_is_bound_by_the_level_that_holds_it_until_steps_are_fused) {
  core_kind core = {.caches = {{1, 1, 32 << 10}, {2, 1, 1 << 20}, {3, 8, 32 << 20}}, .cache_count = 3};
  CHECK_EQUAL(level_that_holds(&core, 24 << 10, 1), 0);
  CHECK_EQUAL(level_that_holds(&core, 3 << 20, 1), 2);
  CHECK_EQUAL(level_that_holds(&core, 3 << 20, 4), 1);
  CHECK_EQUAL(level_that_holds(&core, 64 << 20, 8), 3);
  ripple_limit single = limit_of_step(160e9, 30e9, 1, "L3"), fused = limit_of_step(160e9, 30e9, 16, "L3");
  CHECK(single.cells_per_second == 5e9 && strcmp(single.bound, "L3") == 0);
  CHECK(fused.cells_per_second == 20e9 && strcmp(fused.bound, "compute") == 0);
}

/* Virtual machines seldom have hardware events, so this reads the kernel's own. */
TEST(counters_count_or_say_why_they_are_absent) {
  const uint64_t events[COUNTER_COUNT] = {PERF_COUNT_SW_PAGE_FAULTS, PERF_COUNT_SW_TASK_CLOCK,
                                          PERF_COUNT_SW_DUMMY};
  counter_set counters = counters_open_events(PERF_TYPE_SOFTWARE, events);
  counter_values total = {};
  counters_accumulate(&counters, -1, &total);
  free(bench_allocate(40, 1 << 20));
  counters_accumulate(&counters, 1, &total);
  CHECK(counters.absence ? total.of[1] == 0 : total.of[1] > 0 && total.of[2] == 0);
  counters_close(&counters);
}
