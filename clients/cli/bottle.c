#include <float.h>
#include <stdlib.h>

#include <tarn/bottle_geometry.h>

#include "common.h"
#include "output.h"
#include "subcommands.h"

int run_bottle(int argc, char **argv) {
  double aspect = 0, fill = 0, degrees = 0;
  tarn_kernel kernel = TARN_KERNEL_AUTO;
  const option_spec options[] = {
      {"aspect", "A", "The bottle's height, in widths (required)", .required = true, .number = &aspect,
       .least = 1e-6, .most = 1e6},
      {"fill", "F", "How full it is, from 0 to 1 (required)", .required = true, .number = &fill, .most = 1},
      {"angle", "DEGREES", "How far it is turned, counter-clockwise (required)", .required = true,
       .number = &degrees, .least = -DBL_MAX, .most = DBL_MAX},
      kernel_option(&kernel),
      {}};
  program_spec program = {.name = "tarn bottle",
                          .summary =
                              "Print the liquid's surface in a tilted bottle, as JSON: its level above "
                              "the centre, its midpoint x and y, and the capacity at that angle.",
                          .options = options};
  options_parse(&program, argc, argv);

  tarn_surface surface;
  require_ok(tarn_bottle_surface(aspect, fill, degrees, kernel, &surface));
  print_json(json_pack("{sfsfsfsf}", "level", surface.level, "x", surface.x, "y", surface.y, "capacity",
                       surface.capacity));
  return EXIT_SUCCESS;
}
