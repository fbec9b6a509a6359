// Rays against one shape, in its axes.
#pragma once

#include "geometry/asset.h"

// Where a ray or a probe meets a shape.
typedef struct Meeting {
  float distance; // travelled; or, for a probe that stands still, between the surfaces
  Vec3 normal;    // away from the shape, of any length
  Vec3 point;     // on the shape; not filled for a ray
  uint32_t triangle, material;
} Meeting;

// The stretch of a line that is inside something, as distances along it. Empty if it leaves before it enters.
typedef struct Passage {
  float enter, leave;
} Passage;

// A limit with room for rounding, so that cutting a search short at it loses nothing that would have tied.
INLINE float widened(float limit) { return limit * 1.00001f; }

// For a vector of any length that a float can hold.
INLINE Vec3 unit_or_zero(Vec3 a) { return is_zero(a) ? a : pos_narrow(pos_direction(pos_from(a))); }

// The inverse of a component of a unit direction. It is finite, so that a distance of zero times it is not NaN.
INLINE float steepness(float along) { return 1 / __builtin_copysignf(maximum(absolute(along), 1e-20f), along); }
INLINE Vec3 steepness3(Vec3 along) { return vec3(steepness(along.x), steepness(along.y), steepness(along.z)); }

// Through a box about the origin. `entries` takes where the line enters the slab of each axis.
INLINE Passage box_passage(Vec3 half, Vec3 origin, Vec3 steep, Vec3 *entries) {
  Vec3 low = multiply(sub(negate(half), origin), steep), high = multiply(sub(half, origin), steep);
  *entries = minimum3(low, high);
  return (Passage){largest(*entries), -largest(negate(maximum3(low, high)))};
}

// Where a ray with a unit direction enters the shape from outside, no farther than `limit`.
bool kl_ray_touch(const Geometry *shape, Vec3 origin, Vec3 direction, float limit, Meeting *touch);
