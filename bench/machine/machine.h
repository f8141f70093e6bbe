/* The machine, as /proc and /sys describe it. */
#ifndef TARN_BENCH_MACHINE_H
#define TARN_BENCH_MACHINE_H

#include <sched.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_CACHES = 4, MOST_CORE_KINDS = 4, MACHINE_TEXT_SIZE = 160 };

typedef struct cpu_cache {
  int level, sharing_cpus;
  uint64_t bytes;
} cpu_cache;

/* Like cores, such as the big or the little ones, among those that this process may use. */
typedef struct core_kind {
  char name[MACHINE_TEXT_SIZE], governor[MACHINE_TEXT_SIZE]; /* either may be empty */
  cpu_set_t cpus;
  int capacity, top_mhz;         /* 0 if unknown */
  cpu_cache caches[MOST_CACHES]; /* those that hold data, from level 1 up */
  int cache_count;
} core_kind;

typedef struct machine_info {
  char architecture[MACHINE_TEXT_SIZE], model[MACHINE_TEXT_SIZE], board[MACHINE_TEXT_SIZE];
  char features[MACHINE_TEXT_SIZE], system[MACHINE_TEXT_SIZE];
  core_kind kinds[MOST_CORE_KINDS]; /* the fastest first */
  int kind_count;
  int online_cpus, allowed_cpus, usable_cpus;
  double cpu_quota; /* 0 for none */
  uint64_t available_memory;
  bool virtual_machine, emulated;
} machine_info;

/* `root` goes before /proc and /sys: "" reads the real ones. `architecture` is the program's own. */
void machine_read(const char *root, const char *architecture, machine_info *machine);
/* This machine, within this process's own limits. */
void machine_read_own(machine_info *machine);

/* Linux's form for sets of CPUs: "0-3,6". */
bool parse_cpu_list(const char *text, cpu_set_t *cpus);
void format_cpu_list(const cpu_set_t *cpus, char *text, size_t size);

/* Adds `more` to a text, after `separator` unless the text is empty. What does not fit is cut. */
void append_text(char *text, size_t size, const char *separator, const char *more);

#endif
