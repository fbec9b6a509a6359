// Checks on the numbers that users pass in. Each names the argument in `error`, which may be null.
#pragma once

#include "base/error.h"
#include "math/scalar.h"

MUST_USE KeelStatus kl_judge_range(KeelError *error, const char *name, double value, double low, double high);
MUST_USE KeelStatus kl_refuse_pos(KeelError *error, const char *name, const KeelPos *value, double limit);

MUST_USE INLINE KeelStatus kl_check_range(KeelError *error, const char *name, double value, double low, double high) {
  return value >= low && value <= high ? KEEL_OK : kl_judge_range(error, name, value, low, high);
}
MUST_USE INLINE KeelStatus kl_check_pos(KeelError *error, const char *name, KeelPos value, double limit) {
  return pos_within(value, limit) ? KEEL_OK : kl_refuse_pos(error, name, &(KeelPos){value.x, value.y, value.z}, limit);
}
MUST_USE KeelStatus kl_check_size(KeelError *error, const char *name, Vec3 size);

// Also normalises it.
MUST_USE KeelStatus kl_check_rotation(KeelError *error, const char *name, Quat *rotation);

MUST_USE static inline KeelStatus check_vector(KeelError *error, const char *name, Vec3 value, double limit) {
  return kl_check_pos(error, name, pos_from(value), limit);
}
