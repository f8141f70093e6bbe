#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compare/saved_run.h"
#include "reports/reports.h"

static bool is_stdout(const char *path) {
  return path && strcmp(path, "-") == 0;
}

/* A bad path is found before the minute is spent, and an earlier report is not touched until then. */
static void check_writable(const char *path) {
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && S_ISDIR(status.st_mode)) exit_failure("cannot write %s: %s", path, strerror(EISDIR));
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%s", path);
  if (exists ? access(path, W_OK) : errno != ENOENT || !*path || access(dirname(folder), W_OK))
    exit_failure("cannot write %s: %s", path, strerror(errno));
}

static void check_report_paths(const bench_settings *settings) {
  const char *const *paths = settings->report_paths;
  for (int i = 0; i < FORMAT_COUNT; i++) {
    if (paths[i] && !is_stdout(paths[i])) check_writable(paths[i]);
    for (int earlier = 0; paths[i] && earlier < i; earlier++)
      if (paths[earlier] && strcmp(paths[earlier], paths[i]) == 0)
        exit_wrong_call("two reports cannot both go to '%s'", paths[i]);
  }
}

static void pin(const cpu_set_t *wanted) {
  cpu_set_t granted;
  if (sched_setaffinity(0, sizeof *wanted, wanted) == 0 &&
      sched_getaffinity(0, sizeof granted, &granted) == 0 && CPU_EQUAL(wanted, &granted))
    return;
  exit_wrong_call("--pin names a CPU that is not there, or that this process may not use");
}

static void note_conditions(bench_run *run) {
  const double notable_loss = 0.03;
  if (run->lost_seconds > notable_loss * run->one_thread_seconds)
    bench_note(run,
               "The machine was busy: other work took %.0f%% of the CPU. That time is left out of rows on "
               "one thread, "
               "but it slows the other rows and shrinks the largest pond.",
               100 * run->lost_seconds / run->one_thread_seconds);
  if (run->counters.absence) bench_note(run, "No hardware counters: %s.", run->counters.absence);
  if (run->machine.kind_count > 1)
    bench_note(run, "This machine has cores of several kinds. Use --pin to measure one kind at a time.");
#ifdef BENCH_LACKS_FRAME_SUITE
  bench_note(run, "Left out: the frame suite, because this program was built without ISA-L.");
#endif
#ifndef __OPTIMIZE__
  bench_note(run, "This program was built without optimisation, so its times mean little.");
#endif
}

static void write_report(const char *path, void (*write)(FILE *, const bench_run *), const bench_run *run) {
  FILE *out = is_stdout(path) ? stdout : fopen(path, "we");
  if (out) write(out, run);
  if (!out || fflush(out) || ferror(out) || (out != stdout && fclose(out)))
    exit_failure("cannot write %s: %s", is_stdout(path) ? "to stdout" : path, strerror(errno));
}

/* Files come first, so that a closed pipe cannot lose them. */
static void write_reports(const bench_run *run) {
  static void (*const writers[FORMAT_COUNT])(FILE *, const bench_run *) = {write_json, write_csv,
                                                                           write_markdown, write_html};
  void (*to_stdout)(FILE *, const bench_run *) = write_terminal;
  for (int i = 0; i < FORMAT_COUNT; i++) {
    const char *path = run->settings.report_paths[i];
    if (is_stdout(path))
      to_stdout = writers[i];
    else if (path)
      write_report(path, writers[i], run);
  }
  write_report("-", to_stdout, run);
}

static void list_rows(bench_run *run) {
  FOR_EACH_GROUP(group, run) {
    FOR_EACH_ROW(row, group) puts(row->name);
  }
  measure_other_suites(run);
}

static void measure(bench_run *run) {
  run->counters = counters_open();
  measure_workloads(run);
  measure_limits(run);
  measure_other_suites(run);
  end_progress();
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "compare") == 0) return compare_main(argc - 1, argv + 1);

  static bench_run run = {.clock = read_clock};
  settings_parse(argc, argv, &run.settings);
  check_report_paths(&run.settings);
  if (run.settings.pinned) pin(&run.settings.pin);
  machine_read_own(&run.machine);
  plan_workloads(&run);
  (run.settings.list ? list_rows : measure)(&run);
  if (!run.group_count && !run.listed && !run.largest.threads && !run.notes.count)
    exit_wrong_call("no row matches; --list alone names them all");
  note_conditions(&run);
  if (!run.settings.list) write_reports(&run);
  run_free(&run);
  return EXIT_SUCCESS;
}
