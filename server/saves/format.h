/* The bytes of a saved world; docs/saves.md gives the layout. */
#ifndef TARN_SAVES_FORMAT_H
#define TARN_SAVES_FORMAT_H

#include <tarn/bytes.h>
#include <tarn/status.h>

enum { SAVE_VERSION = 1 };

typedef struct saved_world {
  uint64_t meaning;     /* of the scene that it grew from */
  uint64_t tick;        /* to go on from: past every tick that was acknowledged */
  uint64_t script_tick; /* how far the script had run */
  tarn_bytes setup;
} saved_world;

void saved_world_write(const saved_world *world, tarn_buffer *file);
/* The setup points into `file`. */
tarn_status saved_world_parse(tarn_bytes file, saved_world *world);

#endif
