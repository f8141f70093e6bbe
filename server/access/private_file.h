/* Small JSON files that only their owner may read. */
#ifndef TARN_SERVER_PRIVATE_FILE_H
#define TARN_SERVER_PRIVATE_FILE_H

#include <jansson.h>

/* Opens a directory, first making it and its parents if need be. -1 and errno on failure. */
int private_directory_open(const char *path);
/* Replaces the file in one step. Returns it open and under an exclusive flock, or -1 and errno. */
int private_file_write(int directory, const char *name, const json_t *contents);

#endif
