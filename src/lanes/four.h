// Four floats, which every supported processor handles at once.
#pragma once

#include "base/compiler.h"

#include <keel/types.h>

#include <stdint.h>
#include <string.h>

#if defined(__AVX__)
#include <immintrin.h>
#elif defined(__x86_64__)
#include <emmintrin.h> // the header above takes longer to compile than most files do
#elif defined(__wasm__)
#include <wasm_simd128.h>
#else
#include <arm_neon.h>
#endif

typedef float Four __attribute__((vector_size(16)));
typedef int32_t FourMask __attribute__((vector_size(16)));

INLINE Four four_of(float value) { return (Four){value, value, value, value}; }
INLINE Four four_from(KeelVec3 v) { return (Four){v.x, v.y, v.z, 0}; }
INLINE KeelVec3 four_xyz(Four v) { return (KeelVec3){v[0], v[1], v[2]}; }
INLINE Four four_pick(FourMask mask, Four a, Four b) { return (Four)((mask & (FourMask)a) | (~mask & (FourMask)b)); }

INLINE Four four_load(const void *address) {
  Four four;
  memcpy(&four, address, sizeof four);
  return four;
}

INLINE void four_store(void *address, Four four) { memcpy(address, &four, sizeof four); }

// One bit for each lane that is set.
INLINE uint32_t four_bits(FourMask mask) {
#if defined(__x86_64__)
  return (uint32_t)_mm_movemask_ps((__m128)mask);
#elif defined(__wasm__)
  return (uint32_t)wasm_i32x4_bitmask(mask);
#else
  return (uint32_t)vaddvq_s32(mask & (FourMask){1, 2, 4, 8});
#endif
}

// Either zero may come back when the two are zeros of opposite signs.
INLINE Four four_minimum(Four a, Four b) {
#if defined(__x86_64__)
  return _mm_min_ps(a, b);
#elif defined(__wasm__)
  return (Four)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
  return vminq_f32(a, b);
#endif
}

INLINE Four four_maximum(Four a, Four b) {
#if defined(__x86_64__)
  return _mm_max_ps(a, b);
#elif defined(__wasm__)
  return (Four)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
  return vmaxq_f32(a, b);
#endif
}

INLINE Four four_absolute(Four a) { return (Four)((FourMask)a & INT32_MAX); }

INLINE Four four_clamp(Four a, float low, float high) {
  return four_minimum(four_maximum(a, four_of(low)), four_of(high));
}

// The opposite of four_bits.
INLINE FourMask four_lanes(uint32_t bits) { return ((FourMask){1, 2, 4, 8} & (int32_t)bits) != 0; }

// In every lane.
INLINE Four four_least(Four a) {
  a = four_minimum(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
  return four_minimum(a, __builtin_shufflevector(a, a, 1, 0, 3, 2));
}

// The first of those that are least.
INLINE int four_least_lane(Four a) { return __builtin_ctz(four_bits(a == four_least(a)) | 8); }

INLINE Four four_square_root(Four a) {
#if defined(__x86_64__)
  return _mm_sqrt_ps(a);
#elif defined(__wasm__)
  return (Four)wasm_f32x4_sqrt((v128_t)a);
#else
  return vsqrtq_f32(a);
#endif
}
