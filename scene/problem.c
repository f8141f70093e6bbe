#include <tarn/problem.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The length of the well-formed, printable UTF-8 character at `text`, or 0. */
static size_t printable_length(const unsigned char *text) {
  static const uint32_t least[] = {0, 0x20, 0xa0, 0x800, 0x10000};
  if (text[0] < 0x80) return text[0] >= 0x20 && text[0] != 0x7f;
  if (text[0] < 0xc0 || text[0] >= 0xf8) return 0;
  size_t length = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
  uint32_t code = text[0] & (0x7f >> length);
  for (size_t i = 1; i < length; i++) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3f);
  }
  bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

/* Messages quote what users typed, and may be cut in the middle of a character. */
static void make_printable(char *text) {
  while (*text) {
    size_t length = printable_length((const unsigned char *)text);
    if (!length) *text = '?';
    text += length ? length : 1;
  }
}

bool tarn_fail(tarn_problem *problem, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(problem->text, sizeof problem->text, format, values);
  va_end(values);
  make_printable(problem->text);
  return false;
}

bool tarn_fail_within(tarn_problem *problem, const char *format, ...) {
  tarn_problem cause = *problem;
  char place[sizeof problem->text / 2];
  va_list values;
  va_start(values, format);
  vsnprintf(place, sizeof place, format, values);
  va_end(values);
  return tarn_fail(problem, "%s: %s", place, cause.text);
}
