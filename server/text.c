#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "worlds/json_text.h"

void text_append(tarn_buffer *buffer, const char *format, ...) {
  char *text = nullptr;
  va_list values;
  va_start(values, format);
  int length = vasprintf(&text, format, values);
  va_end(values);
  if (length < 0) {
    buffer->failed = true;
    return;
  }
  tarn_buffer_append(buffer, text, length);
  free(text);
}

void text_append_json(tarn_buffer *buffer, const json_t *json) {
  json_append(json, JSON_COMPACT | JSON_ENCODE_ANY, buffer);
}
