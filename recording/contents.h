/* An open recording, and where its chunks are. There is no index to lose in a crash: opening
 * walks the chunks' headers. */
#ifndef TARN_RECORDING_CONTENTS_H
#define TARN_RECORDING_CONTENTS_H

#include <tarn/recording.h>

#include "chunk.h"

typedef struct chunk_place {
  chunk_header header;
  uint64_t offset; /* of the payload */
} chunk_place;

typedef struct recording_contents {
  FILE *file;
  tarn_recording_info info;
  /* The keyframes and runs of ticks, in order. The first is a keyframe, and ticks never go back. */
  const chunk_place *timeline;
  size_t count;
  tarn_buffer places;  /* the memory of `timeline` */
  tarn_buffer payload; /* of the chunk that was read last */
} recording_contents;

/* Start from zeros, and close even after a failure. `assets` may be nullptr. */
bool tarn_contents_open(recording_contents *contents, const char *path, tarn_assets *assets,
                        tarn_problem *problem);
void tarn_contents_close(recording_contents *contents);
/* Reads a chunk into `contents->payload`, and proves its hash. */
bool tarn_contents_read(recording_contents *contents, const chunk_place *place, tarn_problem *problem);

#endif
