/* Reading /proc and /sys. A file that is missing reads as empty text, or as 0. */
#ifndef TARN_BENCH_SYSTEM_FILES_H
#define TARN_BENCH_SYSTEM_FILES_H

#include "machine/machine.h"

typedef struct system_text {
  char text[4096];
} system_text;

/* The first line of the file at `root` and the formatted path. */
[[gnu::format(printf, 2, 3)]] system_text read_line(const char *root, const char *format, ...);
/* The value of the first "key: value" line. In cpuinfo, `cpu` picks a processor's lines; -1 is any. */
system_text read_field(const char *root, const char *path, const char *key, int cpu);
/* Reads a number that may end in K, M or G, as sizes in /sys do, or in " kB", as those in /proc do. */
uint64_t number_in(system_text value);
/* Keeps as much as fits of a text, in printable ASCII. */
void keep_text(char kept[MACHINE_TEXT_SIZE], const char *text);

/* Sorts the CPUs into the machine's kinds. */
void read_core_kinds(const char *root, const cpu_set_t *cpus, machine_info *machine);

#endif
