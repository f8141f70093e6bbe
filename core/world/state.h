/* The inside of a world, shared by the files that change, save and stream it. */
#ifndef TARN_WORLD_STATE_H
#define TARN_WORLD_STATE_H

#include <tarn/world.h>

#include "stream/wire.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "heights are hashed as they lie in memory");

/* Far beyond any real count, and small enough that sums and products with it cannot overflow. */
#define WORLD_COUNT_MAX ((uint64_t)1 << 53)

struct tarn_world {
  tarn_world_kind kind;
  uint64_t tick;

  tarn_rack *rack;

  tarn_pond *pond;
  tarn_jobs jobs;
  tarn_settings settings;
  tarn_buffer images[2]; /* each layer's `data`, so that the next barrier can take this one's walls away */
  int16_t *row;          /* room for one row of heights */

  uint64_t setup_version;
  tarn_buffer setup; /* empty until it is asked for */
  uint64_t setup_hash;
};

/* world.c: whether two worlds are of one kind and size. */
bool tarn_world_same_shape(const tarn_world *a, const tarn_world *b);

/* Between these two, which nest, a pond may put off its steps to fuse them across disturbances. */
static inline void world_begin_batch(tarn_world *world) {
  if (world->pond) tarn_pond_begin_batch(world->pond);
}

static inline void world_end_batch(tarn_world *world) {
  if (world->pond) tarn_pond_end_batch(world->pond);
}

/* pond_commands.c */
tarn_status tarn_pond_world_apply(tarn_world *world, const tarn_command *command);
/* Takes an `image` command's image and leaves the walls as they are. */
tarn_status tarn_pond_world_keep_image(tarn_world *world, const tarn_command *command);

/* sources.c */
void tarn_pond_world_step(tarn_world *world, uint64_t steps);
void tarn_pond_world_advance(tarn_world *world, uint64_t ticks);
bool tarn_has_oscillators(const tarn_settings *settings);

/* setup.c */
void tarn_world_setup_changed(tarn_world *world);
tarn_status tarn_world_from_setup(tarn_bytes setup, uint64_t steps_taken, const tarn_compute *compute,
                                  tarn_world **world);
/* Replaces the setup with one of the same kind and size. With `switches`, `paused` and `locked` too. */
tarn_status tarn_world_restore(tarn_world *world, tarn_bytes setup, bool switches);

/* describe.c: gives the commands that make a pond's settings, images, sources and probes. */
typedef void command_visitor(void *context, const tarn_command *command);
void tarn_pond_world_describe(const tarn_world *world, command_visitor *visit, void *context);

/* checksum.c: reads the part of a row from its first height that is not zero to its last, into the
 * same place in `row`. */
tarn_span tarn_read_moving_row(const tarn_pond *pond, tarn_field field, int y, int16_t *row);

#endif
