/* Tips a flask over, and says where the liquid stands and how much has poured out. */
#include <stdio.h>
#include <stdlib.h>

#include <tarn/tarn.h>

static void check(tarn_status status) {
  if (status == TARN_OK) return;
  fprintf(stderr, "bottle: %s\n", tarn_status_message(status));
  exit(EXIT_FAILURE);
}

int main(void) {
  const double full = 0.7;
  tarn_outline flask = tarn_outline_flask(2.0);
  double first_drop = 0;
  check(tarn_outline_pour_angle(&flask, full, &first_drop));
  printf("It starts to pour at %.1f degrees.\n", first_drop);

  for (int angle = 0; angle <= 120; angle += 15) {
    double capacity = 0, level = 0;
    check(tarn_outline_capacity(&flask, angle, &capacity));
    double fill = capacity < full ? capacity : full;
    check(tarn_outline_level(&flask, fill, angle, &level));
    printf("%3d degrees: the surface is %+.3f widths above the centre, and %3.0f%% is out\n", angle, level,
           100 * (1 - fill / full));
  }
}
