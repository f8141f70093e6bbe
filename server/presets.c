#include "presets.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "embedded.h"

enum { MOST_PRESETS = 64, RANKS = 3 };

static int rank_of(const embedded_file *file) {
  if (!strcmp(file->name, "pond.json")) return 0;
  return strcmp(file->name, "bottles.json") ? 2 : 1;
}

void presets_offer(hub_options *options) {
  static preset presets[MOST_PRESETS];
  static char names[MOST_PRESETS][ROOM_NAME_SIZE];
  size_t count = 0;
  for (int rank = 0; rank < RANKS; rank++) {
    for (const embedded_file *file = embedded_scenes; file->name; file++) {
      if (rank_of(file) != rank) continue;
      assert(count < MOST_PRESETS);
      snprintf(names[count], ROOM_NAME_SIZE, "%.*s", (int)strcspn(file->name, "."), file->name);
      presets[count] = (preset){names[count], file->contents};
      count++;
    }
  }
  options->presets = presets;
  options->preset_count = count;
}
