#include "harness/settings.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tarn/pond.h>

#include "machine/machine.h"

enum { MOST_OPTIONS = 64, MOST_THREADS = 256, DEFAULT_SCENE_TICKS = 120 };

static const bench_suite *suites[BENCH_LIST_CAPACITY + 1];

void bench_register(const bench_suite *suite) {
  int place = 0;
  while (suites[place]) place++;
  if (place == BENCH_LIST_CAPACITY) abort();
  for (; place > 0 && suites[place - 1]->order > suite->order; place--) suites[place] = suites[place - 1];
  suites[place] = suite;
}

const bench_suite *const *bench_suites(void) {
  return suites;
}

bool number_list_has(const number_list *list, int number) {
  for (int i = 0; i < list->count; i++)
    if (list->items[i] == number) return true;
  return false;
}

static void add_once(number_list *list, int number) {
  if (!number_list_has(list, number)) list->items[list->count++] = number;
}

/* Reads digits and moves past them; -1 if there are none, or too many. */
static int read_count(const char **text) {
  if (!isdigit((unsigned char)**text)) return -1;
  long long count = strtoll(*text, (char **)text, 10);
  return count > INT_MAX ? -1 : (int)count;
}

static bool fits_a_pond(int side) {
  return side >= TARN_POND_MIN_SIZE && side <= TARN_POND_MAX_SIZE;
}

static void add_size(const char *text, bench_settings *settings) {
  const char *rest = text;
  bench_size size = {read_count(&rest), 0};
  bool is_count = tolower((unsigned char)*rest) != 'x';
  if (!is_count) {
    rest++;
    size.height = read_count(&rest);
  }
  if (*rest || (is_count && size.width < 1))
    exit_wrong_call("--size takes WIDTHxHEIGHT, such as 1920x1080, or a number of bottles, not '%s'", text);
  if (!is_count && !(fits_a_pond(size.width) && fits_a_pond(size.height)))
    exit_wrong_call("--size %s is too large or too small: %s", text, tarn_status_message(TARN_ERROR_SIZE));
  for (int i = 0; i < settings->sizes.count; i++)
    if (memcmp(&settings->sizes.items[i], &size, sizeof size) == 0) return;
  settings->sizes.items[settings->sizes.count++] = size;
}

static void add_threads(const char *text, bench_settings *settings) {
  const char *rest = text;
  int threads = read_count(&rest);
  if (*rest || threads < 1 || threads > MOST_THREADS)
    exit_wrong_call("--threads takes whole numbers from 1 to %d, not '%s'", MOST_THREADS, text);
  add_once(&settings->threads, threads);
}

static void add_kernel(const char *text, bench_settings *settings) {
  tarn_kernel kernel = TARN_KERNEL_AUTO;
  if (tarn_kernel_from_name(text, &kernel))
    exit_wrong_call("there is no kernel '%s'; the kernels are scalar, sse2, avx2, avx512 and neon", text);
  if (!tarn_kernel_available(kernel)) exit_wrong_call("this CPU cannot run the kernel '%s'", text);
  settings->kernels.items[settings->kernels.count++] = tarn_kernel_resolve(kernel);
}

static void add_suite(const char *text, bench_settings *settings) {
  char names[BENCH_LIST_CAPACITY * BENCH_LABEL_SIZE] = "";
  for (int i = 0; suites[i]; i++) {
    if (strcmp(text, suites[i]->name) == 0) {
      add_once(&settings->suites, i);
      return;
    }
    append_text(names, sizeof names, ", ", suites[i]->name);
  }
  exit_wrong_call("there is no suite '%s' in this build; it has %s", text, names);
}

/* An option may be repeated, and each value may be a list with commas. */
static void add_each(const char *option, const option_list *values,
                     void (*add)(const char *text, bench_settings *settings), bench_settings *settings) {
  int count = 0;
  for (int i = 0; i < values->count; i++) {
    char copy[256];
    snprintf(copy, sizeof copy, "%s", values->items[i]);
    for (char *rest = copy; rest;) {
      if (++count > BENCH_LIST_CAPACITY)
        exit_wrong_call("--%s takes at most %d values", option, BENCH_LIST_CAPACITY);
      add(strsep(&rest, ","), settings);
    }
  }
}

