// Vector and rotation maths in doubles, with which tests work out what to expect apart from the engine's own maths.
#ifndef KEEL_TESTS_VECTOR_H
#define KEEL_TESTS_VECTOR_H

#include <keel/types.h>

#include <math.h>

#define PI 3.14159265358979323846

typedef KeelPos Vector;

#define ZERO ((Vector){0, 0, 0})
#define AXIS_X ((Vector){1, 0, 0})
#define AXIS_Y ((Vector){0, 1, 0})
#define AXIS_Z ((Vector){0, 0, 1})
#define IDENTITY ((KeelQuat){0, 0, 0, 1})

static inline Vector vector(double x, double y, double z) { return (Vector){x, y, z}; }
static inline KeelVec3 vec3(double x, double y, double z) { return (KeelVec3){(float)x, (float)y, (float)z}; }
static inline Vector widen(KeelVec3 v) { return (Vector){v.x, v.y, v.z}; }
static inline KeelVec3 narrow(Vector v) { return vec3(v.x, v.y, v.z); }

static inline Vector add(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vector subtract(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vector multiply(Vector a, Vector b) { return (Vector){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Vector divide(Vector a, Vector b) { return (Vector){a.x / b.x, a.y / b.y, a.z / b.z}; }
static inline Vector scale(Vector v, double factor) { return (Vector){v.x * factor, v.y * factor, v.z * factor}; }
static inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length(Vector v) { return sqrt(dot(v, v)); }
static inline double distance(Vector a, Vector b) { return length(subtract(a, b)); }
static inline Vector unit(Vector v) { return scale(v, 1 / length(v)); }

static inline Vector cross(Vector a, Vector b) {
  return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double radians(double degrees) { return degrees * PI / 180; }

static inline KeelQuat turn(Vector axis, double angle) {
  KeelVec3 part = narrow(scale(unit(axis), sin(angle / 2)));
  return (KeelQuat){part.x, part.y, part.z, (float)cos(angle / 2)};
}

static inline KeelQuat inverse(KeelQuat q) { return (KeelQuat){-q.x, -q.y, -q.z, q.w}; }

// The rotation that applies `second` after `first`.
static inline KeelQuat compose(KeelQuat second, KeelQuat first) {
  Vector a = {second.x, second.y, second.z};
  Vector b = {first.x, first.y, first.z};
  KeelVec3 part = narrow(add(add(scale(b, second.w), scale(a, first.w)), cross(a, b)));
  return (KeelQuat){part.x, part.y, part.z, (float)((double)second.w * first.w - dot(a, b))};
}

static inline Vector rotate(KeelQuat q, Vector v) {
  Vector axis = {q.x, q.y, q.z};
  Vector twice = scale(cross(axis, v), 2 / (dot(axis, axis) + (double)q.w * q.w));
  return add(add(v, scale(twice, q.w)), cross(axis, twice));
}

static inline Vector unrotate(KeelQuat q, Vector v) { return rotate(inverse(q), v); }

// The angle of the shortest turn from one rotation to the other.
static inline double angle_between(KeelQuat a, KeelQuat b) {
  KeelQuat between = compose(inverse(a), b);
  return 2 * atan2(length(vector(between.x, between.y, between.z)), fabs((double)between.w));
}

#endif
