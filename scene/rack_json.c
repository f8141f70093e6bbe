#include "rack_json.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "json_read.h"

enum { DEFAULT_CAPACITY = 4, DEFAULT_COLOURS = 7, DEFAULT_EMPTY = 2, DEFAULT_SEED = 1 };

const char *const rack_scene_keys[] = {"capacity", "bottles", "shape", "surface", nullptr};

static const char *const glass_names[] = {"tube", "bottle", "flask", "rectangle", nullptr};
static const char *const waves_names[] = {"slosh", "sine", nullptr};

static const char *const palette_names[TARN_RACK_COLOURS_MAX] = {
    "red",  "blue",  "yellow", "green", "purple",  "orange", "cyan", "pink",
    "lime", "brown", "white",  "teal",  "magenta", "grey",   "navy", "olive"};

static const struct {
  const char *name;
  uint32_t rgb;
} other_colours[] = {
    {"amber", 0xffb000},  {"aqua", 0x19f5e6},     {"beige", 0xe8d9b5},     {"black", 0x24242b},
    {"coral", 0xff7560},  {"crimson", 0xc4143c},  {"fuchsia", 0xff35f0},   {"gold", 0xdcab1e},
    {"indigo", 0x5434b8}, {"lavender", 0xc7b4f7}, {"maroon", 0x821c32},    {"mint", 0x9af0c5},
    {"peach", 0xffc29c},  {"plum", 0x8e4585},     {"salmon", 0xfa9482},    {"silver", 0xc2c7cf},
    {"sky", 0x85c6ff},    {"tan", 0xcda673},      {"turquoise", 0x2fd1b8}, {"violet", 0xbf78f5}};

static bool parse_colour(const char *text, uint32_t *rgb) {
  if (text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
    *rgb = (uint32_t)strtoul(text + 1, nullptr, 16);
    return true;
  }
  if (strcasecmp(text, "gray") == 0) text = "grey";
  for (int i = 0; i < TARN_RACK_COLOURS_MAX; i++) {
    *rgb = tarn_rack_palette[i];
    if (strcasecmp(text, palette_names[i]) == 0) return true;
  }
  for (size_t i = 0; i < sizeof other_colours / sizeof *other_colours; i++) {
    *rgb = other_colours[i].rgb;
    if (strcasecmp(text, other_colours[i].name) == 0) return true;
  }
  return false;
}

static json_t *colour_to_json(uint32_t rgb) {
  for (int i = 0; i < TARN_RACK_COLOURS_MAX; i++)
    if (tarn_rack_palette[i] == rgb) return json_string(palette_names[i]);
  for (size_t i = 0; i < sizeof other_colours / sizeof *other_colours; i++)
    if (other_colours[i].rgb == rgb) return json_string(other_colours[i].name);
  return json_sprintf("#%06x", (unsigned)rgb);
}

/* Colours are numbered in the order in which the scene first uses them. */
static bool read_unit(const json_t *value, tarn_rack *rack, uint8_t *unit, tarn_problem *problem) {
  static const char allowed[] = "use a name such as \"red\", \"blue\" or \"yellow\", or \"#rrggbb\"";
  const char *text = json_string_value(value);
  uint32_t rgb;
  if (!text) return tarn_fail(problem, "a colour must be a string; %s", allowed);
  if (!parse_colour(text, &rgb)) return tarn_fail(problem, "unknown colour \"%.40s\"; %s", text, allowed);
  int index = 0;
  while (index < rack->colour_count && rack->colours[index] != rgb) index++;
  if (index == TARN_RACK_COLOURS_MAX)
    return tarn_fail(problem, "a rack holds at most %d different colours", TARN_RACK_COLOURS_MAX);
  if (index == rack->colour_count) rack->colours[rack->colour_count++] = rgb;
  *unit = (uint8_t)index;
  return true;
}

