#include "oracle.h"

typedef struct corner {
  double x, y;
} corner;

double random_real(double least, double most) {
  return least + (most - least) * (random_bits() / (double)UINT32_MAX);
}

tarn_outline random_outline(void) {
  tarn_outline (*const ready_made[])(double) = {tarn_outline_rectangle, tarn_outline_tube,
                                                tarn_outline_bottle, tarn_outline_flask};
  if (random_between(0, 1)) return ready_made[random_between(0, 3)](exp(random_real(-2, 4)));
  tarn_outline outline = {.count = random_between(0, 15) ? random_between(2, 12) : TARN_OUTLINE_MAX};
  outline.points[0].half_width = random_between(0, 1) ? 0.3f : 0;
  for (int i = 1; i < outline.count; i++) {
    float rise = i == 1 || random_between(0, 4) ? (float)random_real(0.1, 6) / (float)outline.count : 0;
    outline.points[i] =
        (tarn_outline_point){outline.points[i - 1].height + rise, (float)random_real(0.02, 1)};
  }
  return outline;
}

static corner corner_of(const tarn_outline *outline, int index) {
  index %= 2 * outline->count;
  bool right = index < outline->count;
  tarn_outline_point at = outline->points[right ? index : 2 * outline->count - 1 - index];
  return (corner){right ? at.half_width : -at.half_width,
                  at.height - outline->points[outline->count - 1].height / 2.0};
}

static double clipped_area(const tarn_outline *outline, double angle, double level) {
  double sine = sin(angle * M_PI / 180), cosine = cos(angle * M_PI / 180);
  corner kept[4 * TARN_OUTLINE_MAX];
  int count = 0;
  for (int i = 0; i < 2 * outline->count; i++) {
    corner a = corner_of(outline, i), b = corner_of(outline, i + 1);
    double over_a = a.x * sine + a.y * cosine - level, over_b = b.x * sine + b.y * cosine - level;
    if (over_a <= 0) kept[count++] = a;
    if ((over_a <= 0) == (over_b <= 0)) continue;
    double share = over_a / (over_a - over_b);
    kept[count++] = (corner){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
  }
  double twice = 0;
  for (int i = 0; i < count; i++)
    twice += kept[i].x * kept[(i + 1) % count].y - kept[(i + 1) % count].x * kept[i].y;
  return twice / 2;
}

double oracle_area(const tarn_outline *outline) {
  return clipped_area(outline, 0, 1e9);
}

double oracle_fill(const tarn_outline *outline, double angle, double level) {
  return clipped_area(outline, angle, level) / oracle_area(outline);
}

double oracle_capacity(const tarn_outline *outline, double angle) {
  corner lip = corner_of(outline, outline->count - 1);
  return oracle_fill(outline, angle, lip.y * cos(angle * M_PI / 180) - fabs(lip.x * sin(angle * M_PI / 180)));
}
