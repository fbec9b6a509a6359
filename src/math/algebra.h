// Vectors, rotations and symmetric matrices, written once for single floats and for lanes of them.
//
// Include math/scalar.h or lanes/lanes.h, never both and never this. Each defines Real, Mask, Vec3 and Quat, and the
// operations splat, choose, minimum, maximum, absolute and square_root, and then includes this file.
#pragma once

// The columns of a rotation: where it takes each axis.
typedef struct Axes {
  Vec3 x, y, z;
} Axes;

typedef struct Symmetric {
  Real xx, yy, zz, xy, xz, yz;
} Symmetric;

INLINE Real clamp(Real value, Real low, Real high) { return minimum(maximum(value, low), high); }

// Ends a decay before it reaches the denormals, which are slow, and turns -0 into 0, which state must not hold.
INLINE Real snap(Real value) { return choose(absolute(value) < 1e-15f, splat(0), value); }

// 1 / value where value is above `least`, else 0.
INLINE Real inverse_above(Real value, Real least) { return choose(value > least, 1.0f / value, splat(0)); }

INLINE Vec3 vec3(Real x, Real y, Real z) { return (Vec3){x, y, z}; }
INLINE Vec3 uniform(Real value) { return vec3(value, value, value); }
INLINE Vec3 zero3(void) { return uniform(splat(0)); }
INLINE Vec3 add(Vec3 a, Vec3 b) { return vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
INLINE Vec3 sub(Vec3 a, Vec3 b) { return vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
INLINE Vec3 negate(Vec3 a) { return vec3(-a.x, -a.y, -a.z); }
INLINE Vec3 scale(Vec3 a, Real factor) { return vec3(a.x * factor, a.y * factor, a.z * factor); }
INLINE Vec3 add_scaled(Vec3 a, Vec3 b, Real factor) { return add(a, scale(b, factor)); }
INLINE Vec3 multiply(Vec3 a, Vec3 b) { return vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
INLINE Vec3 inverse3(Vec3 a) { return vec3(1.0f / a.x, 1.0f / a.y, 1.0f / a.z); }
INLINE Real dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Vec3 cross(Vec3 a, Vec3 b) { return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x); }
INLINE Real length(Vec3 a) { return square_root(dot(a, a)); }
INLINE Vec3 absolute3(Vec3 a) { return vec3(absolute(a.x), absolute(a.y), absolute(a.z)); }
INLINE Vec3 minimum3(Vec3 a, Vec3 b) { return vec3(minimum(a.x, b.x), minimum(a.y, b.y), minimum(a.z, b.z)); }
INLINE Vec3 maximum3(Vec3 a, Vec3 b) { return vec3(maximum(a.x, b.x), maximum(a.y, b.y), maximum(a.z, b.z)); }
INLINE Vec3 clamp3(Vec3 a, Vec3 half) { return minimum3(maximum3(a, negate(half)), half); }
INLINE Real largest(Vec3 a) { return maximum(maximum(a.x, a.y), a.z); }
INLINE Vec3 snap3(Vec3 a) { return vec3(snap(a.x), snap(a.y), snap(a.z)); }

INLINE Vec3 choose3(Mask mask, Vec3 a, Vec3 b) {
  return vec3(choose(mask, a.x, b.x), choose(mask, a.y, b.y), choose(mask, a.z, b.z));
}

// Zeroes the components of `a` where those of `weights` are zero.
INLINE Vec3 keep_where(Vec3 a, Vec3 weights) {
  Real zero = splat(0);
  return vec3(choose(weights.x > zero, a.x, zero), choose(weights.y > zero, a.y, zero),
              choose(weights.z > zero, a.z, zero));
}

INLINE Quat quat(Vec3 vector, Real w) { return (Quat){vector.x, vector.y, vector.z, w}; }
INLINE Vec3 xyz(Quat q) { return vec3(q.x, q.y, q.z); }
INLINE Quat identity(void) { return quat(zero3(), splat(1)); }
INLINE Quat conjugate(Quat q) { return quat(negate(xyz(q)), q.w); }
INLINE Quat snap4(Quat q) { return quat(snap3(xyz(q)), snap(q.w)); }
INLINE Quat choose4(Mask mask, Quat a, Quat b) { return quat(choose3(mask, xyz(a), xyz(b)), choose(mask, a.w, b.w)); }

INLINE Quat normalize(Quat q) {
  Real factor = 1.0f / square_root(dot(xyz(q), xyz(q)) + q.w * q.w);
  return quat(scale(xyz(q), factor), q.w * factor);
}

// Rotates by b, then by a.
INLINE Quat compose(Quat a, Quat b) {
  return quat(add(add_scaled(scale(xyz(b), a.w), xyz(a), b.w), cross(xyz(a), xyz(b))), a.w * b.w - dot(xyz(a), xyz(b)));
}

INLINE Vec3 rotate(Quat q, Vec3 v) {
  Vec3 twice = scale(cross(xyz(q), v), splat(2));
  return add(add_scaled(v, twice, q.w), cross(xyz(q), twice));
}

INLINE Vec3 unrotate(Quat q, Vec3 v) { return rotate(conjugate(q), v); }

// At least the distance by which turning from a to b moves a point 1 m from the centre.
INLINE Real chord(Quat a, Quat b) {
  Vec3 change = sub(xyz(a), xyz(b));
  return 2.0f * square_root(minimum(dot(change, change) + (a.w - b.w) * (a.w - b.w), splat(1)));
}

// The rotation about `turn` by its length, from Taylor series that are exact in floats up to half a radian.
INLINE Quat small_rotation(Vec3 turn) {
  Real square = dot(turn, turn);
  return quat(scale(turn, 0.5f - square * (1.0f / 48 - square * (1.0f / 3840))),
              1.0f - square * (1.0f / 8 - square * (1.0f / 384 - square * (1.0f / 46080))));
}

INLINE Axes axes_of(Quat q) {
  Real x = q.x + q.x, y = q.y + q.y, z = q.z + q.z;
  Real xx = q.x * x, yy = q.y * y, zz = q.z * z, xy = q.x * y, xz = q.x * z, yz = q.y * z;
  Real wx = q.w * x, wy = q.w * y, wz = q.w * z;
  return (Axes){vec3(1.0f - (yy + zz), xy + wz, xz - wy), vec3(xy - wz, 1.0f - (xx + zz), yz + wx),
                vec3(xz + wy, yz - wx, 1.0f - (xx + yy))};
}

// Right-handed axes whose z is the unit vector given (Duff and others, "Building an Orthonormal Basis, Revisited").
INLINE Axes axes_around(Vec3 z) {
  Real sign = choose(z.z < 0.0f, splat(-1), splat(1)), a = -1.0f / (sign + z.z), b = z.x * z.y * a;
  return (Axes){vec3(1.0f + sign * z.x * z.x * a, sign * b, -sign * z.x), vec3(b, sign + z.y * z.y * a, -z.y), z};
}

INLINE Vec3 from_axes(Axes axes, Vec3 v) {
  return add_scaled(add_scaled(scale(axes.x, v.x), axes.y, v.y), axes.z, v.z);
}

INLINE Vec3 into_axes(Axes axes, Vec3 v) { return vec3(dot(axes.x, v), dot(axes.y, v), dot(axes.z, v)); }

// The opposite rotation.
INLINE Axes transposed(Axes a) {
  return (Axes){vec3(a.x.x, a.y.x, a.z.x), vec3(a.x.y, a.y.y, a.z.y), vec3(a.x.z, a.y.z, a.z.z)};
}

// As they are seen from `outer`.
INLINE Axes axes_within(Axes outer, Axes axes) {
  return (Axes){into_axes(outer, axes.x), into_axes(outer, axes.y), into_axes(outer, axes.z)};
}

// The half extents of the bounds of a turned box.
INLINE Vec3 turned_extents(Axes axes, Vec3 half) {
  return from_axes((Axes){absolute3(axes.x), absolute3(axes.y), absolute3(axes.z)}, half);
}

INLINE Vec3 transform(Symmetric m, Vec3 v) {
  return vec3(m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
              m.xz * v.x + m.yz * v.y + m.zz * v.z);
}

INLINE Symmetric symmetric_add(Symmetric a, Symmetric b) {
  return (Symmetric){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

INLINE Symmetric symmetric_scale(Symmetric a, Real f) {
  return (Symmetric){a.xx * f, a.yy * f, a.zz * f, a.xy * f, a.xz * f, a.yz * f};
}

// The matrix that stretches along each of the axes by one component of `values`.
INLINE Symmetric symmetric_from(Axes axes, Vec3 values) {
  Axes rows = transposed(axes);
  Vec3 wide_x = multiply(rows.x, values), wide_y = multiply(rows.y, values), wide_z = multiply(rows.z, values);
  return (Symmetric){dot(wide_x, rows.x), dot(wide_y, rows.y), dot(wide_z, rows.z),
                     dot(wide_x, rows.y), dot(wide_x, rows.z), dot(wide_y, rows.z)};
}

// The same matrix after its own axes have been turned to these.
INLINE Symmetric symmetric_turned(Symmetric m, Axes axes) {
  Axes rows = transposed(axes);
  Vec3 wide_x = transform(m, rows.x), wide_y = transform(m, rows.y), wide_z = transform(m, rows.z);
  return (Symmetric){dot(wide_x, rows.x), dot(wide_y, rows.y), dot(wide_z, rows.z),
                     dot(wide_x, rows.y), dot(wide_x, rows.z), dot(wide_y, rows.z)};
}

// Euler's equations: how fast a free body's spin changes in its principal axes.
INLINE Vec3 precession(Vec3 gyration, Vec3 spin) {
  return multiply(gyration, vec3(spin.y * spin.z, spin.z * spin.x, spin.x * spin.y));
}

// How a point that is at `place` and moves at `velocity` in turning axes accelerates, beyond their origin.
INLINE Vec3 carried_acceleration(Vec3 spin, Vec3 spin_rate, Vec3 place, Vec3 velocity) {
  return add(cross(spin_rate, place), cross(spin, add_scaled(cross(spin, place), velocity, splat(2))));
}