static bool read_bottle(const json_t *layers, int bottle, tarn_rack *rack, tarn_problem *problem) {
  if (!json_is_array(layers))
    return tarn_fail(problem, "bottles[%d] must be a list of colours, bottom first", bottle);
  if (json_array_size(layers) > (size_t)rack->board.capacity)
    return tarn_fail(problem, "bottles[%d] has %zu layers, but \"capacity\" is %d", bottle,
                     json_array_size(layers), rack->board.capacity);
  tarn_stack *stack = &rack->board.bottles[bottle];
  stack->height = (uint8_t)json_array_size(layers);
  for (int unit = 0; unit < stack->height; unit++)
    if (!read_unit(json_array_get(layers, (size_t)unit), rack, &stack->units[unit], problem))
      return tarn_fail_within(problem, "bottles[%d][%d]", bottle, unit);
  return true;
}

static bool read_bottles(const json_t *bottles, int capacity, tarn_rack *rack, tarn_problem *problem) {
  size_t count = json_array_size(bottles);
  if (count < 1 || count > TARN_RACK_BOTTLES_MAX)
    return tarn_fail(problem, "\"bottles\" must be a list of 1 to %d bottles, each a list of colours",
                     TARN_RACK_BOTTLES_MAX);
  *rack = (tarn_rack){.board = {.count = (int)count, .capacity = capacity}};
  for (int bottle = 0; bottle < rack->board.count; bottle++)
    if (!read_bottle(json_array_get(bottles, (size_t)bottle), bottle, rack, problem)) return false;
  rack->start = rack->board;
  return true;
}

static bool deal_bottles(int capacity, tarn_rack *rack, tarn_problem *problem) {
  tarn_board board;
  if (tarn_board_deal(DEFAULT_SEED, DEFAULT_COLOURS, capacity, DEFAULT_EMPTY, &board) != TARN_OK)
    return tarn_fail(problem, "\"capacity\" must be at least 2 in a scene with no \"bottles\"");
  return tarn_rack_init(rack, &board) == TARN_OK;
}

bool rack_from_json(json_t *scene, tarn_rack *rack, tarn_problem *problem) {
  int64_t capacity = DEFAULT_CAPACITY;
  int32_t glass = TARN_GLASS_TUBE, waves = TARN_WAVES_SLOSH;
  const json_t *value = json_object_get(scene, "capacity");
  if (value && !read_integer(value, "capacity", 1, TARN_RACK_CAPACITY_MAX, &capacity, problem)) return false;
  value = json_object_get(scene, "shape");
  if (value && !read_choice(value, "shape", glass_names, &glass, problem)) return false;
  value = json_object_get(scene, "surface");
  if (value && !read_choice(value, "surface", waves_names, &waves, problem)) return false;
  value = json_object_get(scene, "bottles");
  if (!(value ? read_bottles(value, (int)capacity, rack, problem)
              : deal_bottles((int)capacity, rack, problem)))
    return false;
  rack->glass = (tarn_glass)glass;
  rack->waves = (tarn_waves)waves;
  return true;
}

/* Appends to a list, and turns it into nullptr if memory runs out. */
static json_t *appended(json_t *list, json_t *item) {
  if (json_array_append_new(list, item) == 0) return list;
  json_decref(list);
  return nullptr;
}

bool rack_to_json(const tarn_rack *rack, json_t *scene) {
  json_t *bottles = json_array();
  for (int bottle = 0; bottle < rack->board.count; bottle++) {
    const tarn_stack *stack = &rack->board.bottles[bottle];
    json_t *layers = json_array();
    for (int unit = 0; unit < stack->height; unit++)
      layers = appended(layers, colour_to_json(rack->colours[stack->units[unit]]));
    bottles = appended(bottles, layers);
  }
  json_t *keys = json_pack("{si ss ss so}", "capacity", rack->board.capacity, "shape",
                           glass_names[rack->glass], "surface", waves_names[rack->waves], "bottles", bottles);
  return json_object_update_new(scene, keys) == 0;
}
