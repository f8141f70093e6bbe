/* Turning a command's shape into cells, in integers. docs/scenes.md gives the rules. */
#ifndef TARN_WORLD_SHAPES_H
#define TARN_WORLD_SHAPES_H

#include <tarn/command.h>
#include <tarn/pond.h>

typedef struct segment {
  tarn_point from, to;
} segment;

/* Gives the cells of a span a value: tarn_pond_set_speed, or tarn_paint_wall. */
typedef tarn_status span_painter(tarn_pond *pond, int y, tarn_span span, int value);

static inline segment command_segment(const tarn_command *command) {
  return (segment){{command->x0, command->y0}, {command->x1, command->y1}};
}

static inline int64_t floor_divide(int64_t dividend, int64_t divisor) {
  int64_t quotient = dividend / divisor;
  return quotient - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0));
}

/* A disc, line or brush is the cells near some segments. A polygon's are its outline. */
int tarn_shape_segment_count(const tarn_command *command);
segment tarn_shape_segment(const tarn_command *command, int index);

tarn_status tarn_paint_wall(tarn_pond *pond, int y, tarn_span span, int wall);
tarn_status tarn_paint_shape(tarn_pond *pond, const tarn_command *command, span_painter *paint, int value);
/* `row` has room for a row of the pond. */
void tarn_stroke(tarn_pond *pond, const tarn_command *command, int16_t *row);

#endif
