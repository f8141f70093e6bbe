/* Commands: all that can be done to a world. One table (core/world/command_table.c) gives each
 * op's fields, ranges and defaults to the checker, the binary codec and the JSON reader. */
#ifndef TARN_COMMAND_H
#define TARN_COMMAND_H

#include <tarn/bytes.h>
#include <tarn/status.h>

TARN_BEGIN_API

enum {
  TARN_COORDINATE_MAX = 1000000,
  TARN_POINTS_MAX = 256,
  TARN_OSCILLATORS_MAX = 32,
  TARN_PROBES_MAX = 8,
  TARN_STEPS_PER_TICK_MAX = 64,
  TARN_IMAGE_HASH_SIZE = 32,
  TARN_THOUSANDTHS = 1000
};

typedef enum tarn_world_kind { TARN_WORLD_POND, TARN_WORLD_BOTTLES } tarn_world_kind;

/* The numbers of ops, and of the choices below, are part of the stream format. */
typedef enum tarn_op {
  TARN_OP_DROP,
  TARN_OP_STROKE,
  TARN_OP_WALL,
  TARN_OP_SLOW,
  TARN_OP_SET,
  TARN_OP_RAIN,
  TARN_OP_OSCILLATOR,
  TARN_OP_PROBE,
  TARN_OP_IMAGE,
  TARN_OP_STEP,
  TARN_OP_RESET,
  TARN_OP_UNDO,
  TARN_OP_LOCK,
  TARN_OP_RESTORE, /* only in streams: a whole setup, which is what a pond's undo becomes */
  TARN_OP_POUR,
  TARN_OP_TILT,
  TARN_OP_DEAL,
  TARN_OP_HINT, /* never in streams: a question for the solver */
  TARN_OP_COUNT
} tarn_op;

typedef enum tarn_shape {
  TARN_SHAPE_RECTANGLE, /* x0, y0, x1, y1 */
  TARN_SHAPE_LINE,      /* x0, y0, x1, y1, radius */
  TARN_SHAPE_DISC,      /* x, y, radius */
  TARN_SHAPE_BRUSH,     /* points, radius */
  TARN_SHAPE_POLYGON    /* points */
} tarn_shape;

typedef enum tarn_edges { TARN_EDGES_REFLECTING, TARN_EDGES_ABSORBING } tarn_edges;
typedef enum tarn_layer { TARN_LAYER_FLOOR, TARN_LAYER_BARRIER } tarn_layer;

/* The value of an optional field that was left out and has no default. */
#define TARN_UNSET INT32_MIN

typedef struct tarn_point {
  int32_t x, y;
} tarn_point;

/* Start from tarn_command_make(). An op reads only its own fields; docs/scenes.md lists them.
 * `speed`, `rate` and `frequency` count thousandths. */
typedef struct tarn_command {
  tarn_op op;
  int32_t x, y, x0, y0, x1, y1, radius, strength;
  int32_t shape, erase, join, speed;
  int32_t damping, steps_per_tick, edges, refraction, light, view, paused, locked;
  int32_t rate, seed, index, remove, frequency, phase, to_x, to_y, travel, layer, steps, edits;
  int32_t from, to, bottle, angle, colours, capacity, empty;
  int32_t point_count;
  tarn_point points[TARN_POINTS_MAX];
  tarn_bytes data; /* borrowed: the image of `image` (tarn_image_data), the setup of `restore` */
} tarn_command;

/* Who may send a command. Players may edit only while the world is unlocked. */
typedef enum tarn_access { TARN_ACCESS_PLAY, TARN_ACCESS_EDIT, TARN_ACCESS_ADMIN } tarn_access;

/* A command with every field at its default, or TARN_UNSET. */
tarn_command tarn_command_make(tarn_op op);
tarn_access tarn_command_access(const tarn_command *command, tarn_world_kind kind);
/* Whether the command changes the setup, which is all of a world but its waves. */
bool tarn_command_changes_setup(const tarn_command *command, tarn_world_kind kind);
/* Roughly how many cells' worth of work the command gives each viewer of a pond of this size. */
uint64_t tarn_command_cost(const tarn_command *command, int width, int height);

/* The binary form: small enough to queue, and what streams carry. */
void tarn_command_encode(const tarn_command *command, tarn_buffer *out);
/* Reads and checks one command from the front of `in`, and moves `in` past it. */
tarn_status tarn_command_decode(tarn_bytes *in, tarn_command *command);

TARN_END_API

#endif
