/* From a file's bytes to JSON. */
#include <tarn/scene.h>

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 64 << 10 };

bool tarn_file_read(const char *path, size_t limit, tarn_buffer *contents, tarn_problem *problem) {
  FILE *file = fopen(path, "rbe");
  if (!file) return tarn_fail(problem, "%s: %s", path, strerror(errno));
  size_t start = contents->size, got = READ_SIZE;
  while (got == READ_SIZE && contents->size - start <= limit) {
    uint8_t *room = tarn_buffer_extend(contents, READ_SIZE);
    if (!room) break;
    got = fread(room, 1, READ_SIZE, file);
    contents->size -= READ_SIZE - got;
  }
  int error = ferror(file) ? errno : contents->failed ? ENOMEM : 0;
  fclose(file);
  if (error) return tarn_fail(problem, "%s: %s", path, strerror(error));
  return contents->size - start <= limit ||
         tarn_fail(problem, "%s: the file is larger than the limit of %.4g MiB", path,
                   (double)limit / (1 << 20));
}

static bool nests_within(json_t *json, int levels) {
  if (!json_is_array(json) && !json_is_object(json)) return true;
  if (!levels) return false;
  for (size_t i = 0; i < json_array_size(json); i++)
    if (!nests_within(json_array_get(json, i), levels - 1)) return false;
  for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry))
    if (!nests_within(json_object_iter_value(entry), levels - 1)) return false;
  return true;
}

static bool starts_with(tarn_bytes text, const char *mark) {
  return text.size >= strlen(mark) && memcmp(text.data, mark, strlen(mark)) == 0;
}

static json_t *parse_utf8(tarn_bytes text, tarn_problem *problem) {
  json_error_t error;
  const char *characters = text.size ? (const char *)text.data : "";
  json_t *json = json_loadb(characters, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
  if (json && nests_within(json, TARN_JSON_MAX_DEPTH)) return json;
  if (!text.size)
    tarn_fail(problem, "not valid JSON: the text is empty");
  else if (json || json_error_code(&error) == json_error_stack_overflow)
    tarn_fail(problem, "the JSON is nested deeper than the limit of %d levels", TARN_JSON_MAX_DEPTH);
  else if (json_error_code(&error) == json_error_invalid_utf8)
    tarn_fail(problem, "line %d, column %d: the text is not UTF-8; save it as UTF-8", error.line,
              error.column);
  else if (json_error_code(&error) == json_error_null_character)
    tarn_fail(problem, "line %d, column %d: text may not hold the character \\u0000", error.line,
              error.column);
  else
    tarn_fail(problem, "not valid JSON at line %d, column %d: %s", error.line, error.column, error.text);
  json_decref(json);
  return nullptr;
}

/* This is what Windows PowerShell's `>` writes. */
static json_t *parse_utf16(tarn_bytes text, tarn_problem *problem) {
  size_t room = 2 * text.size, left = room;
  char *in = (char *)text.data, *utf8 = malloc(room), *out = utf8;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  bool opened = (intptr_t)converter != -1;
  json_t *json = nullptr;
  if (utf8 && opened && iconv(converter, &in, &text.size, &out, &left) != (size_t)-1)
    json = parse_utf8((tarn_bytes){(const uint8_t *)utf8, room - left}, problem);
  else
    tarn_fail(problem, "cannot read the text as UTF-16; save it as UTF-8");
  if (opened) iconv_close(converter);
  free(utf8);
  return json;
}

json_t *tarn_json_parse(tarn_bytes text, tarn_problem *problem) {
  if (starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff")) return parse_utf16(text, problem);
  if (starts_with(text, "\xef\xbb\xbf")) text = (tarn_bytes){text.data + 3, text.size - 3};
  return parse_utf8(text, problem);
}
