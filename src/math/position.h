// Vectors of doubles, for positions and linear velocities.
#pragma once

#include <keel/types.h>

static inline KeelPos pos_from(KeelVec3 v) { return (KeelPos){v.x, v.y, v.z}; }
static inline KeelVec3 pos_narrow(KeelPos p) { return (KeelVec3){(float)p.x, (float)p.y, (float)p.z}; }
static inline KeelPos pos_add(KeelPos a, KeelPos b) { return (KeelPos){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline KeelPos pos_sub(KeelPos a, KeelPos b) { return (KeelPos){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline KeelPos pos_scale(KeelPos a, double f) { return (KeelPos){a.x * f, a.y * f, a.z * f}; }
static inline double pos_dot(KeelPos a, KeelPos b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double pos_length(KeelPos a) { return __builtin_sqrt(pos_dot(a, a)); }
static inline KeelPos pos_direction(KeelPos a) { return pos_scale(a, 1 / pos_length(a)); }
static inline bool pos_is_zero(KeelPos a) { return a.x == 0 && a.y == 0 && a.z == 0; }

// From a to b, exact to a float however far out both are.
static inline KeelVec3 pos_between(KeelPos a, KeelPos b) { return pos_narrow(pos_sub(b, a)); }

static inline KeelPos pos_cross(KeelPos a, KeelPos b) {
  return (KeelPos){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// False for NaN.
static inline bool pos_within(KeelPos a, double limit) {
  return __builtin_fabs(a.x) <= limit && __builtin_fabs(a.y) <= limit && __builtin_fabs(a.z) <= limit;
}

// As `snap` does for floats.
static inline double snap_double(double value) { return __builtin_fabs(value) < 1e-15 ? 0 : value; }
static inline KeelPos pos_snap(KeelPos a) { return (KeelPos){snap_double(a.x), snap_double(a.y), snap_double(a.z)}; }

// Divides out the quaternion's length, which is 1 only to a float's precision.
static inline KeelPos pos_rotate(KeelQuat q, KeelPos v) {
  KeelPos axis = {q.x, q.y, q.z};
  double w = q.w;
  KeelPos twice = pos_scale(pos_cross(axis, v), 2 / (pos_dot(axis, axis) + w * w));
  return pos_add(pos_add(v, pos_scale(twice, w)), pos_cross(axis, twice));
}
