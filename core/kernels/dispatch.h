/* Each family of kernels is a struct of function pointers. FAMILY_scalar.c defines the plain one,
 * and FAMILY_vector.c, compiled once per instruction set, defines the others. */
#ifndef TARN_KERNELS_DISPATCH_H
#define TARN_KERNELS_DISPATCH_H

#include <tarn/compute.h>

#if defined(__x86_64__)
#define EACH_VECTOR_KERNEL(X, family)                                                                        \
  X(family, sse2, TARN_KERNEL_SSE2) X(family, avx2, TARN_KERNEL_AVX2) X(family, avx512, TARN_KERNEL_AVX512)
#elif defined(__aarch64__) || defined(__arm__)
#define EACH_VECTOR_KERNEL(X, family) X(family, neon, TARN_KERNEL_NEON)
#elif defined(__wasm__)
#define EACH_VECTOR_KERNEL(X, family) X(family, wasm, TARN_KERNEL_WASM)
#else
#define EACH_VECTOR_KERNEL(X, family)
#endif

#define KERNELS_NAMED(family, isa) tarn_##family##_kernels_##isa
#define KERNELS_EXPANDED(family, isa) KERNELS_NAMED(family, isa)
#define KERNELS_EXTERN(family, isa, kernel) extern const family##_kernels KERNELS_NAMED(family, isa);
#define KERNELS_CHOICE(family, isa, kernel)                                                                  \
  if (resolved == (kernel)) return &KERNELS_NAMED(family, isa);

/* The name of the table that a vector source defines in this compilation. */
#define VECTOR_KERNELS(family) KERNELS_EXPANDED(family, TARN_ISA)

/* After `typedef struct {...} FAMILY_kernels`: declares the tables and FAMILY_kernels_for(kernel). */
#define DECLARE_KERNELS(family)                                                                              \
  KERNELS_EXTERN(family, scalar, TARN_KERNEL_SCALAR)                                                         \
  EACH_VECTOR_KERNEL(KERNELS_EXTERN, family)                                                                 \
  static inline const family##_kernels *family##_kernels_for(tarn_kernel kernel) {                           \
    tarn_kernel resolved = tarn_kernel_resolve(kernel);                                                      \
    EACH_VECTOR_KERNEL(KERNELS_CHOICE, family)                                                               \
    return &KERNELS_NAMED(family, scalar);                                                                   \
  }

#endif
