/* The rack of bottles, for rack.js: its state, its rules and its picture. */
#include <stdlib.h>
#include <tarn/rack_picture.h>

#include "bridge.h"

static tarn_rack_painter *painter;
static tarn_image frame;

static const tarn_rack *rack(void) {
  return tarn_world_rack(bridge_world());
}

/* The pixels of a picture of this size, or nullptr if memory has run out. */
EXPORT(uint8_t *, rack_resize, (int width, int height)) {
  free(frame.pixels);
  tarn_rack_painter_destroy(painter);
  frame = (tarn_image){nullptr, width, height, 4 * (size_t)width};
  if (tarn_rack_painter_create(nullptr, &painter) == TARN_OK)
    frame.pixels = calloc((size_t)height, frame.stride);
  return frame.pixels;
}

static void report_box(tarn_box box) {
  report("x", box.x);
  report("y", box.y);
  report("width", box.width);
  report("height", box.height);
}

/* Reports the box that has changed. */
EXPORT(void, rack_draw, (double tick, int selected, int hint_from, int hint_to, int refused, int symbols)) {
  tarn_rack_view view = {selected, hint_from, hint_to, refused, symbols};
  tarn_box changed;
  report("status", tarn_rack_painter_draw(painter, rack(), tick, &view, &frame, &changed));
  report_box(changed);
}

EXPORT(void, rack_report_place, (int bottle)) {
  report_box(tarn_rack_bottle_box(rack(), bottle, frame.width, frame.height));
}

EXPORT(void, rack_report, (void)) {
  report("count", rack()->board.count);
  report("capacity", rack()->board.capacity);
  report("colours", rack()->colour_count);
  report("moves", rack()->move_count);
  report("undoable", rack()->history_count);
  report("solved", tarn_board_is_solved(&rack()->board));
}

EXPORT(int, rack_height, (int bottle)) {
  return rack()->board.bottles[bottle].height;
}

/* The index of a unit's colour, which is also that of its symbol. */
EXPORT(int, rack_unit, (int bottle, int unit)) {
  return rack()->board.bottles[bottle].units[unit];
}

EXPORT(int, rack_tilt, (int bottle)) {
  return rack()->tilts[bottle].to;
}

EXPORT(int, rack_is_busy, (int bottle)) {
  return tarn_rack_is_busy(rack(), bottle, tarn_world_tick(bridge_world()));
}

/* A tarn_status: whether the rules allow this pour once both bottles are free. */
EXPORT(int, rack_check_pour, (int from, int to)) {
  tarn_move move;
  return tarn_board_find_move(&rack()->board, from, to, &move);
}
