/* A hub on a fake clock, and viewers that decode what their cursors give them. */
#ifndef TARN_TESTS_RIG_H
#define TARN_TESTS_RIG_H

#include <tarn/deflate.h>
#include <tarn/images.h>

#include "check.h"
#include "worlds/cursor.h"
#include "worlds/hub.h"

enum { PATH_SIZE = 1024 };

typedef struct rig {
  nanoseconds now;
  hub *hub;
} rig;

/* An answer, kept. */
typedef struct reply {
  int count; /* of deliveries */
  outcome outcome;
} reply;

answer reply_to(reply *reply);

/* `options` may be nullptr. Add files, and then call rig_start(). */
void rig_create(rig *rig, const char *state_directory, const hub_options *options);
void rig_start(rig *rig);
/* Both of those, with one scene file or none. */
void rig_open(rig *rig, const char *state_directory, const char *scene_path);
void rig_close(rig *rig);
/* Moves the clock on beat by beat, and does all that falls due. */
void rig_pass(rig *rig, int ticks);

/* In these, JSON is written with ' for ". Each waits for its answer. */
outcome rig_make(rig *rig, const char *name, const char *scene);
outcome rig_send(rig *rig, const char *name, role sender, const char *command);
/* Does not wait. */
void rig_post(rig *rig, const char *name, role sender, const char *command, reply *reply);
outcome rig_wait(rig *rig, const reply *reply);
room_status rig_status(rig *rig, const char *name);
/* The world's exported scene, to be freed. */
char *rig_export(rig *rig, const char *name);

/* Uploads random pixels of the world's size. */
outcome rig_upload_noise(rig *rig, const char *name, tarn_layer layer, role sender);
/* Releases the outcome's body. */
void take_image_name(outcome uploaded, char image[TARN_IMAGE_NAME_SIZE]);
/* Uploads them, and makes them the "floor" or the "barrier". */
void rig_show_noise(rig *rig, const char *name, const char *layer, char image[TARN_IMAGE_NAME_SIZE]);
bool rig_has_image(rig *rig, const char *image);

typedef struct viewer {
  outlet *outlet;
  bool owns_outlet;
  cursor cursor;
  tarn_follower *follower;
  tarn_buffer message;
  size_t bytes;
  int keyframes, setups, snapshots, tick_messages, hellos, goodbyes;
  uint64_t snapshot_tick;
} viewer;

outlet *rig_outlet(rig *rig, const char *name);
/* `request` may be nullptr, for the exact stream. */
void viewer_join(viewer *viewer, outlet *outlet, const stream_request *request);
void viewer_open(viewer *viewer, rig *rig, const char *name, const stream_request *request);
void viewer_close(viewer *viewer);
/* Reads pieces while `budget` bytes remain, plays all ticks, and returns what is left, which may be
 * less than nothing. */
int64_t viewer_read(viewer *viewer, nanoseconds now, int64_t budget);
/* Passes ticks with a viewer on a perfect link. */
void viewer_follow(viewer *viewer, rig *rig, int ticks);
tarn_world *viewer_world(viewer *viewer);
bool viewer_is_exact(viewer *viewer);

/* A new directory, which goes when the program ends. */
void make_scratch(char path[PATH_SIZE]);
const char *join_path(char path[PATH_SIZE], const char *directory, const char *name);
void write_file(const char *path, tarn_bytes contents);
void copy_directory(const char *from, const char *to);
void write_json(const char *path, const char *json);

#endif
