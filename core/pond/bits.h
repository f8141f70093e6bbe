/* Rows of bits, 32 to a word, lowest bit first. */
#ifndef TARN_POND_BITS_H
#define TARN_POND_BITS_H

#include "pond/integers.h"

enum { WORD_BITS = 32 };

static inline bool bit_at(const uint32_t *bits, int index) {
  return bits[(unsigned)index / WORD_BITS] >> (unsigned)index % WORD_BITS & 1;
}

static inline void fill_bits(uint32_t *bits, tarn_span span, bool value) {
  for (unsigned at = span.begin; (int)at < span.end; at = (at | (WORD_BITS - 1)) + 1) {
    uint32_t mask = UINT32_MAX >> larger(WORD_BITS - (span.end - (int)at), 0) << at % WORD_BITS;
    bits[at / WORD_BITS] = value ? bits[at / WORD_BITS] | mask : bits[at / WORD_BITS] & ~mask;
  }
}

/* The first index in the span whose bit is `value`, or the span's end. */
static inline int find_bit(const uint32_t *bits, tarn_span span, bool value) {
  for (unsigned at = span.begin; (int)at < span.end; at = (at | (WORD_BITS - 1)) + 1) {
    uint32_t found = (value ? bits[at / WORD_BITS] : ~bits[at / WORD_BITS]) >> at % WORD_BITS;
    if (found) return smaller((int)at + __builtin_ctz(found), span.end);
  }
  return span.end;
}

/* The first run of bits equal to `value` in the span; empty if there is none. */
static inline tarn_span find_run(const uint32_t *bits, tarn_span span, bool value) {
  int begin = find_bit(bits, span, value);
  return (tarn_span){begin, find_bit(bits, (tarn_span){begin, span.end}, !value)};
}

/* Repeats the statement that follows for each run of `value` among bits `first` to `limit - 1`. */
#define FOR_EACH_RUN(run, bits, first, limit, value)                                                         \
  for (tarn_span run = find_run(bits, (tarn_span){first, limit}, value); !span_is_empty(run);                \
       (run) = find_run(bits, (tarn_span){(run).end, limit}, value))

#endif
