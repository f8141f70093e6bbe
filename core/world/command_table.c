#include "world/command_table.h"

#include <tarn/picture.h>

enum {
  RECTANGLE = 1 << TARN_SHAPE_RECTANGLE,
  LINE = 1 << TARN_SHAPE_LINE,
  DISC = 1 << TARN_SHAPE_DISC,
  BRUSH = 1 << TARN_SHAPE_BRUSH,
  POLYGON = 1 << TARN_SHAPE_POLYGON,
  PLACING = 1,
  REMOVING = 2,
  NEVER = 0,
  ALWAYS = 0xff,
  POND = 1 << TARN_WORLD_POND,
  BOTTLES = 1 << TARN_WORLD_BOTTLES,
  LAST_BOTTLE = 63
};

static const char *const shapes[] = {"rectangle", "line", "disc", "brush", "polygon", nullptr};
static const char *const edges[] = {"reflecting", "absorbing", nullptr};
static const char *const views[] = {"picture", "height", "intensity", nullptr};
static const char *const layers[] = {"floor", "barrier", nullptr};

/* clang-format off */
#define FIELD(name, type, least, most, fallback, required_in, allowed_in) \
  {#name, type, offsetof(tarn_command, name), least, most, fallback, nullptr, required_in, allowed_in}
#define INTEGER(name, least, most, fallback) FIELD(name, FIELD_INTEGER, least, most, fallback, NEVER, ALWAYS)
#define REQUIRED(name, least, most) FIELD(name, FIELD_INTEGER, least, most, TARN_UNSET, ALWAYS, ALWAYS)
#define FLAG(name, fallback) FIELD(name, FIELD_FLAG, 0, 1, fallback, NEVER, ALWAYS)
#define CHOICE(name, names, fallback, required_in) \
  {#name, FIELD_CHOICE, offsetof(tarn_command, name), 0, sizeof(names) / sizeof *(names) - 2, fallback, names, \
   required_in, ALWAYS}
#define COORDINATE(name, required_in, allowed_in) \
  FIELD(name, FIELD_INTEGER, -TARN_COORDINATE_MAX, TARN_COORDINATE_MAX, TARN_UNSET, required_in, allowed_in)
#define POINT(x, y, forms) COORDINATE(x, forms, forms), COORDINATE(y, forms, forms)
#define STRENGTH(fallback, forms) \
  FIELD(strength, FIELD_INTEGER, -TARN_HEIGHT_MAX, TARN_HEIGHT_MAX, fallback, NEVER, forms)
#define DATA(name) {name, FIELD_DATA, 0, 0, 0, 0, nullptr, ALWAYS, ALWAYS}
#define JOIN FLAG(join, 0)
#define SLOT(count) FIELD(index, FIELD_INTEGER, 0, (count) - 1, TARN_UNSET, REMOVING, ALWAYS), FLAG(remove, 0)
#define SHAPE \
  CHOICE(shape, shapes, TARN_SHAPE_RECTANGLE, NEVER), \
  POINT(x0, y0, RECTANGLE | LINE), POINT(x1, y1, RECTANGLE | LINE), POINT(x, y, DISC), \
  FIELD(radius, FIELD_INTEGER, 1, TARN_DROP_MAX_RADIUS, 2, DISC, LINE | DISC | BRUSH), \
  {"points", FIELD_POINTS, offsetof(tarn_command, point_count), 1, TARN_POINTS_MAX, TARN_UNSET, nullptr, \
   BRUSH | POLYGON, BRUSH | POLYGON}

static const field_spec drop[] = {
  POINT(x, y, ALWAYS),
  INTEGER(radius, 1, TARN_DROP_MAX_RADIUS, 10),
  STRENGTH(-2048, ALWAYS),
};
static const field_spec stroke[] = {
  POINT(x0, y0, ALWAYS),
  POINT(x1, y1, ALWAYS),
  INTEGER(radius, 1, TARN_DROP_MAX_RADIUS, 8),
  STRENGTH(-1024, ALWAYS),
};
static const field_spec wall[] = {SHAPE, FLAG(erase, 0), JOIN};
static const field_spec slow[] = {
  SHAPE,
  FIELD(speed, FIELD_THOUSANDTHS, TARN_SPEED_MIN, TARN_SPEED_FULL, 600, NEVER, ALWAYS),
  JOIN,
};
static const field_spec set[] = {
  INTEGER(damping, 0, TARN_DAMPING_MAX, TARN_UNSET),
  INTEGER(steps_per_tick, 1, TARN_STEPS_PER_TICK_MAX, TARN_UNSET),
  CHOICE(edges, edges, TARN_UNSET, NEVER),
  INTEGER(refraction, 0, TARN_REFRACTION_MAX, TARN_UNSET),
  FLAG(light, TARN_UNSET),
  CHOICE(view, views, TARN_UNSET, NEVER),
  FLAG(paused, TARN_UNSET),
  JOIN,
};
static const field_spec rain[] = {
  FIELD(rate, FIELD_THOUSANDTHS, 0, 600 * TARN_THOUSANDTHS, 3 * TARN_THOUSANDTHS, NEVER, ALWAYS),
  INTEGER(radius, 1, 64, 10),
  STRENGTH(-2048, ALWAYS),
  INTEGER(seed, 0, INT32_MAX, 0),
  JOIN,
};
static const field_spec oscillator[] = {
  SLOT(TARN_OSCILLATORS_MAX),
  POINT(x, y, PLACING),
  COORDINATE(x1, NEVER, PLACING),
  COORDINATE(y1, NEVER, PLACING),
  FIELD(frequency, FIELD_THOUSANDTHS, 10, 15 * TARN_THOUSANDTHS, 2 * TARN_THOUSANDTHS, NEVER, PLACING),
  FIELD(phase, FIELD_INTEGER, -360, 360, 0, NEVER, PLACING),
  STRENGTH(1024, PLACING),
  COORDINATE(to_x, NEVER, PLACING),
  COORDINATE(to_y, NEVER, PLACING),
  FIELD(travel, FIELD_INTEGER, 1, 1000000, 600, NEVER, PLACING),
  JOIN,
};
static const field_spec probe[] = {SLOT(TARN_PROBES_MAX), POINT(x, y, PLACING), JOIN};
static const field_spec image[] = {CHOICE(layer, layers, TARN_UNSET, ALWAYS), DATA("image"), JOIN};
static const field_spec step[] = {INTEGER(steps, 1, TARN_STEPS_PER_TICK_MAX, 1)};
static const field_spec reset[] = {FLAG(edits, 0)};
static const field_spec lock[] = {FLAG(locked, 1)};
static const field_spec restore[] = {DATA("setup")};
static const field_spec pour[] = {REQUIRED(from, 0, LAST_BOTTLE), REQUIRED(to, 0, LAST_BOTTLE)};
static const field_spec tilt[] = {REQUIRED(bottle, 0, LAST_BOTTLE), REQUIRED(angle, -180, 180)};
static const field_spec deal[] = {
  INTEGER(seed, 0, INT32_MAX, TARN_UNSET),
  INTEGER(colours, 1, 16, TARN_UNSET),
  INTEGER(capacity, 2, 16, TARN_UNSET),
  INTEGER(empty, 1, 8, TARN_UNSET),
};

#define OP(fields, kinds) {#fields, fields, sizeof(fields) / sizeof *(fields), kinds}

const op_spec tarn_op_specs[TARN_OP_COUNT] = {
  [TARN_OP_DROP] = OP(drop, POND),
  [TARN_OP_STROKE] = OP(stroke, POND),
  [TARN_OP_WALL] = OP(wall, POND),
  [TARN_OP_SLOW] = OP(slow, POND),
  [TARN_OP_SET] = OP(set, POND),
  [TARN_OP_RAIN] = OP(rain, POND),
  [TARN_OP_OSCILLATOR] = OP(oscillator, POND),
  [TARN_OP_PROBE] = OP(probe, POND),
  [TARN_OP_IMAGE] = OP(image, POND),
  [TARN_OP_STEP] = OP(step, POND),
  [TARN_OP_RESET] = OP(reset, POND | BOTTLES),
  [TARN_OP_UNDO] = {"undo", nullptr, 0, POND | BOTTLES},
  [TARN_OP_LOCK] = OP(lock, POND),
  [TARN_OP_RESTORE] = OP(restore, POND),
  [TARN_OP_POUR] = OP(pour, BOTTLES),
  [TARN_OP_TILT] = OP(tilt, BOTTLES),
  [TARN_OP_DEAL] = OP(deal, BOTTLES),
  [TARN_OP_HINT] = {"hint", nullptr, 0, BOTTLES},
};
/* clang-format on */
