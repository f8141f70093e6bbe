/* Programs that the server suite starts and measures. */
#ifndef TARN_BENCH_SERVER_CHILD_H
#define TARN_BENCH_SERVER_CHILD_H

#include <stdio.h>
#include <sys/types.h>

enum { CHILD_LINE_SIZE = 512 };

typedef struct child {
  pid_t id;
  FILE *output, *errors;
} child;

/* `arguments` ends with nullptr, and the first is looked up on PATH. The child ends when we do. */
child child_start(const char *const *arguments, const char *state_home);
/* Reads until a line holds `text`. False if the stream ends first, and `line` is then its last. */
bool child_await(FILE *stream, const char *text, char line[CHILD_LINE_SIZE]);
void child_stop(child *running);

double child_cpu_seconds(const child *running);
double child_resident_bytes(const child *running);

#endif
