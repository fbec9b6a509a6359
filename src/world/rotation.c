// The core's own algebra of rotations, for users.
#include "base/float_mode.h"
#include "math/scalar.h"

#include <keel/rotation.h>

KeelQuat keel_rotation_about(KeelVec3 axis, float angle) {
  USE_OUR_FLOAT_MODE;
  KeelPos wide = pos_from(axis); // whose square neither overflows nor vanishes
  return kl_rotation_by(pos_narrow(pos_scale(wide, angle / pos_length(wide))));
}

KeelQuat keel_rotation_combine(KeelQuat outer, KeelQuat inner) {
  USE_OUR_FLOAT_MODE;
  return normalize(compose(outer, inner));
}

KeelQuat keel_rotation_inverse(KeelQuat rotation) { return conjugate(rotation); }

KeelVec3 keel_rotation_apply(KeelQuat rotation, KeelVec3 vector) {
  USE_OUR_FLOAT_MODE;
  return rotate(rotation, vector);
}
