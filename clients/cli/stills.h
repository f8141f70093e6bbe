/* The options --dump and --png: one moment of a world, saved to files. */
#ifndef TARN_CLI_STILLS_H
#define TARN_CLI_STILLS_H

#include <tarn/images.h>

#include "options.h"
#include "output.h"

typedef struct stills {
  const char *dump, *png; /* each may be nullptr */
} stills;

option_spec dump_option(stills *paths);
option_spec png_option(stills *paths);

/* Before the long work: fails if the files could not be written. */
void stills_check_paths(const stills *paths);
void stills_check_kind(const stills *paths, tarn_world_kind kind);
/* `assets` is needed only for a PNG. */
void stills_save(const stills *paths, const tarn_world *world, tarn_assets *assets,
                 const tarn_compute *compute);

/* Appends heights to a dump, and may change them. */
void dump_heights(output *dump, int16_t *heights, size_t count);

#endif
