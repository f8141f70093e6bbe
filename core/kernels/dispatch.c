#include <tarn/compute.h>

#include <string.h>
#if defined(__arm__)
#include <sys/auxv.h>
#endif

static const char *const names[TARN_KERNEL_COUNT] = {"auto",   "scalar", "sse2", "avx2",
                                                     "avx512", "neon",   "wasm"};

const char *tarn_kernel_name(tarn_kernel kernel) {
  return (unsigned)kernel < TARN_KERNEL_COUNT ? names[kernel] : "unknown";
}

tarn_status tarn_kernel_from_name(const char *name, tarn_kernel *kernel) {
  for (int candidate = 0; candidate < TARN_KERNEL_COUNT; candidate++) {
    if (strcmp(name, names[candidate]) != 0) continue;
    *kernel = (tarn_kernel)candidate;
    return TARN_OK;
  }
  return TARN_ERROR_KERNEL;
}

bool tarn_kernel_available(tarn_kernel kernel) {
  switch (kernel) {
#if defined(__x86_64__)
  case TARN_KERNEL_AVX512:
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq");
  case TARN_KERNEL_AVX2:
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  case TARN_KERNEL_SSE2:
#elif defined(__arm__)
  case TARN_KERNEL_NEON:
    return getauxval(AT_HWCAP) & HWCAP_ARM_NEON;
#elif defined(__aarch64__)
  case TARN_KERNEL_NEON:
#elif defined(__wasm__)
  case TARN_KERNEL_WASM:
#endif
  case TARN_KERNEL_AUTO:
  case TARN_KERNEL_SCALAR:
    return true;
  default:
    return false;
  }
}

tarn_kernel tarn_kernel_resolve(tarn_kernel kernel) {
  if (kernel != TARN_KERNEL_AUTO) return kernel;
  int widest = TARN_KERNEL_COUNT - 1;
  while (!tarn_kernel_available((tarn_kernel)widest)) widest--;
  return (tarn_kernel)widest;
}
