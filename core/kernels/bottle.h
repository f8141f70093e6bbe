/* The bottle's kernels. Batch kernels do bottles `begin` to `end - 1`. A vector kernel hands the
 * scalar one whatever is left over, unusual or wrong, so only that one names errors. */
#ifndef TARN_KERNELS_BOTTLE_H
#define TARN_KERNELS_BOTTLE_H

#include <tarn/bottle_geometry.h>
#include <tarn/bottle_slosh.h>

#include "kernels/dispatch.h"

/* A multiple of every kernel's lanes. */
enum { BOTTLE_BLOCK = 16 };

#define ASPECT_MIN 1e-6f
#define ASPECT_MAX 1e6f
/* Layers that fill a bottle exactly may add up to a little over 1 as floats. */
#define FILL_SUM_MAX 1.000002f

/* What sloshing takes; the bounds keep every product finite. */
#define SLOSH_LENGTH_MIN 1e-3f
#define SLOSH_VALUE_MAX 1e6f
/* Smaller waves become 0, so that a liquid comes to rest. */
#define SLOSH_STILL 1e-5f
/* So do smaller speeds under a steady push, before they become denormal and slow. */
#define SLOSH_CREEP 1e-15f

typedef struct slosh_job {
  tarn_slosh_batch batch;
  int steps;
  float seconds; /* of each step */
} slosh_job;

typedef tarn_status batch_kernel(const void *batch, size_t begin, size_t end);

typedef struct bottle_kernels {
  batch_kernel *surfaces;         /* of a tarn_surface_batch */
  batch_kernel *rectangle_levels; /* of a tarn_layer_batch */
  batch_kernel *outline_levels;   /* of a tarn_layer_batch with a checked outline */
  batch_kernel *slosh;            /* of a slosh_job */
  /* Lays a colour, as an opaque pixel, over `count` pixels with an opacity from 1 to OPAQUE. */
  void (*span)(uint8_t *pixels, int count, uint32_t colour, int opacity);
} bottle_kernels;

DECLARE_KERNELS(bottle)

/* Each instruction set's kernels lie in several files, and so have it in their names. */
#define BOTTLE_KERNEL_NAMED(name, isa) tarn_##name##_##isa
#define BOTTLE_KERNEL_EXPANDED(name, isa) BOTTLE_KERNEL_NAMED(name, isa)
#define BOTTLE_KERNEL(name) BOTTLE_KERNEL_EXPANDED(name, TARN_ISA)

#ifdef TARN_ISA
batch_kernel BOTTLE_KERNEL(outline_levels), BOTTLE_KERNEL(slosh);
void BOTTLE_KERNEL(span)(uint8_t *pixels, int count, uint32_t colour, int opacity);
#endif

#endif
