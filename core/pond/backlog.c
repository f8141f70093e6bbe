#include "pond/backlog.h"

enum { MOST_ENTRIES = 1 << 15, MOST_AMOUNTS = 1 << 17 };

typedef struct entry {
  pond_addition addition;
  uint16_t time;
  uint16_t next; /* in the same row at the same time; entries count from 1, so 0 is none */
} entry;

typedef struct backlog_store {
  entry entries[1 + MOST_ENTRIES];
  int16_t amounts[MOST_AMOUNTS];
  uint16_t first[][BACKLOG_MOST_STEPS]; /* by row and time, during a pass */
} backlog_store;

static int16_t limit(int16_t value, int16_t least, int16_t most) {
  int16_t raised = value > least ? value : least;
  return raised < most ? raised : most;
}

/* All in 16 bits, so that compilers vectorise it. */
static void add_to_plane(const pond_addition *addition, const pond_grid *grid, int plane) {
  int16_t *restrict cells = grid_cells(grid, plane, addition->y) + addition->cells.begin;
  const int16_t *restrict amounts = addition->amounts;
  for (int i = 0, count = addition->cells.end - addition->cells.begin; i < count; i++)
    cells[i] = limit((int16_t)(cells[i] + limit(amounts[i], -HEIGHT_RANGE, HEIGHT_RANGE)), TARN_HEIGHT_MIN,
                     TARN_HEIGHT_MAX);
}

void tarn_addition_make(const pond_addition *addition, const pond_grid *grid, int now_plane) {
  add_to_plane(addition, grid, now_plane);
  if (addition->both_fields) add_to_plane(addition, grid, !now_plane);
}

void tarn_backlog_free(pond_backlog *backlog) {
  free(backlog->store);
}

bool tarn_backlog_keep(pond_backlog *backlog, const pond_grid *grid, const pond_addition *addition) {
  int length = addition->cells.end - addition->cells.begin;
  if (!backlog->store)
    backlog->store = calloc(1, sizeof(backlog_store) + sizeof backlog->store->first[0] * grid->height);
  if (!backlog->store || backlog->count == MOST_ENTRIES || backlog->amounts_used + length > MOST_AMOUNTS)
    return false;
  entry *kept = &backlog->store->entries[++backlog->count];
  *kept = (entry){.addition = *addition, .time = (uint16_t)backlog->steps};
  kept->addition.amounts =
      memcpy(backlog->store->amounts + backlog->amounts_used, addition->amounts, sizeof(int16_t) * length);
  backlog->amounts_used += length;
  return true;
}

void tarn_backlog_prepare(pond_backlog *backlog, pond_activity *activity) {
  /* Last to first, so that each list is in order; clamping makes the order matter. */
  for (int index = backlog->count; index > 0; index--) {
    entry *kept = &backlog->store->entries[index];
    int y = kept->addition.y;

    tarn_activity_wake(activity, y, kept->addition.cells);
    if (kept->time == backlog->steps) continue;
    kept->next = backlog->store->first[y][kept->time];
    backlog->store->first[y][kept->time] = (uint16_t)index;
  }
}

void tarn_backlog_add_to_rows(const pond_backlog *backlog, int time, tarn_field field, const pond_grid *grid,
                              int plane, tarn_span rows, tarn_span columns) {
  if (time == backlog->steps) return;
  const backlog_store *store = backlog->store;
  for (int y = rows.begin; y < rows.end; y++) {
    for (int index = store->first[y][time]; index; index = store->entries[index].next) {
      pond_addition part = store->entries[index].addition;
      int first = part.cells.begin, indent = grid_indent(plane, y);
      part.cells =
          clip_span(part.cells, columns.begin * RIPPLE_COLUMN - indent, columns.end * RIPPLE_COLUMN - indent);
      if (span_is_empty(part.cells) || (field == TARN_FIELD_BEFORE && !part.both_fields)) continue;
      part.amounts += part.cells.begin - first;
      add_to_plane(&part, grid, plane);
    }
  }
}

void tarn_backlog_finish(pond_backlog *backlog, const pond_grid *grid, int now_plane) {
  for (int index = 1; index <= backlog->count; index++) {
    const entry *kept = &backlog->store->entries[index];
    if (kept->time == backlog->steps)
      tarn_addition_make(&kept->addition, grid, now_plane);
    else
      backlog->store->first[kept->addition.y][kept->time] = 0;
  }
  *backlog = (pond_backlog){.store = backlog->store};
}
