/* Commands to and from JSON, by the core's table of fields. */
#ifndef TARN_SCENE_COMMAND_JSON_H
#define TARN_SCENE_COMMAND_JSON_H

#include "image_source.h"

/* With `scripted`, the object may also have a "tick", which is left to the caller. */
bool command_read(json_t *json, tarn_world_kind kind, bool scripted, image_source *images,
                  tarn_command *command, tarn_problem *problem);
/* Reads the fields of `command->op` from an object that may have other keys too. */
bool command_read_fields(json_t *json, image_source *images, tarn_command *command, tarn_problem *problem);
/* Reads an image's name, or null, as the data of an `image` command whose layer is set. */
bool command_read_image(const json_t *value, const char *name, image_source *images, tarn_command *command,
                        tarn_problem *problem);

/* Sets the keys of the command's numbers, flags and choices. False if memory runs out. */
bool command_write_fields(const tarn_command *command, json_t *json);

#endif
