#include "json_text.h"

static int append(const char *part, size_t size, void *text) {
  tarn_buffer_append(text, part, size);
  return 0;
}

void json_append(const json_t *json, size_t flags, tarn_buffer *text) {
  if (!json || json_dump_callback(json, append, text, flags) != 0) text->failed = true;
}
