/* A message for a person that says what was wrong, and where. */
#ifndef TARN_PROBLEM_H
#define TARN_PROBLEM_H

#include <tarn/api.h>

TARN_BEGIN_API

typedef struct tarn_problem {
  char text[640]; /* valid UTF-8 with no control characters, so safe in a log line or in JSON */
} tarn_problem;

/* Both return false, for `return tarn_fail(problem, ...)`. */
bool tarn_fail(tarn_problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts "PLACE: " before the message that is there. */
bool tarn_fail_within(tarn_problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));

TARN_END_API

#endif
