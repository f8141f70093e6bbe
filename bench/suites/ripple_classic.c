#include "suites/ripple_classic.h"

#include <tarn/pond.h>

void classic_step(classic_pond *pond) {
  int width = pond->width, end = width * (pond->height - 1);
  int32_t *now = pond->now, *before = pond->before;
  const uint8_t *wall = pond->wall;
  for (int i = width; i < end; i++) {
    int x = i % width;
    if (x == 0 || x == width - 1 || wall[i]) continue;
    int32_t next = ((now[i - 1] + now[i + 1] + now[i - width] + now[i + width]) >> 1) - before[i];
    before[i] = next - (next >> TARN_DAMPING_DEFAULT);
  }
  pond->now = before;
  pond->before = now;
}
