/* A world: a pond with its sources and settings, or a rack of bottles, and a count of ticks.
 * Equal commands at equal ticks give equal worlds on every machine. */
#ifndef TARN_WORLD_H
#define TARN_WORLD_H

#include <tarn/command.h>
#include <tarn/picture.h>

TARN_BEGIN_API

enum { TARN_TICKS_PER_SECOND = 60 };

typedef struct tarn_world tarn_world;
typedef struct tarn_rack tarn_rack;

typedef struct tarn_oscillator {
  bool present;
  tarn_point from, end; /* a line's two ends; equal for a point */
  tarn_point shift;     /* how far it moves before it turns back */
  int32_t travel;       /* steps for one way; 0 if it stays */
  int32_t frequency;    /* thousandths of a cycle in 60 steps */
  int32_t phase;        /* degrees */
  int32_t strength;
  uint64_t first_step; /* the step at which it was placed */
} tarn_oscillator;

typedef struct tarn_probe {
  bool present;
  tarn_point at;
} tarn_probe;

typedef struct tarn_rain {
  int32_t rate; /* thousandths of a drop a second */
  int32_t radius, strength, seed;
} tarn_rain;

/* The SHA-256 of an image file; all zeros for no image. */
typedef struct tarn_image_hash {
  uint8_t bytes[TARN_IMAGE_HASH_SIZE];
} tarn_image_hash;

/* What a pond world has beside its tarn_pond. */
typedef struct tarn_settings {
  int steps_per_tick;
  bool paused, locked;
  tarn_look look;
  tarn_image_hash images[2]; /* by tarn_layer */
  tarn_rain rain;
  tarn_oscillator oscillators[TARN_OSCILLATORS_MAX];
  tarn_probe probes[TARN_PROBES_MAX];
} tarn_settings;

/* `compute` may be NULL. */
tarn_status tarn_world_create_pond(int width, int height, const tarn_compute *compute, tarn_world **world);
tarn_status tarn_world_create_rack(const tarn_rack *rack, tarn_world **world);
void tarn_world_destroy(tarn_world *world);
/* Makes `*copy` equal to `world`. It is created if NULL, and reused if it can be, which is fast. */
tarn_status tarn_world_copy(const tarn_world *world, tarn_world **copy);

tarn_world_kind tarn_world_kind_of(const tarn_world *world);
/* How many ticks are done, which is also the number of the next one. */
uint64_t tarn_world_tick(const tarn_world *world);
/* The pond and its settings are NULL for bottles, and the rack is NULL for a pond. */
const tarn_pond *tarn_world_pond(const tarn_world *world);
const tarn_settings *tarn_world_settings(const tarn_world *world);
const tarn_rack *tarn_world_rack(const tarn_world *world);
/* Grows whenever the setup changes. */
uint64_t tarn_world_setup_version(const tarn_world *world);
/* True if ticks with no command would change nothing but the count. */
bool tarn_world_is_still(const tarn_world *world);

/* Where the oscillator's first point is at a step, in whole cells. */
tarn_point tarn_oscillator_position(const tarn_oscillator *oscillator, uint64_t step);

/* Checks a command and applies it as part of the next tick. A refused one changes nothing. */
tarn_status tarn_world_apply(tarn_world *world, const tarn_command *command);
/* Finishes the next tick, and `ticks - 1` more that have no command. */
void tarn_world_advance(tarn_world *world, uint64_t ticks);

/* Covers the tick, the setup and both fields, and no float. */
uint64_t tarn_world_checksum(tarn_world *world);

/* The setup is all of a world but its waves and its tick: what a save holds. Valid until it changes. */
tarn_status tarn_world_setup(tarn_world *world, tarn_bytes *setup);

/* Writes the `data` of an `image` command. `barrier` gives the walls: NULL for a floor. */
void tarn_image_data(const tarn_image_hash *hash, const tarn_image *barrier, tarn_buffer *out);

TARN_END_API

#endif
