// The few things that we ask of GCC and Clang beyond C17.
#pragma once

// For kernels, whose constant arguments pick a specialised copy and whose vectors must stay in registers.
// SMALL_CODE is for those files of a WebAssembly module that matter more to its download than to its step.
#ifdef SMALL_CODE
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define UNROLLED _Pragma("GCC unroll 16")

// A WebAssembly module is a download, so it is COMPACT: it has one copy of code where other targets gain a little from
// several. BULKY is INLINE for a long function with several callers, which there share it. It is not for the
// passes of a substep: even a call that is never made costs them their registers.
#ifdef __wasm__
#define COMPACT 1
#define BULKY static __attribute__((noinline, unused))
#else
#define COMPACT 0
#define BULKY INLINE
#endif

#define MUST_USE __attribute__((warn_unused_result))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { CACHE_LINE = 64 };