static void compile_filter(bench_settings *settings) {
  int failure = regcomp(&settings->filter, settings->filter_text, REG_EXTENDED | REG_NOSUB);
  if (!failure) return;
  char reason[128];
  regerror(failure, &settings->filter, reason, sizeof reason);
  exit_wrong_call("--filter '%s' is not a regular expression: %s", settings->filter_text, reason);
}

static void append_suite_options(option_spec *options) {
  int count = 0;
  while (options[count].name) count++;
  for (int i = 0; suites[i]; i++)
    for (const option_spec *option = suites[i]->options; option && option->name; option++) {
      if (count == MOST_OPTIONS) abort();
      options[count++] = *option;
    }
}

static const char summary[] =
    "Checks Tarn's kernels against scalar, times them, and finds the largest pond that this machine can "
    "serve. With a SCENE, it times that scene alone.\v"
    "A LIST has commas, or the option is repeated. A report FILE of - is stdout.\n\n"
    "Commands:\n"
    "  compare   Compare two runs that were saved with --json";

void settings_parse(int argc, char **argv, bench_settings *settings) {
  option_list suite_names = {}, sizes = {}, threads = {}, kernels = {};
  const char *pin = nullptr, **paths = settings->report_paths;
  *settings = (bench_settings){.scene_ticks = DEFAULT_SCENE_TICKS};
  option_spec options[MOST_OPTIONS + 1] = {
      {"quick", nullptr, "Fewer sizes and samples: under 10 seconds", .flag = &settings->quick},
      {"seconds", "S", "Spend about this long on the rows", .number = &settings->seconds, .least = 0.01,
       .most = 3600},
      {"list", nullptr, "Print the names of the rows, and time nothing", .flag = &settings->list},
      {"filter", "REGEX", "Only rows whose names match", .text = &settings->filter_text},
      {"suite", "LIST", "Only these: ripple, picture, bottle, frame, largest, server", .list = &suite_names},
      {"size", "LIST", "These sizes: WIDTHxHEIGHT, or a number of bottles", .list = &sizes},
      {"threads", "LIST", "These thread counts", .list = &threads},
      {"kernel", "LIST", "These kernels; name one twice to time it against itself", .list = &kernels},
      {"pin", "CPUS", "Run only on these CPUs, such as 4-7 or 0,2", .text = &pin},
      {"scene", "FILE", "The same as SCENE", .text = &settings->scene},
      {"ticks", "N", "Time the scene's first N ticks (default 120)", .integer = &settings->scene_ticks,
       .least = 1, .most = 1e9},
      {"json", "FILE", "Write JSON in Google Benchmark's shape", .text = &paths[FORMAT_JSON]},
      {"csv", "FILE", "Write CSV", .text = &paths[FORMAT_CSV]},
      {"markdown", "FILE", "Write Markdown", .text = &paths[FORMAT_MARKDOWN]},
      {"html", "FILE", "Write one self-contained page with charts", .text = &paths[FORMAT_HTML]},
  };
  append_suite_options(options);
  program_spec program = {"tarn-bench", "[SCENE]\ncompare A.json B.json", summary, options, 0, 1};
  operand_list operands = options_parse(&program, argc, argv);

  if (operands.count && settings->scene) exit_wrong_call("give one scene at a time");
  if (operands.count) settings->scene = operands.items[0];
  if (settings->scene && sizes.count) exit_wrong_call("a scene has its own size; leave --size out");
  add_each("suite", &suite_names, add_suite, settings);
  add_each("size", &sizes, add_size, settings);
  add_each("threads", &threads, add_threads, settings);
  add_each("kernel", &kernels, add_kernel, settings);
  settings->pinned = pin != nullptr;
  if (pin && !parse_cpu_list(pin, &settings->pin))
    exit_wrong_call("--pin takes CPU numbers, such as 4-7 or 0,2, not '%s'", pin);
  if (settings->filter_text) compile_filter(settings);
}

void settings_free(bench_settings *settings) {
  if (settings->filter_text) regfree(&settings->filter);
}
