/* Each op's fields, with their ranges and defaults. */
#ifndef TARN_WORLD_COMMAND_TABLE_H
#define TARN_WORLD_COMMAND_TABLE_H

#include <tarn/command.h>

enum { COMMAND_FIELDS_MAX = 16 };

typedef enum field_type {
  FIELD_INTEGER,
  FIELD_THOUSANDTHS,
  FIELD_FLAG,
  FIELD_CHOICE,
  FIELD_POINTS, /* its value is the number of points */
  FIELD_DATA    /* has no value */
} field_type;

typedef struct field_spec {
  const char *name;
  field_type type;
  unsigned offset;
  int32_t least, most, fallback;
  const char *const *choices; /* ends with nullptr */
  /* A bit for each form of the op: a shape, or placing (0) and removing (1). */
  unsigned required_in, allowed_in;
} field_spec;

typedef struct op_spec {
  const char *name;
  const field_spec *fields; /* in the order of the binary form */
  int field_count;
  unsigned kinds; /* a bit for each tarn_world_kind that has the op */
} op_spec;

extern const op_spec tarn_op_specs[TARN_OP_COUNT];

static inline int32_t field_get(const tarn_command *command, const field_spec *field) {
  return *(const int32_t *)((const char *)command + field->offset);
}

static inline void field_set(tarn_command *command, const field_spec *field, int32_t value) {
  *(int32_t *)((char *)command + field->offset) = value;
}

static inline bool op_is_for(tarn_op op, tarn_world_kind kind) {
  return tarn_op_specs[op].kinds >> kind & 1;
}

/* The bit of the command's form, to test against `required_in` and `allowed_in`. */
unsigned tarn_command_form(const tarn_command *command);
/* Whether the op exists, every field is in range, and none that is required is missing. */
bool tarn_command_is_valid(const tarn_command *command);

#endif
