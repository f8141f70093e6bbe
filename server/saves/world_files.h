/* A world in a save's directory: world.save, and a PNG for each image that it shows. */
#ifndef TARN_SAVES_WORLD_FILES_H
#define TARN_SAVES_WORLD_FILES_H

#include <tarn/authority.h>

#include "format.h"
#include "save.h"
#include "worlds/gallery.h"

typedef struct world_files {
  save *save;
  gallery *gallery;
  const room_facts *facts;
  tarn_image_hash images[2]; /* that the world.save on disk names */
} world_files;

/* Takes up the save, if there is one and it fits. One that does not is reported and set aside; it is
 * a failure only if that cannot be done. */
bool world_files_resume(world_files *files, tarn_authority *authority, uint64_t meaning, bool *resumed,
                        tarn_problem *problem);
bool world_files_write(world_files *files, tarn_bytes saved_world, const tarn_image_hash images[2],
                       tarn_problem *problem);

#endif
