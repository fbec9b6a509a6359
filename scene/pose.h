// Vectors, rotations and poses in doubles.
#pragma once

#include <keel/types.h>

#include <math.h>

typedef KeelPos Vector;

typedef struct Turn {
  Vector axis; // times the sine of half the angle
  double w;
} Turn;

#define NO_TURN ((Turn){.w = 1})

static inline Vector widen(KeelVec3 v) { return (Vector){v.x, v.y, v.z}; }
static inline KeelVec3 narrow(Vector v) { return (KeelVec3){(float)v.x, (float)v.y, (float)v.z}; }
static inline Vector plus(Vector a, Vector b) { return (Vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vector minus(Vector a, Vector b) { return (Vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vector times(Vector v, double factor) { return (Vector){v.x * factor, v.y * factor, v.z * factor}; }
static inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length_of(Vector v) { return sqrt(dot(v, v)); }
static inline bool is_zero(Vector v) { return v.x == 0 && v.y == 0 && v.z == 0; }

static inline Vector cross(Vector a, Vector b) {
  return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Turn normalized(Turn turn) {
  double size = sqrt(dot(turn.axis, turn.axis) + turn.w * turn.w);
  return (Turn){times(turn.axis, 1 / size), turn.w / size};
}

static inline Turn turn_of(KeelQuat q) { return normalized((Turn){{q.x, q.y, q.z}, q.w}); }
static inline Turn inverse(Turn turn) { return (Turn){times(turn.axis, -1), turn.w}; }

static inline KeelQuat quat_of(Turn turn) {
  return (KeelQuat){(float)turn.axis.x, (float)turn.axis.y, (float)turn.axis.z, (float)turn.w};
}

static inline Turn compose(Turn second, Turn first) {
  Vector axis = plus(plus(times(first.axis, second.w), times(second.axis, first.w)), cross(second.axis, first.axis));
  return (Turn){axis, second.w * first.w - dot(second.axis, first.axis)};
}

static inline Vector rotate(Turn turn, Vector v) {
  Vector once = cross(turn.axis, v), twice = cross(turn.axis, once);
  return plus(v, times(plus(times(once, turn.w), twice), 2));
}
