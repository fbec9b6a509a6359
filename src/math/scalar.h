// The algebra of math/algebra.h on single floats, and what only scalar code needs.
#pragma once

#include "base/compiler.h"
#include "math/position.h"

typedef float Real;
typedef bool Mask;
typedef KeelVec3 Vec3;
typedef KeelQuat Quat;

INLINE Real splat(float value) { return value; }
INLINE Real choose(Mask mask, Real a, Real b) { return mask ? a : b; }
INLINE Real minimum(Real a, Real b) { return a < b ? a : b; }
INLINE Real maximum(Real a, Real b) { return a > b ? a : b; }
INLINE Real absolute(Real a) { return __builtin_fabsf(a); }
INLINE Real square_root(Real a) { return __builtin_sqrtf(a); }

#include "math/algebra.h"

#define PI 3.14159265358979323846

static inline bool is_zero(Vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }
static inline bool same3(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline float component(Vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

static inline Vec3 unit_along(int axis) {
  static const Vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  return units[axis];
}

// The eigenvalues of a matrix, and the rotation whose axes are its eigenvectors. An axis that has no products with the
// others stays where it is.
void kl_diagonalize(Symmetric matrix, Vec3 *values, Quat *axes);

// The rotation about `turn` by its length, however long.
Quat kl_rotation_by(Vec3 turn);

// The axis of a rotation times its angle, the short way round.
Vec3 kl_rotation_vector(Quat rotation);
