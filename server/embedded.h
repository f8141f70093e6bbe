/* Files inside the program. The build writes the tables with embed.cmake. */
#ifndef TARN_SERVER_EMBEDDED_H
#define TARN_SERVER_EMBEDDED_H

#include <tarn/bytes.h>

typedef struct embedded_file {
  const char *name;
  const char *version; /* a hash of the contents */
  tarn_bytes contents, gzipped;
} embedded_file;

/* Each is sorted by name, and ends with an entry that has none. */
extern const embedded_file embedded_viewer[], embedded_scenes[];

#endif
