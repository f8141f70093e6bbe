#include "measure.h"

#include "check.h"

static int16_t row[TARN_POND_MAX_SIZE];

tarn_pond *make_pond(int width, int height, int damping, bool absorbing) {
  tarn_pond *pond = nullptr;
  CHECK_OK(tarn_pond_create(width, height, nullptr, &pond));
  CHECK_OK(tarn_pond_set_damping(pond, damping));
  CHECK_OK(tarn_pond_set_absorbing(pond, absorbing));
  return pond;
}

void fill_pond(tarn_pond *pond, int (*height_at)(int x, int y)) {
  for (int y = 0; y < tarn_pond_height(pond); y++) {
    for (tarn_field field = TARN_FIELD_NOW; field <= TARN_FIELD_BEFORE; field++) {
      for (int x = 0; x < tarn_pond_width(pond); x++) row[x] = (int16_t)height_at(x, y);
      tarn_pond_write_row(pond, field, y, row);
    }
  }
}

int saturated_noise([[maybe_unused]] int x, [[maybe_unused]] int y) {
  return random_between(0, 1) ? TARN_HEIGHT_MAX : TARN_HEIGHT_MIN;
}

void slow_down(tarn_pond *pond, tarn_span rows, tarn_span cells, int speed) {
  for (int y = rows.begin; y < rows.end; y++) CHECK_OK(tarn_pond_set_speed(pond, y, cells, speed));
}

height_sums sum_heights(const tarn_pond *pond) {
  int width = tarn_pond_width(pond), height = tarn_pond_height(pond);
  int64_t sum = 0, squares = 0;
  for (int y = 0; y < height; y++) {
    tarn_pond_read_row(pond, TARN_FIELD_NOW, y, (tarn_span){0, width}, row);
    for (int x = 0; x < width; x++) {
      sum += row[x];
      squares += row[x] * row[x];
    }
  }
  return (height_sums){(double)sum / (width * height), (double)squares / (width * height)};
}
