/* Recordings: a world's stream in one self-contained file, with its images and seek points.
 * docs/recordings.md gives the format. Target tarn_recording. */
#ifndef TARN_RECORDING_H
#define TARN_RECORDING_H

#include <stdio.h>

#include <tarn/images.h>

TARN_BEGIN_API

/* Whether `path` is a regular file that begins as a recording does. */
bool tarn_is_recording(const char *path);

typedef struct tarn_recorder tarn_recorder;

typedef struct tarn_recorder_options {
  const char *title;
  tarn_assets *assets;    /* must hold each image by the time that the world shows it */
  uint64_t seek_interval; /* ticks between seek points; 0 balances seeking against size */
} tarn_recorder_options;

/* Begins a recording at `world` as it stands. The caller keeps `file`, and closes it last. */
tarn_recorder *tarn_recorder_create(FILE *file, const tarn_recorder_options *options, tarn_world *world,
                                    tarn_problem *problem);
void tarn_recorder_destroy(tarn_recorder *recorder);
/* Adds the tick that `world` has just finished. */
bool tarn_recorder_add_tick(tarn_recorder *recorder, tarn_bytes record, tarn_world *world,
                            tarn_problem *problem);
/* Goes on from `world` after ticks were missed. Its tick must not be an earlier one. */
bool tarn_recorder_jump(tarn_recorder *recorder, tarn_world *world, tarn_problem *problem);
/* Writes what is pending, and marks the recording as whole. */
bool tarn_recorder_finish(tarn_recorder *recorder, tarn_problem *problem);

/* Reads a recording, which it does not trust. */
typedef struct tarn_player tarn_player;

typedef struct tarn_recording_info {
  char title[256];
  uint64_t first_tick, last_tick; /* the world's tick at the start and at the end */
  uint64_t seek_points;
  uint64_t size; /* of the file, in bytes */
  bool cut;      /* its writer did not finish; it plays up to `last_tick` all the same */
} tarn_recording_info;

typedef struct tarn_played {
  bool jumped;       /* the recorder missed ticks here: the world was replaced, and there is no record */
  tarn_bytes record; /* valid until the player's next call */
} tarn_played;

/* Opens a recording at its first tick. Its images go into `assets`. That and `compute` may be nullptr. */
tarn_player *tarn_player_open(const char *path, const tarn_compute *compute, tarn_assets *assets,
                              tarn_problem *problem);
void tarn_player_close(tarn_player *player);
const tarn_recording_info *tarn_player_info(const tarn_player *player);

/* For reading. Seeking and stepping may replace it; after either fails, only close the player. */
tarn_world *tarn_player_world(tarn_player *player);
/* Goes to any tick from `first_tick` to `last_tick`. From a tick that was missed, it goes on to
 * the next that was recorded. */
bool tarn_player_seek(tarn_player *player, uint64_t tick, tarn_problem *problem);
/* Plays one tick. Call it while the world's tick is below `last_tick`. */
bool tarn_player_step(tarn_player *player, tarn_played *played, tarn_problem *problem);
/* Plays on through the next seek point, or to the end if there is none; call it
 * again until the world's tick is `last_tick`. It proves every checksum on the way, and that the
 * seek point equals the world that was played up to it. */
bool tarn_player_verify(tarn_player *player, tarn_problem *problem);

TARN_END_API

#endif
