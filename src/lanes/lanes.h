// The algebra of math/algebra.h on LANES floats at once.
//
// Every operation rounds as its scalar form does and keeps to its own lane, so the width never shows in a result.
#pragma once

#include "lanes/four.h"
#include "lanes/wide.h"

#include <keel/types.h>

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define EACH_LANE(lane)                                                                                                \
  UNROLLED                                                                                                             \
  for (int lane = 0; (lane) < LANES; (lane)++)
// NOLINTEND(bugprone-macro-parentheses)

typedef float Real __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES))); // all ones or all zeros in each lane

typedef uint32_t Bits __attribute__((vector_size(4 * LANES)));

typedef struct Vec3 {
  Real x, y, z;
} Vec3;

typedef struct Quat {
  Real x, y, z, w;
} Quat;

INLINE Real splat(float value) { return value - (Real){0}; }
INLINE Real absolute(Real a) { return (Real)((Mask)a & INT32_MAX); }

#if LANES == 16
INLINE uint32_t lane_bits(Mask mask) { return _mm512_movepi32_mask((__m512i)mask); }
INLINE Real minimum(Real a, Real b) { return _mm512_min_ps(a, b); }
INLINE Real maximum(Real a, Real b) { return _mm512_max_ps(a, b); }
INLINE Real square_root(Real a) { return _mm512_sqrt_ps(a); }
#elif LANES == 8
INLINE uint32_t lane_bits(Mask mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }
INLINE Real minimum(Real a, Real b) { return _mm256_min_ps(a, b); }
INLINE Real maximum(Real a, Real b) { return _mm256_max_ps(a, b); }
INLINE Real square_root(Real a) { return _mm256_sqrt_ps(a); }
#elif LANES == 4
INLINE uint32_t lane_bits(Mask mask) { return four_bits(mask); }
INLINE Real minimum(Real a, Real b) { return four_minimum(a, b); }
INLINE Real maximum(Real a, Real b) { return four_maximum(a, b); }
INLINE Real square_root(Real a) { return four_square_root(a); }
#else
INLINE uint32_t lane_bits(Mask mask) { return mask[0] != 0; }
INLINE Real minimum(Real a, Real b) { return a[0] < b[0] ? a : b; }
INLINE Real maximum(Real a, Real b) { return a[0] > b[0] ? a : b; }
INLINE Real square_root(Real a) { return (Real){__builtin_sqrtf(a[0])}; }
#endif

INLINE Real choose(Mask mask, Real a, Real b) {
#if LANES == 8
  return _mm256_blendv_ps(b, a, (__m256)mask);
#else
  return (Real)((mask & (Mask)a) | (~mask & (Mask)b));
#endif
}

INLINE bool any(Mask mask) { return lane_bits(mask) != 0; }

// `value` where the mask is set, else zero.
INLINE Real only(Mask mask, Real value) { return (Real)(mask & (Mask)value); }

// 1 or -1, and 1 for either zero.
INLINE Real sign_of(Real value) { return choose(value < 0.0f, splat(-1), splat(1)); }

#include "math/algebra.h"
