/* The part of a scene file that describes a rack of bottles. */
#ifndef TARN_SCENE_RACK_JSON_H
#define TARN_SCENE_RACK_JSON_H

#include <tarn/rack.h>
#include <tarn/scene.h>

/* The scene's keys that the two calls below handle. Ends with nullptr. */
extern const char *const rack_scene_keys[];

bool rack_from_json(json_t *scene, tarn_rack *rack, tarn_problem *problem);
/* Sets the keys in `scene`. False if memory runs out. */
bool rack_to_json(const tarn_rack *rack, json_t *scene);

#endif
