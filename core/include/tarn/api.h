/* Declarations between these two marks are libtarn's public API, in C and in C++. */
#ifndef TARN_API_H
#define TARN_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TARN_BEGIN_API _Pragma("GCC visibility push(default)") extern "C" {
#define TARN_END_API                                                                                         \
  }                                                                                                          \
  _Pragma("GCC visibility pop")
#else
#define TARN_BEGIN_API _Pragma("GCC visibility push(default)")
#define TARN_END_API _Pragma("GCC visibility pop")
#endif

#endif
