/* Results: JSON on stdout, and files that replace an older one only once they are whole.
 * Every function here exits with a message when it fails. */
#ifndef TARN_CLI_OUTPUT_H
#define TARN_CLI_OUTPUT_H

#include <stdio.h>

#include <jansson.h>
#include <tarn/bytes.h>

/* Prints one line, and takes over `json`. If a file goes to stdout, the line goes to stderr. */
void print_json(json_t *json);
/* In hex, since JSON has no 64-bit integers that all its readers keep. */
json_t *checksum_to_json(uint64_t checksum);
void flush_results(void);

/* One may be open at a time. The path "-" is stdout. */
typedef struct output {
  const char *path;
  FILE *file;
  char *destination; /* set while the bytes go to a draft beside it */
} output;

/* Fails now if `path` could not be written later. Does nothing for nullptr. */
void output_check(const char *path);
output output_open(const char *path);
void output_write(output *out, const void *data, size_t size);
void output_flush(output *out);
/* Puts the file in its place while it is still being written. */
void output_publish(output *out);
void output_close(output *out);
void output_save(const char *path, tarn_bytes contents);

#endif
