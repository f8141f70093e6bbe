/* JSON as bytes. */
#ifndef TARN_WORLDS_JSON_TEXT_H
#define TARN_WORLDS_JSON_TEXT_H

#include <jansson.h>
#include <tarn/bytes.h>

/* `flags` are those of json_dumps(). Any failure, a nullptr `json` too, marks the buffer as failed. */
void json_append(const json_t *json, size_t flags, tarn_buffer *text);

#endif
