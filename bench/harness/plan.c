/* Which suites run, and which rows each workload gets. */
#include <stdio.h>
#include <string.h>

#include "harness/run.h"

/* The rest is left for the inputs that candidates share, and for other programs. */
static constexpr double usable_memory_share = 0.8;

bench_sizes bench_choose_sizes(const bench_run *run, bench_sizes usual, bench_sizes quick) {
  const bench_sizes *given = &run->settings.sizes;
  if (given->count == 0) return run->settings.quick ? quick : usual;
  bench_sizes chosen = {};
  for (int i = 0; i < given->count; i++)
    if ((given->items[i].height == 0) == (usual.items[0].height == 0))
      chosen.items[chosen.count++] = given->items[i];
  return chosen;
}

static number_list kernels_to_time(const bench_run *run) {
  number_list kernels = run->settings.kernels;
  if (kernels.count) return kernels;
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel < TARN_KERNEL_COUNT; kernel++)
    if (tarn_kernel_available(kernel)) kernels.items[kernels.count++] = kernel;
  return kernels;
}

static number_list threads_to_time(const bench_run *run, const bench_workload *workload) {
  if (!workload->threaded) return (number_list){{1}, 1};
  number_list threads = run->settings.threads;
  if (threads.count) return threads;
  for (int count = 1; count < run->machine.usable_cpus; count *= 2) threads.items[threads.count++] = count;
  threads.items[threads.count++] = run->machine.usable_cpus;
  return threads;
}

static void add_candidate(const bench_run *run, bench_group *group, const char *label, tarn_kernel kernel,
                          int threads) {
  bench_row *row = group_add_row(group, label, threads);
  row->kernel = kernel;
  row->classic = strcmp(label, "classic") == 0;
  if (!run_selects(run, row->name))
    group->row_count--;
  else if (threads == 1 && strcmp(label, "scalar") == 0)
    group->reference = group->row_count - 1;
}

/* A kernel that is named again is "scalar-2", and so on. */
static void label_kernel(const number_list *kernels, int index, char label[BENCH_LABEL_SIZE]) {
  int repeat = 1;
  for (int i = 0; i < index; i++) repeat += kernels->items[i] == kernels->items[index];
  int length = snprintf(label, BENCH_LABEL_SIZE, "%s", tarn_kernel_name(kernels->items[index]));
  if (repeat > 1) snprintf(label + length, BENCH_LABEL_SIZE - length, "-%d", repeat);
}

/* Unless the user chose them, the counts between one thread and all are for the widest kernel
 * alone, which keeps the run short on a large machine. */
static void add_candidates(const bench_run *run, bench_group *group) {
  number_list kernels = kernels_to_time(run), threads = threads_to_time(run, &group->workload);
  if (run->settings.threads.count && !number_list_has(&run->settings.threads, 1)) {
    if (!group->workload.threaded) return;
  } else if (group->workload.has_classic && run->settings.kernels.count == 0) {
    add_candidate(run, group, "classic", TARN_KERNEL_SCALAR, 1);
  }
  for (int t = 0; t < threads.count; t++) {
    bool every_kernel = run->settings.threads.count || t == 0 || t == threads.count - 1;
    for (int k = every_kernel ? 0 : kernels.count - 1; k < kernels.count; k++) {
      char label[BENCH_LABEL_SIZE];
      label_kernel(&kernels, k, label);
      add_candidate(run, group, label, kernels.items[k], threads.items[t]);
    }
  }
}

static void add_hidden_reference(bench_group *group) {
  bench_row reference = *group_add_row(group, "scalar", 1);
  reference.kernel = TARN_KERNEL_SCALAR;
  memmove(group->rows + 1, group->rows, (group->row_count - 1) * sizeof reference);
  group->rows[0] = reference;
  group->reference = 0;
  group->hidden = 1;
}

static bool fits_in_memory(bench_run *run, const bench_group *group) {
  double needed = (double)group->workload.bytes * (group->row_count + 1);
  double available = (double)run->machine.available_memory * usable_memory_share;
  if (needed <= available || run->settings.list) return true;
  char problem[LINE_SIZE];
  snprintf(problem, sizeof problem,
           "%s/%s/%s is too large for memory: its %d candidates need %.0f MB, and %.0f MB can be used",
           group->suite, group->workload.variant, group->size_label, group->row_count, needed / 1e6,
           available / 1e6);
  if (run->settings.sizes.count || run->settings.scene)
    exit_failure("%s; try a smaller size, or fewer with --kernel and --threads", problem);
  bench_note(run, "Left out: %s.", problem);
  return false;
}

void bench_add(bench_run *run, const bench_workload *workload) {
  bench_group *group = run_add_group(run, workload);
  add_candidates(run, group);
  if (group->row_count && group->reference < 0) add_hidden_reference(group);
  if (!group->row_count || !fits_in_memory(run, group)) run_remove_group(run, run->group_count - 1);
}

static bool suite_is_chosen(const bench_settings *settings, int index) {
  const bench_suite *suite = bench_suites()[index];
  if (settings->scene && strcmp(suite->name, "scene") == 0) return true;
  if (settings->scene || settings->suites.count) return number_list_has(&settings->suites, index);
  return !suite->on_request || (settings->filter_text && strstr(settings->filter_text, suite->name));
}

static void call_suites(bench_run *run, bool planning) {
  for (int i = 0; bench_suites()[i]; i++) {
    run->suite = bench_suites()[i];
    void (*call)(bench_run *) = planning ? run->suite->plan : run->suite->measure;
    if (call && suite_is_chosen(&run->settings, i)) call(run);
  }
}

void plan_workloads(bench_run *run) {
  call_suites(run, true);
}

void measure_other_suites(bench_run *run) {
  call_suites(run, false);
}
