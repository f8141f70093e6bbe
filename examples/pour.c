/* Tips a flask of two colours into a tube, and writes the last frame to stdout as a PAM image. */
#include <stdio.h>

#include <tarn/bottle.h>

enum { WIDTH = 480, HEIGHT = 480 };

int main(void) {
  tarn_bottle bottles[2], *flask = &bottles[0], *tube = &bottles[1];
  tarn_bottle_init(flask, tarn_outline_flask(1.7), 1000);
  tarn_bottle_init(tube, tarn_outline_tube(2.5), 2400);
  tarn_bottle_add(flask, 0x2f6df6, 400);
  tarn_bottle_add(flask, 0xffd52e, 400);
  tarn_bottle_add(tube, 0xee3b45, 900);

  const tarn_vertex spout = {0.2, 1.7};
  flask->pose = tarn_bottle_pose_at_spout(flask, spout, 0);
  for (int frame = 1; frame <= 90; frame++) {
    tarn_bottle_move(flask, tarn_bottle_pose_at_spout(flask, spout, frame), 1.0 / 60);
    tarn_bottle_move(tube, tube->pose, 1.0 / 60);
    tarn_bottle_pour(flask, tube, tarn_bottle_overflow(flask), nullptr);
  }

  static uint8_t pixels[HEIGHT * WIDTH * 4];
  tarn_image image = {pixels, WIDTH, HEIGHT, sizeof pixels / HEIGHT};
  tarn_viewport viewport = {.x = 0.7, .y = 0.6, .scale = 115, .glass = true};
  if (tarn_bottles_draw(bottles, 2, &viewport, &image, nullptr) != TARN_OK) return 1;
  printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH, HEIGHT);
  return fwrite(pixels, sizeof pixels, 1, stdout) != 1;
}
