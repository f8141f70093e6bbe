#include "machine/system_files.h"

#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *open_under(const char *root, const char *path) {
  char whole[PATH_MAX];
  return snprintf(whole, sizeof whole, "%s%s", root, path) < (int)sizeof whole ? fopen(whole, "re") : nullptr;
}

static bool next_line(FILE *file, system_text *line) {
  if (!fgets(line->text, sizeof line->text, file)) return false;
  line->text[strcspn(line->text, "\n")] = '\0';
  return true;
}

system_text read_line(const char *root, const char *format, ...) {
  char path[PATH_MAX];
  va_list values;
  va_start(values, format);
  vsnprintf(path, sizeof path, format, values);
  va_end(values);
  system_text line = {""};
  FILE *file = open_under(root, path);
  if (!file) return line;
  next_line(file, &line);
  fclose(file);
  return line;
}

static const char *value_if_key(const char *line, const char *key) {
  if (strncmp(line, key, strlen(key)) != 0) return nullptr;
  line += strlen(key);
  line += strspn(line, " \t");
  return *line == ':' ? line + 1 + strspn(line + 1, " \t") : nullptr;
}

system_text read_field(const char *root, const char *path, const char *key, int cpu) {
  system_text line, found = {""};
  FILE *file = open_under(root, path);
  if (!file) return found;
  long processor = -1;
  while (!found.text[0] && next_line(file, &line)) {
    const char *number = value_if_key(line.text, "processor"), *value = value_if_key(line.text, key);
    if (number) processor = strtol(number, nullptr, 10);
    if (value && (cpu < 0 || cpu == processor)) append_text(found.text, sizeof found.text, "", value);
  }
  fclose(file);
  return found;
}

uint64_t number_in(system_text value) {
  static const char units[] = "KMG";
  char *end = nullptr;
  uint64_t number = strtoull(value.text, &end, 0);
  end += strspn(end, " ");
  const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : nullptr;
  return unit ? number << 10 * (unit - units + 1) : number;
}

void keep_text(char kept[MACHINE_TEXT_SIZE], const char *text) {
  int length = 0;
  for (; text[length] && length < MACHINE_TEXT_SIZE - 1; length++)
    kept[length] = isprint((unsigned char)text[length]) ? text[length] : '?';
  kept[length] = '\0';
}

void append_text(char *text, size_t size, const char *separator, const char *more) {
  size_t length = strlen(text);
  snprintf(text + length, size - length, "%s%s", length ? separator : "", more);
}

static bool read_cpu(const char **text, long *cpu) {
  if (!isdigit((unsigned char)**text)) return false;
  *cpu = strtol(*text, (char **)text, 10);
  return *cpu < CPU_SETSIZE;
}

bool parse_cpu_list(const char *text, cpu_set_t *cpus) {
  CPU_ZERO(cpus);
  for (;; text++) {
    long first = 0;
    if (!read_cpu(&text, &first)) return false;
    long last = first;
    if (*text == '-') {
      text++;
      if (!read_cpu(&text, &last) || last < first) return false;
    }
    for (long cpu = first; cpu <= last; cpu++) CPU_SET(cpu, cpus);
    if (*text != ',') return *text == '\0';
  }
}

void format_cpu_list(const cpu_set_t *cpus, char *text, size_t size) {
  *text = '\0';
  for (int first = 0; first < CPU_SETSIZE; first++) {
    if (!CPU_ISSET(first, cpus)) continue;
    int last = first;
    while (CPU_ISSET(last + 1, cpus)) last++;
    char range[32];
    int length = snprintf(range, sizeof range, "%d", first);
    if (last > first) snprintf(range + length, sizeof range - length, "-%d", last);
    append_text(text, size, ",", range);
    first = last;
  }
}
