// Checking materials, for shapes and for assets alike.
#include "geometry/material.h"

#include "base/error.h"
#include "math/limits.h"

KeelMaterial keel_material(void) { return (KeelMaterial)USUAL_MATERIAL; }

static KeelStatus check_combine(KeelError *error, const char *name, KeelCombine combine) {
  if ((unsigned)combine <= KEEL_COMBINE_AVERAGE) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is %d, which is not a KeelCombine", name, (int)combine);
}

KeelStatus kl_check_material(KeelError *error, KeelMaterial material) {
  TRY(kl_check_range(error, "density", material.density, 0, KEEL_MAX_DENSITY));
  TRY(kl_check_range(error, "friction", material.friction, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "restitution", material.restitution, 0, 1));
  TRY(kl_check_range(error, "rolling_resistance", material.rolling_resistance, 0, KEEL_MAX_COEFFICIENT));
  TRY(check_vector(error, "surface_velocity", material.surface_velocity, KEEL_MAX_SPEED));
  TRY(check_combine(error, "friction_combine", material.friction_combine));
  return check_combine(error, "restitution_combine", material.restitution_combine);
}
