/* Drops a stone in a pond, and draws it into this program's own pixels: pond > pond.pam */
#include <stdio.h>
#include <stdlib.h>

#include <tarn/tarn.h>

enum { WIDTH = 640, HEIGHT = 360 };

static void check(tarn_status status) {
  if (status == TARN_OK) return;
  fprintf(stderr, "pond: %s\n", tarn_status_message(status));
  exit(EXIT_FAILURE);
}

int main(void) {
  static uint32_t pixels[HEIGHT][WIDTH];
  tarn_image screen = {(uint8_t *)pixels, WIDTH, HEIGHT, sizeof pixels[0]};
  tarn_look look = {TARN_VIEW_PICTURE, TARN_REFRACTION_DEFAULT, .light = true};
  tarn_pond *pond = nullptr;
  tarn_painter *painter = nullptr;
  check(tarn_pond_create(WIDTH, HEIGHT, nullptr, &pond));
  check(tarn_painter_create(WIDTH, HEIGHT, nullptr, &painter));

  check(tarn_pond_drop(pond, WIDTH / 2, HEIGHT / 2, 12, -6000));
  tarn_pond_step(pond, 120);
  check(tarn_painter_draw(painter, pond, &look, &screen));

  printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT);
  fwrite(pixels, sizeof pixels, 1, stdout);
  tarn_painter_destroy(painter);
  tarn_pond_destroy(pond);
}
