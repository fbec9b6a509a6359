// The few things that we ask of GCC and Clang beyond C17.
#pragma once

// For kernels, whose constant arguments pick a specialised copy and whose vectors must stay in registers.
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

#define MUST_USE __attribute__((warn_unused_result))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CACHE_LINE = 64 };
