/* Each saved world has a directory under STATE/worlds, which one server at a time may claim. */
#ifndef TARN_SAVES_SAVE_H
#define TARN_SAVES_SAVE_H

#include <jansson.h>

#include "worlds/room.h"

enum { SAVE_PATH_SIZE = 4096 };

typedef struct save_store save_store;
typedef struct save save;

save_store *save_store_open(const char *state_directory, tarn_problem *problem);
/* Close its saves first. Accepts nullptr. */
void save_store_close(save_store *store);

/* Claims the save that belongs to `owner`, such as a scene's real path. If another server has it,
 * this claims a second one, and says so in the log. Nothing is on disk until it is written to. */
save *save_claim(save_store *store, const char *owner, tarn_problem *problem);
/* Makes the save of a world that has no scene file, and keeps its name and scene in it. */
save *save_make(save_store *store, const char *name, json_t *scene, tarn_problem *problem);
/* Hands over each save of save_make() that no server has, by name. */
void save_claim_each_made(save_store *store, void (*take)(void *context, save *save), void *context);
/* What save_make() kept, or nullptr. */
json_t *save_read_scene(save *save, char name[ROOM_NAME_SIZE], tarn_problem *problem);
/* Lets go of the claim. Accepts nullptr. */
void save_close(save *save);

/* Files in a save's directory. One thread at a time may use a save. */
const char *save_directory(const save *save);
bool save_is_made(const save *save);
bool save_has(const save *save, const char *file);
bool save_read(const save *save, const char *file, tarn_buffer *contents, tarn_problem *problem);
/* Durable when it returns true. Whenever it is cut off, the file is whole: the old one or the new. */
bool save_write(const save *save, const char *file, tarn_bytes contents, tarn_problem *problem);
void save_remove(const save *save, const char *file);
/* Renames a file to FILE.WHY-TIME, out of harm's way, and gives that path. */
bool save_set_aside(const save *save, const char *file, const char *why, char kept[SAVE_PATH_SIZE],
                    tarn_problem *problem);
/* Deletes the directory and all that is in it. */
void save_erase(const save *save);

#endif
