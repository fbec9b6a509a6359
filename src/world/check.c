// Checks on what users pass in.
#include "world/check.h"

KeelStatus kl_check_range(KeelError *error, const char *name, double value, double low, double high) {
  // A limit is met by the float that is nearest to it, on whichever side that falls.
  if ((value >= low || value == (float)low) && (value <= high || value == (float)high)) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is %g, but must be from %g to %g", name, value, low, high);
}

KeelStatus kl_check_pos(KeelError *error, const char *name, KeelPos value, double limit) {
  if (pos_within(value, limit)) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is (%g, %g, %g), but must be finite and within %g of zero", name,
                 value.x, value.y, value.z, limit);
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
  KeelPos axis = pos_from(xyz(*rotation));
  double w = rotation->w, size = __builtin_sqrt(pos_dot(axis, axis) + w * w);
  if (!(size > 0 && __builtin_isfinite(size)))
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is (%g, %g, %g, %g), but a quaternion must be finite and not zero",
                   name, axis.x, axis.y, axis.z, w);
  // One that is already of unit length keeps its bits, so that writing back what was read changes nothing.
  if (__builtin_fabs(size - 1) > 3e-7) *rotation = quat(pos_narrow(pos_scale(axis, 1 / size)), (float)(w / size));
  *rotation = snap4(*rotation);
  return KEEL_OK;
}

KeelStatus kl_check_pose(KeelError *error, KeelPos position, Quat *rotation) {
  TRY(kl_check_pos(error, "position", position, KEEL_MAX_POSITION));
  return kl_check_rotation(error, "rotation", rotation);
}

KeelStatus kl_check_velocities(KeelError *error, KeelBodyType type, KeelPos velocity, Vec3 spin) {
  TRY(kl_check_pos(error, "velocity", velocity, KEEL_MAX_SPEED));
  TRY(check_vector(error, "angular_velocity", spin, KEEL_MAX_SPIN));
  if (type != KEEL_STATIC || (pos_is_zero(velocity) && is_zero(spin))) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is not zero, but the body is static; a kinematic body can move",
                 is_zero(spin) ? "velocity" : "angular_velocity");
}

KeelStatus kl_reserve_rows(KeelWorld *world, Table *table, uint32_t count, const char *what) {
  KeelStatus status = kl_table_reserve(&world->memory, table, count);
  if (status == KEEL_LIMIT_REACHED)
    return kl_fail(&world->error, status, "a world holds at most %d %s", KEEL_MAX_OBJECTS, what);
  return status == KEEL_OK ? status : kl_fail(&world->error, status, "out of memory for more %s", what);
}

KeelStatus kl_bad_handle(KeelError *error, const char *name, uint64_t handle) {
  return kl_fail(error, KEEL_INVALID_HANDLE, "%s is %s", name,
                 handle ? "a stale handle: it was destroyed, or is not of this world" : "the null handle");
}

KeelStatus kl_fail_at(KeelError *error, size_t index) {
  KeelError cause = *error;
  return kl_fail(error, cause.status, "at index %zu: %s", index, cause.message);
}

KeelStatus kl_edit_bodies(KeelWorld *world, const KeelBody *handles, size_t count, const char *name,
                          const void *values) {
  TRY(edit_world(world));
  if (count && (!handles || !values))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "%s is null", handles ? name : "bodies");
  uint32_t body;
  for (size_t i = 0; i < count; i++)
    if (edit_body(world, handles[i], &body) != KEEL_OK) return kl_fail_at(&world->error, i);
  return KEEL_OK;
}
