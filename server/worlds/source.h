/* Where a room's world comes from. Each kind puts this first in a struct of its own. */
#ifndef TARN_WORLDS_SOURCE_H
#define TARN_WORLDS_SOURCE_H

#include <tarn/world.h>

#include "room.h"

typedef struct source source;

struct source {
  /* On the room's thread. `run` feeds the ticks that are due, and returns when to run again. */
  nanoseconds (*run)(source *source, nanoseconds now);
  const tarn_world *(*world)(source *source); /* nullptr while there is none to show */

  /* On any thread, even after `close`. The sender may at least play. */
  void (*submit)(source *source, order *order, role sender, answer reply);
  /* Each is nullptr where the room does the work itself. A source that has `fetch` stands for a world
   * that is ruled elsewhere, and its orders hold JSON. */
  void (*upload)(source *source, blob *file, const char *file_name, tarn_layer layer, role sender,
                 answer reply);
  void (*fetch)(source *source, const char *what, answer reply); /* "scene" or "thumbnail" */

  /* Once the room's thread has ended. Gives every answer that is owed; `erase` deletes the save. */
  void (*close)(source *source, bool erase);
  void (*destroy)(source *source);
};

#endif
