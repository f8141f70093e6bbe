/* Making and checking commands, and their binary form. */
#include "stream/wire.h"
#include "world/command_table.h"

tarn_command tarn_command_make(tarn_op op) {
  tarn_command command = {.op = op};
  for (int i = 0; (unsigned)op < TARN_OP_COUNT && i < tarn_op_specs[op].field_count; i++) {
    const field_spec *field = &tarn_op_specs[op].fields[i];
    if (field->type != FIELD_DATA) field_set(&command, field, field->fallback);
  }
  return command;
}

unsigned tarn_command_form(const tarn_command *command) {
  if (command->op == TARN_OP_WALL || command->op == TARN_OP_SLOW)
    return (unsigned)command->shape <= TARN_SHAPE_POLYGON ? 1U << command->shape : 0;
  if (command->op == TARN_OP_OSCILLATOR || command->op == TARN_OP_PROBE) return command->remove ? 2 : 1;
  return 1;
}

static bool is_coordinate(int32_t value) {
  return value >= -TARN_COORDINATE_MAX && value <= TARN_COORDINATE_MAX;
}

static bool field_is_valid(const tarn_command *command, const field_spec *field, unsigned form) {
  if (field->type == FIELD_DATA) return true;
  int32_t value = field_get(command, field);
  if (value == TARN_UNSET) return field->fallback == TARN_UNSET && !(field->required_in & form);
  if (value < field->least || value > field->most) return false;
  for (int i = 0; field->type == FIELD_POINTS && i < value; i++)
    if (!is_coordinate(command->points[i].x) || !is_coordinate(command->points[i].y)) return false;
  return true;
}

bool tarn_command_is_valid(const tarn_command *command) {
  if ((unsigned)command->op >= TARN_OP_COUNT) return false;
  const op_spec *op = &tarn_op_specs[command->op];
  unsigned form = tarn_command_form(command);
  for (int i = 0; i < op->field_count; i++)
    if (!field_is_valid(command, &op->fields[i], form)) return false;
  return true;
}

static bool is_present(const tarn_command *command, const field_spec *field) {
  return field->type == FIELD_DATA ? command->data.size > 0 : field_get(command, field) != TARN_UNSET;
}

static void encode_field(const tarn_command *command, const field_spec *field, tarn_buffer *out) {
  if (field->type == FIELD_DATA) {
    tarn_wire_put_blob(out, command->data);
    return;
  }
  tarn_wire_put_signed(out, field_get(command, field));
  for (int i = 0; field->type == FIELD_POINTS && i < command->point_count; i++) {
    tarn_wire_put_signed(out, command->points[i].x);
    tarn_wire_put_signed(out, command->points[i].y);
  }
}

void tarn_command_encode(const tarn_command *command, tarn_buffer *out) {
  const op_spec *op = &tarn_op_specs[command->op];
  unsigned present = 0;
  for (int i = 0; i < op->field_count; i++) present |= (unsigned)is_present(command, &op->fields[i]) << i;
  tarn_wire_put_varint(out, command->op);
  tarn_wire_put_varint(out, present);
  for (int i = 0; i < op->field_count; i++)
    if (present >> i & 1) encode_field(command, &op->fields[i], out);
}

static void decode_field(wire_reader *in, const field_spec *field, tarn_command *command) {
  if (field->type == FIELD_DATA) {
    command->data = tarn_wire_get_blob(in);
    return;
  }
  field_set(command, field, tarn_wire_get_signed(in, field->least, field->most));
  for (int i = 0; field->type == FIELD_POINTS && i < command->point_count; i++) {
    command->points[i].x = tarn_wire_get_signed(in, -TARN_COORDINATE_MAX, TARN_COORDINATE_MAX);
    command->points[i].y = tarn_wire_get_signed(in, -TARN_COORDINATE_MAX, TARN_COORDINATE_MAX);
  }
}

tarn_status tarn_command_decode(tarn_bytes *in, tarn_command *command) {
  wire_reader reader = {.rest = *in};
  *command = tarn_command_make((tarn_op)tarn_wire_get_varint(&reader, TARN_OP_COUNT - 1));
  const op_spec *op = &tarn_op_specs[command->op];
  uint64_t present = tarn_wire_get_varint(&reader, (1U << op->field_count) - 1);
  for (int i = 0; i < op->field_count; i++)
    if (present >> i & 1) decode_field(&reader, &op->fields[i], command);
  if (reader.failed || !tarn_command_is_valid(command)) return TARN_ERROR_DAMAGED;
  *in = reader.rest;
  return TARN_OK;
}
