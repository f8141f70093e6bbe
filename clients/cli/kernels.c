#include <stdio.h>
#include <stdlib.h>

#include "options.h"
#include "subcommands.h"

int run_kernels(int argc, char **argv) {
  program_spec program = {.name = "tarn kernels",
                          .summary = "List the kernels that this CPU can run, one a line."};
  options_parse(&program, argc, argv);
  for (tarn_kernel kernel = TARN_KERNEL_SCALAR; kernel < TARN_KERNEL_COUNT; kernel++)
    if (tarn_kernel_available(kernel)) puts(tarn_kernel_name(kernel));
  return EXIT_SUCCESS;
}
