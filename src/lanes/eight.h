// As much of eight floats as this width takes at once, for code that is wide within one item and not across items.
#pragma once

#include "lanes/four.h"

#if LANES >= 8
enum { PART = 8 };
typedef float Part __attribute__((vector_size(32)));
typedef int32_t PartMask __attribute__((vector_size(32)));

INLINE uint32_t part_bits(PartMask mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }
INLINE Part part_minimum(Part a, Part b) { return _mm256_min_ps(a, b); }
INLINE Part part_maximum(Part a, Part b) { return _mm256_max_ps(a, b); }
INLINE Part part_square_root(Part a) { return _mm256_sqrt_ps(a); }
#else
enum { PART = 4 };
typedef Four Part;
typedef FourMask PartMask;

INLINE uint32_t part_bits(PartMask mask) { return four_bits(mask); }
INLINE Part part_minimum(Part a, Part b) { return four_minimum(a, b); }
INLINE Part part_maximum(Part a, Part b) { return four_maximum(a, b); }
INLINE Part part_square_root(Part a) { return four_square_root(a); }
#endif

INLINE Part part_of(float value) { return value - (Part){0}; }

INLINE Part part_load(const void *address) {
  Part part;
  memcpy(&part, address, sizeof part);
  return part;
}

INLINE void part_store(void *address, Part part) { memcpy(address, &part, sizeof part); }
