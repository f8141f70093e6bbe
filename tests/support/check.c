/* Runs every test, or those whose names contain the first argument. The first failure ends the run. */
#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_TESTS = 1024 };

static struct {
  const char *name;
  void (*run)(void);
} tests[MOST_TESTS];
static int test_count, passed;
static const char *running;
static uint64_t random_state;

void check_register(const char *name, void (*test)(void)) {
  if (test_count == MOST_TESTS) abort();
  tests[test_count].name = name;
  tests[test_count++].run = test;
}

void check_fail(const char *file, int line, const char *format, ...) {
  va_list values;
  va_start(values, format);
  printf("FAIL %s\n%s:%d: ", running, file, line);
  vprintf(format, values);
  va_end(values);
  printf("\n%d passed, 1 failed\n", passed);
  fflush(stdout);
  _Exit(1);
}

uint32_t random_bits(void) {
  random_state = random_state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(random_state >> 32);
}

int random_between(int least, int most) {
  uint64_t choices = (uint64_t)((int64_t)most - least + 1);
  return (int)(least + (int64_t)(random_bits() * choices >> 32));
}

int main(int argc, char **argv) {
  for (int i = 0; i < test_count; i++) {
    running = tests[i].name;
    if (argc > 1 && !strstr(running, argv[1])) continue;
    random_state = 0;
    for (const char *letter = running; *letter; letter++) random_state = random_state * 31 + (uint8_t)*letter;
    tests[i].run();
    printf("ok %s\n", running);
    passed++;
  }
  printf("%d passed, 0 failed\n", passed);
  return passed == 0;
}
