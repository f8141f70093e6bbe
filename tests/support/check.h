/* A test is `TEST(what_holds) { ... }` in any file of a test program; nothing lists them. */
#ifndef TARN_TESTS_CHECK_H
#define TARN_TESTS_CHECK_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#include <tarn/compute.h>

void check_register(const char *name, void (*test)(void));
[[noreturn, gnu::format(printf, 3, 4)]] void check_fail(const char *file, int line, const char *format, ...);

/* Seeded from the test's name, so a test draws the same numbers alone as among others. */
uint32_t random_bits(void);
int random_between(int least, int most);

#define TEST(name)                                                                                           \
  static void name(void);                                                                                    \
  [[gnu::constructor]] static void register_##name(void) {                                                   \
    check_register(#name, name);                                                                             \
  }                                                                                                          \
  static void name(void)

#define CHECK_THAT(condition, ...) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, __VA_ARGS__))
#define CHECK(condition) CHECK_THAT(condition, "%s", #condition)
#define CHECK_OK(call) CHECK_STATUS(call, TARN_OK)

#define CHECK_STATUS(call, expected)                                                                         \
  do {                                                                                                       \
    tarn_status got = (call);                                                                                \
    CHECK_THAT(got == (expected), "%s: %s", #call, tarn_status_message(got));                                \
  } while (0)

#define CHECK_EQUAL(actual, expected)                                                                        \
  do {                                                                                                       \
    long long got = (long long)(actual), wanted = (long long)(expected);                                     \
    CHECK_THAT(got == wanted, "%s is %lld, not %lld", #actual, got, wanted);                                 \
  } while (0)

#define CHECK_NEAR(actual, expected, tolerance)                                                              \
  do {                                                                                                       \
    double got = (actual), wanted = (expected);                                                              \
    CHECK_THAT(fabs(got - wanted) <= (tolerance), "%s is %.9g, not %.9g", #actual, got, wanted);             \
  } while (0)

#define CHECK_CONTAINS(text, part) CHECK_THAT(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)

/* Repeats the statement that follows for each kernel that this CPU can run. */
#define FOR_EACH_KERNEL(name)                                                                                \
  for (tarn_kernel name = TARN_KERNEL_SCALAR; (name) < TARN_KERNEL_COUNT; (name)++)                          \
    if (tarn_kernel_available(name))

#endif
