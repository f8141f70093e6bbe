/* Appending text to a buffer. */
#ifndef TARN_SERVER_TEXT_H
#define TARN_SERVER_TEXT_H

#include <jansson.h>
#include <tarn/bytes.h>

/* Neither adds a terminating zero. A nullptr `json` fails the buffer. */
[[gnu::format(printf, 2, 3)]] void text_append(tarn_buffer *buffer, const char *format, ...);
void text_append_json(tarn_buffer *buffer, const json_t *json);

#endif
