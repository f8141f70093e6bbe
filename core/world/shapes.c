#include "world/shapes.h"

#include <stdlib.h>

static int lesser(int a, int b) {
  return a < b ? a : b;
}

static int greater(int a, int b) {
  return a > b ? a : b;
}

static tarn_span clipped(int first, int last, int size) {
  return (tarn_span){greater(first, 0), lesser(last + 1, size)};
}

static int64_t distance_squared(tarn_point point, int x, int y) {
  int64_t dx = x - point.x, dy = y - point.y;
  return dx * dx + dy * dy;
}

/* radius^2 less the squared distance from the cell to the segment, rounded down; 0 if out of reach. */
static int64_t reach_left(segment line, int radius, int x, int y) {
  int64_t run = line.to.x - line.from.x, rise = line.to.y - line.from.y;
  int64_t dx = x - line.from.x, dy = y - line.from.y;
  int64_t along = dx * run + dy * rise, length_squared = run * run + rise * rise;
  int64_t left = (int64_t)radius * radius;
  if (along <= 0) {
    left -= distance_squared(line.from, x, y);
  } else if (along >= length_squared) {
    left -= distance_squared(line.to, x, y);
  } else {
    uint64_t across = (uint64_t)llabs(dx * rise - dy * run);
    /* Besides saving time, this keeps the square within 64 bits. */
    if (across >= (uint64_t)radius * (uint64_t)(llabs(run) + llabs(rise))) return 0;
    left -= (int64_t)(across * across / (uint64_t)length_squared);
  }
  return left > 0 ? left : 0;
}

/* Where a segment that is not level crosses row `y`, rounded down. */
static int crossing(segment line, int y) {
  int64_t scaled = (int64_t)(y - line.from.y) * (line.to.x - line.from.x);
  return line.from.x + (int)floor_divide(scaled, line.to.y - line.from.y);
}

static tarn_span rows_near(const tarn_pond *pond, segment line, int radius) {
  return clipped(lesser(line.from.y, line.to.y) - radius + 1, greater(line.from.y, line.to.y) + radius - 1,
                 tarn_pond_height(pond));
}

/* The cells of a row within reach of the segment. They are one span, as the shape is convex. */
static tarn_span cells_near(const tarn_pond *pond, segment line, int radius, int y) {
  int one_end = line.from.x, other_end = line.to.x;
  if (line.from.y != line.to.y) {
    one_end = crossing(line, greater(y - radius, lesser(line.from.y, line.to.y)));
    other_end = crossing(line, lesser(y + radius, greater(line.from.y, line.to.y)));
  }
  tarn_span span = clipped(lesser(one_end, other_end) - radius, greater(one_end, other_end) + radius,
                           tarn_pond_width(pond));
  while (span.begin < span.end && !reach_left(line, radius, span.begin, y)) span.begin++;
  while (span.begin < span.end && !reach_left(line, radius, span.end - 1, y)) span.end--;
  return span;
}

void tarn_stroke(tarn_pond *pond, const tarn_command *command, int16_t *row) {
  segment line = command_segment(command), start = {line.from, line.from};
  int64_t square = (int64_t)command->radius * command->radius;
  tarn_span rows = rows_near(pond, line, command->radius);
  for (int y = rows.begin; y < rows.end; y++) {
    tarn_span span = cells_near(pond, line, command->radius, y);
    for (int x = span.begin; x < span.end; x++) {
      /* The stroke before this one has already made the dent around the first point. */
      int64_t left = reach_left(line, command->radius, x, y), made = reach_left(start, command->radius, x, y);
      row[x - span.begin] = (int16_t)(command->strength * (left * left - made * made) / (square * square));
    }
    if (span.begin < span.end) tarn_pond_raise_row(pond, y, span, row);
  }
}

int tarn_shape_segment_count(const tarn_command *command) {
  if (command->shape == TARN_SHAPE_RECTANGLE) return 0;
  if (command->shape == TARN_SHAPE_POLYGON) return command->point_count;
  return command->shape == TARN_SHAPE_BRUSH ? greater(command->point_count - 1, 1) : 1;
}

segment tarn_shape_segment(const tarn_command *command, int index) {
  if (command->shape == TARN_SHAPE_LINE) return command_segment(command);
  if (command->shape == TARN_SHAPE_DISC) return (segment){{command->x, command->y}, {command->x, command->y}};
  return (segment){command->points[index], command->points[(index + 1) % command->point_count]};
}

typedef struct brush {
  tarn_pond *pond;
  span_painter *paint;
  int value;
  tarn_status status;
} brush;

static void paint_span(brush *with, int y, tarn_span span) {
  if (!with->status && span.begin < span.end) with->status = with->paint(with->pond, y, span, with->value);
}

static void paint_rectangle(brush *with, segment corners) {
  tarn_span rows = rows_near(with->pond, corners, 1);
  tarn_span span = clipped(lesser(corners.from.x, corners.to.x), greater(corners.from.x, corners.to.x),
                           tarn_pond_width(with->pond));
  for (int y = rows.begin; y < rows.end; y++) paint_span(with, y, span);
}

static int compare_ints(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static void paint_inside(brush *with, const tarn_command *polygon) {
  for (int y = 0; y < tarn_pond_height(with->pond); y++) {
    int crossings[TARN_POINTS_MAX], count = 0;
    for (int i = 0; i < polygon->point_count; i++) {
      segment edge = tarn_shape_segment(polygon, i);
      if ((edge.from.y <= y) != (edge.to.y <= y)) crossings[count++] = crossing(edge, y);
    }
    qsort(crossings, (size_t)count, sizeof *crossings, compare_ints);
    for (int i = 0; i + 1 < count; i += 2)
      paint_span(with, y, clipped(crossings[i] + 1, crossings[i + 1], tarn_pond_width(with->pond)));
  }
}

tarn_status tarn_paint_shape(tarn_pond *pond, const tarn_command *command, span_painter *paint, int value) {
  brush with = {pond, paint, value, TARN_OK};
  int radius = command->shape == TARN_SHAPE_POLYGON ? 1 : command->radius;
  if (command->shape == TARN_SHAPE_RECTANGLE) paint_rectangle(&with, command_segment(command));
  if (command->shape == TARN_SHAPE_POLYGON) paint_inside(&with, command);
  for (int i = 0; i < tarn_shape_segment_count(command); i++) {
    segment line = tarn_shape_segment(command, i);
    tarn_span rows = rows_near(pond, line, radius);
    for (int y = rows.begin; y < rows.end; y++) paint_span(&with, y, cells_near(pond, line, radius, y));
  }
  return with.status;
}

tarn_status tarn_paint_wall(tarn_pond *pond, int y, tarn_span span, int wall) {
  return tarn_pond_set_wall(pond, y, span, wall);
}
