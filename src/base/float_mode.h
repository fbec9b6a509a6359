// Keeps the host's floating-point mode out of our results: we round to nearest, keep denormals and never trap.
#pragma once

#include <stdint.h>

#if defined(__x86_64__)
typedef uint32_t FloatMode;
// MXCSR. Its low six bits only record exceptions.
enum { OUR_FLOAT_MODE = 0x1f80, FLOAT_STATUS_BITS = 0x3f };

static inline FloatMode float_mode_get(void) {
  FloatMode mode;
  __asm__ volatile("stmxcsr %0" : "=m"(mode) : : "memory");
  return mode;
}
static inline void float_mode_set(FloatMode mode) { __asm__ volatile("ldmxcsr %0" : : "m"(mode) : "memory"); }

#elif defined(__aarch64__)
typedef uint64_t FloatMode;
enum { OUR_FLOAT_MODE = 0, FLOAT_STATUS_BITS = 0 };

static inline FloatMode float_mode_get(void) {
  FloatMode mode;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode) : : "memory");
  return mode;
}
static inline void float_mode_set(FloatMode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }

#elif defined(__wasm__)
// WebAssembly has one mode, and it is ours.
typedef uint32_t FloatMode;
enum { OUR_FLOAT_MODE = 0, FLOAT_STATUS_BITS = 0 };

static inline FloatMode float_mode_get(void) { return OUR_FLOAT_MODE; }
static inline void float_mode_set(FloatMode mode) { (void)mode; }

#else
#error "Keel gives equal bits on x86-64, ARM64 and WebAssembly only"
#endif

static inline int float_mode_is_ours(FloatMode mode) {
  return (mode & ~(FloatMode)FLOAT_STATUS_BITS) == OUR_FLOAT_MODE;
}

static inline FloatMode float_mode_enter(void) {
  FloatMode host = float_mode_get();
  if (!float_mode_is_ours(host)) float_mode_set(OUR_FLOAT_MODE);
  return host;
}

static inline void float_mode_leave(const FloatMode *host) {
  if (!float_mode_is_ours(*host)) float_mode_set(*host);
}

// Opens every task, and every call that computes with floats. The host's mode comes back when the scope ends.
#define USE_OUR_FLOAT_MODE __attribute__((cleanup(float_mode_leave), unused)) FloatMode host_mode = float_mode_enter()
