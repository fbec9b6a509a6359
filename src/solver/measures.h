// The eight measures of a joint, written once for single floats and for lanes of them.
//
// Include math/scalar.h or lanes/lanes.h first.
#pragma once

#include <keel/joint.h>

#define WHOLE_TURN 6.28318531f

// Mount a as b's mount sees it.
typedef struct Stance {
  Vec3 offset;
  Quat turn;
} Stance;

// The measure changes at the dot product of `direction` with the relative velocity, or for an angle, the relative spin.
typedef struct Reading {
  Real value;
  Vec3 direction;
} Reading;

INLINE bool is_angle(uint32_t measure) { return measure >= KEEL_ANGLE_X && measure != KEEL_DISTANCE; }

// The angle of the rotation whose quaternion has these parts; `cosine` is not negative. Halves it twice more, after
// which a short series is enough.
INLINE Real angle_from_half(Real sine, Real cosine) {
  Real run = cosine + square_root(sine * sine + cosine * cosine);
  Real tangent = sine / (run + square_root(sine * sine + run * run) + 1e-30f), square = tangent * tangent;
  Real tail = 1.0f / 7 - square * (1.0f / 9 - square * (1.0f / 11 - square * (1.0f / 15)));
  return 8.0f * tangent * (1.0f - square * (1.0f / 3 - square * (1.0f / 5 - square * tail)));
}

// The angle, give or take whole turns, that is nearest `near`.
INLINE Real unwind(Real angle, Real near) {
  const float rounder = 12582912; // 1.5 x 2^23, beside which a float holds no fraction
  return angle + WHOLE_TURN * (((near - angle) * (1 / WHOLE_TURN) + rounder) - rounder);
}

INLINE Quat short_way(Quat turn) { return choose4(turn.w < 0.0f, quat(negate(xyz(turn)), -turn.w), turn); }

// The axis times the sine of the turn that is left when the twist about the uncounted axis, if any, is taken out.
// `counted` is 1 or 0 for each axis.
INLINE Vec3 swing_vector(Quat turn, Vec3 counted) {
  Vec3 swing = multiply(xyz(turn), counted), twist = sub(xyz(turn), swing);
  return scale(add_scaled(cross(twist, swing), swing, turn.w), splat(2));
}

INLINE Reading read_length(Vec3 vector) {
  Real size = length(vector);
  return (Reading){size, scale(vector, inverse_above(size, splat(1e-12f)))};
}

INLINE Reading read_swing(Quat turn, Vec3 counted) {
  Vec3 swing = multiply(xyz(turn), counted), twist = sub(xyz(turn), swing);
  return (Reading){angle_from_half(length(swing), square_root(turn.w * turn.w + dot(twist, twist))),
                   read_length(swing_vector(turn, counted)).direction};
}

// About X. Half a turn of swing leaves no twist to speak of, so the direction is kept finite there.
INLINE Reading read_twist(Quat q, Real near) {
  Real factor = 1.0f / maximum(q.w * q.w + q.x * q.x, splat(0.01f));
  return (Reading){unwind(angle_from_half(q.x, q.w), near),
                   vec3(splat(1), (q.w * q.z + q.x * q.y) * factor, (q.x * q.z - q.w * q.y) * factor)};
}

INLINE Vec3 cycle(Vec3 v) { return vec3(v.y, v.z, v.x); }

// `counted` is for the distance and the swing, and `near` for the three angles. The turn must be the short way.
INLINE Reading take_measure(uint32_t measure, const Stance *stance, Vec3 counted, Real near) {
  Real zero = splat(0), one = splat(1);
  switch (measure) {
  case KEEL_TRAVEL_X: return (Reading){stance->offset.x, vec3(one, zero, zero)};
  case KEEL_TRAVEL_Y: return (Reading){stance->offset.y, vec3(zero, one, zero)};
  case KEEL_TRAVEL_Z: return (Reading){stance->offset.z, vec3(zero, zero, one)};
  case KEEL_DISTANCE: return read_length(multiply(stance->offset, counted));
  case KEEL_SWING: return read_swing(stance->turn, counted);
  default: break;
  }
  Vec3 parts = xyz(stance->turn);
  for (uint32_t axis = KEEL_ANGLE_X; axis < measure; axis++) parts = cycle(parts);
  Reading reading = read_twist(quat(parts, stance->turn.w), near);
  for (uint32_t axis = KEEL_ANGLE_X; axis < measure; axis++) reading.direction = cycle(cycle(reading.direction));
  return reading;
}
