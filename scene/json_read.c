#include "json_read.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PHRASE_SIZE = 400, QUOTE_SIZE = 60 };

static void quote_value(const json_t *value, char quote[QUOTE_SIZE]) {
  size_t size = json_dumpb(value, quote, QUOTE_SIZE - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
  if (size < QUOTE_SIZE)
    quote[size] = '\0';
  else
    snprintf(quote, QUOTE_SIZE, "%s",
             json_is_string(value)  ? "a long string"
             : json_is_array(value) ? "a list"
                                    : "an object");
}

bool fail_value(const json_t *value, const char *name, const char *expected, tarn_problem *problem) {
  if (!value) return tarn_fail(problem, "\"%s\" is missing; it must be %s", name, expected);
  char quote[QUOTE_SIZE];
  quote_value(value, quote);
  return tarn_fail(problem, "\"%s\" must be %s, not %s", name, expected, quote);
}

static void list_names(const char *start, const char *const *names, char phrase[PHRASE_SIZE]) {
  size_t size = (size_t)snprintf(phrase, PHRASE_SIZE, "%s", start);
  for (int i = 0; names[i] && size < PHRASE_SIZE; i++)
    size += (size_t)snprintf(phrase + size, PHRASE_SIZE - size, "%s%s", i ? ", " : " ", names[i]);
}

bool read_integer(const json_t *value, const char *name, int64_t least, int64_t most, int64_t *integer,
                  tarn_problem *problem) {
  double number = json_number_value(value);
  if (json_is_number(value) && number == floor(number) && number >= (double)least && number <= (double)most) {
    *integer = (int64_t)number;
    return true;
  }
  char expected[PHRASE_SIZE];
  snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64, least, most);
  return fail_value(value, name, expected, problem);
}

bool read_thousandths(const json_t *value, const char *name, int32_t least, int32_t most,
                      int32_t *thousandths, tarn_problem *problem) {
  double number = round(json_number_value(value) * TARN_THOUSANDTHS);
  if (json_is_number(value) && number >= least && number <= most) {
    *thousandths = (int32_t)number;
    return true;
  }
  char expected[PHRASE_SIZE];
  snprintf(expected, sizeof expected, "a number from %g to %g", (double)least / TARN_THOUSANDTHS,
           (double)most / TARN_THOUSANDTHS);
  return fail_value(value, name, expected, problem);
}

bool read_flag(const json_t *value, const char *name, int32_t *flag, tarn_problem *problem) {
  *flag = json_is_true(value);
  return json_is_boolean(value) || fail_value(value, name, "true or false", problem);
}

static int index_of(const char *name, const char *const *names) {
  for (int i = 0; name && names[i]; i++)
    if (strcmp(name, names[i]) == 0) return i;
  return -1;
}

bool read_choice(const json_t *value, const char *name, const char *const *choices, int32_t *choice,
                 tarn_problem *problem) {
  *choice = index_of(json_string_value(value), choices);
  if (*choice >= 0) return true;
  char expected[PHRASE_SIZE];
  list_names("one of", choices, expected);
  return fail_value(value, name, expected, problem);
}

bool check_keys(json_t *object, const char *const *keys, tarn_problem *problem) {
  for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
    if (index_of(json_object_iter_key(entry), keys) >= 0) continue;
    char allowed[PHRASE_SIZE];
    list_names("the keys allowed here are", keys, allowed);
    return tarn_fail(problem, "unknown key \"%.60s\"; %s", json_object_iter_key(entry), allowed);
  }
  return true;
}
