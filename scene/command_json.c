#include "command_json.h"

#include "json_read.h"
#include "world/command_table.h"

static bool read_int32(const json_t *value, const char *name, int32_t least, int32_t most, int32_t *integer,
                       tarn_problem *problem) {
  int64_t wide = 0;
  bool read = read_integer(value, name, least, most, &wide, problem);
  *integer = (int32_t)wide;
  return read;
}

static bool read_point(const json_t *pair, tarn_point *point, tarn_problem *problem) {
  if (json_array_size(pair) != 2) return fail_value(pair, "point", "a pair [x, y]", problem);
  return read_int32(json_array_get(pair, 0), "x", -TARN_COORDINATE_MAX, TARN_COORDINATE_MAX, &point->x,
                    problem) &&
         read_int32(json_array_get(pair, 1), "y", -TARN_COORDINATE_MAX, TARN_COORDINATE_MAX, &point->y,
                    problem);
}

static bool read_points(const json_t *list, tarn_command *command, tarn_problem *problem) {
  size_t count = json_array_size(list);
  static_assert(TARN_POINTS_MAX == 256, "the message below states the limit");
  if (!count || count > TARN_POINTS_MAX)
    return fail_value(list, "points", "a list of 1 to 256 pairs [x, y]", problem);
  if (command->shape == TARN_SHAPE_POLYGON && count < 3)
    return tarn_fail(problem, "\"points\" of a polygon must be at least 3, not %zu", count);
  command->point_count = (int32_t)count;
  for (size_t i = 0; i < count; i++)
    if (!read_point(json_array_get(list, i), &command->points[i], problem))
      return tarn_fail_within(problem, "points[%zu]", i);
  return true;
}

bool command_read_image(const json_t *value, const char *name, image_source *images, tarn_command *command,
                        tarn_problem *problem) {
  images->digest = 0;
  if (json_is_null(value)) return true;
  if (!json_string_length(value))
    return fail_value(value, name, "the name of an image, or null for none", problem);
  return image_source_find(images, json_string_value(value), (tarn_layer)command->layer, &command->data,
                           problem) ||
         tarn_fail_within(problem, "\"%s\"", name);
}

static bool read_field(const json_t *value, const field_spec *field, image_source *images,
                       tarn_command *command, tarn_problem *problem) {
  int32_t *into = (int32_t *)((char *)command + field->offset);
  switch (field->type) {
  case FIELD_INTEGER:
    return read_int32(value, field->name, field->least, field->most, into, problem);
  case FIELD_THOUSANDTHS:
    return read_thousandths(value, field->name, field->least, field->most, into, problem);
  case FIELD_FLAG:
    return read_flag(value, field->name, into, problem);
  case FIELD_CHOICE:
    return read_choice(value, field->name, field->choices, into, problem);
  case FIELD_POINTS:
    return read_points(value, command, problem);
  default:
    return command_read_image(value, field->name, images, command, problem);
  }
}

bool command_read_fields(json_t *json, image_source *images, tarn_command *command, tarn_problem *problem) {
  const op_spec *op = &tarn_op_specs[command->op];
  for (int i = 0; i < op->field_count; i++) {
    const field_spec *field = &op->fields[i];
    const json_t *value = json_object_get(json, field->name);
    bool required = field->required_in & tarn_command_form(command);
    if ((value || required) && !read_field(value, field, images, command, problem)) return false;
  }
  return true;
}

static bool read_op(const json_t *json, tarn_world_kind kind, bool scripted, tarn_op *op,
                    tarn_problem *problem) {
  const char *names[TARN_OP_COUNT + 1] = {};
  tarn_op ops[TARN_OP_COUNT];
  int32_t count = 0, choice = 0;
  for (int each = 0; each < TARN_OP_COUNT; each++) {
    if (!op_is_for((tarn_op)each, kind) || each == TARN_OP_RESTORE || (scripted && each == TARN_OP_HINT))
      continue;
    names[count] = tarn_op_specs[each].name;
    ops[count++] = (tarn_op)each;
  }
  if (!read_choice(json_object_get(json, "op"), "op", names, &choice, problem)) return false;
  *op = ops[choice];
  return true;
}

/* The keys that are allowed depend on the shape, or on removing, so those are read first. */
static bool read_form(const json_t *json, image_source *images, tarn_command *command,
                      tarn_problem *problem) {
  const op_spec *op = &tarn_op_specs[command->op];
  for (int i = 0; i < op->field_count; i++) {
    const field_spec *field = &op->fields[i];
    bool gives_form =
        field->offset == offsetof(tarn_command, shape) || field->offset == offsetof(tarn_command, remove);
    const json_t *value = gives_form ? json_object_get(json, field->name) : nullptr;
    if (value && !read_field(value, field, images, command, problem)) return false;
  }
  return true;
}

static bool check_command_keys(json_t *json, const tarn_command *command, bool scripted,
                               tarn_problem *problem) {
  const op_spec *op = &tarn_op_specs[command->op];
  const char *keys[COMMAND_FIELDS_MAX + 4] = {"op"};
  int count = 1;
  for (int i = 0; i < op->field_count; i++)
    if (op->fields[i].allowed_in & tarn_command_form(command)) keys[count++] = op->fields[i].name;
  if (scripted) keys[count++] = "tick";
  keys[count] = "id";
  return check_keys(json, keys, problem);
}

bool command_read(json_t *json, tarn_world_kind kind, bool scripted, image_source *images,
                  tarn_command *command, tarn_problem *problem) {
  tarn_op op = TARN_OP_DROP;
  if (!json_is_object(json)) return fail_value(json, "command", "an object with an \"op\"", problem);
  if (!read_op(json, kind, scripted, &op, problem)) return false;
  *command = tarn_command_make(op);
  return (read_form(json, images, command, problem) && check_command_keys(json, command, scripted, problem) &&
          command_read_fields(json, images, command, problem)) ||
         tarn_fail_within(problem, "%s", tarn_op_specs[op].name);
}

bool tarn_command_from_json(json_t *json, const tarn_command_target *target, tarn_command *command,
                            tarn_problem *problem) {
  image_source images = {
      .assets = target->assets, .hashes_only = true, .width = target->width, .height = target->height};
  return command_read(json, target->kind, false, &images, command, problem);
}

static json_t *field_json(const field_spec *field, int32_t value) {
  if (field->type == FIELD_FLAG) return json_boolean(value);
  if (field->type == FIELD_CHOICE) return json_string(field->choices[value]);
  return field->type == FIELD_THOUSANDTHS ? json_real((double)value / TARN_THOUSANDTHS) : json_integer(value);
}

bool command_write_fields(const tarn_command *command, json_t *json) {
  const op_spec *op = &tarn_op_specs[command->op];
  for (int i = 0; i < op->field_count; i++) {
    const field_spec *field = &op->fields[i];
    if (field->type == FIELD_DATA || field->type == FIELD_POINTS) continue;
    int32_t value = field_get(command, field);
    bool goes_unsaid = value == TARN_UNSET || (value == field->fallback && value == 0);
    if (goes_unsaid || !(field->allowed_in & tarn_command_form(command))) continue;
    if (json_object_set_new(json, field->name, field_json(field, value))) return false;
  }
  return true;
}
