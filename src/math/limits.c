// Checks on the numbers that users pass in.
#include "math/limits.h"

KeelStatus kl_judge_range(KeelError *error, const char *name, double value, double low, double high) {
  // A limit is met by the float that is nearest to it, on whichever side that falls.
  if ((value >= low || value == (float)low) && (value <= high || value == (float)high)) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is %g, but must be from %g to %g", name, value, low, high);
}

KeelStatus kl_refuse_pos(KeelError *error, const char *name, const KeelPos *value, double limit) {
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is (%g, %g, %g), but must be finite and within %g of zero", name,
                 value->x, value->y, value->z, limit);
}

KeelStatus kl_check_size(KeelError *error, const char *name, Vec3 size) {
  for (int axis = 0; axis < 3; axis++) {
    if (kl_check_range(NULL, name, component(size, axis), KEEL_MIN_SIZE, KEEL_MAX_SIZE) == KEEL_OK) continue;
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is (%g, %g, %g), but each must be from %g to %g", name, size.x,
                   size.y, size.z, KEEL_MIN_SIZE, KEEL_MAX_SIZE);
  }
  return KEEL_OK;
}

KeelStatus kl_check_rotation(KeelError *error, const char *name, Quat *rotation) {
  // One that is already of unit length keeps its bits, so that writing back what was read changes nothing.
  if (absolute(dot(xyz(*rotation), xyz(*rotation)) + rotation->w * rotation->w - 1) < 7e-7f) {
    *rotation = snap4(*rotation);
    return KEEL_OK;
  }
  KeelPos axis = pos_from(xyz(*rotation));
  double w = rotation->w, size = __builtin_sqrt(pos_dot(axis, axis) + w * w);
  if (!(size > 0 && __builtin_isfinite(size)))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is (%g, %g, %g, %g), but a quaternion must be finite and not zero",
                   name, axis.x, axis.y, axis.z, w);
  *rotation = snap4(quat(pos_narrow(pos_scale(axis, 1 / size)), (float)(w / size)));
  return KEEL_OK;
}
