// Making and using rotations. Unlike the C library's sine and cosine, these give the same bits on every machine.
//
// They check nothing, and expect rotations of unit length, as Keel gives them. What is not finite gives a result that
// is not finite, which every other call refuses.
#ifndef KEEL_ROTATION_H
#define KEEL_ROTATION_H

#include "types.h"

// About an axis of any length but zero, by the right-hand rule: a positive angle about +Y turns +Z toward +X.
KEEL_API KeelQuat keel_rotation_about(KeelVec3 axis, float angle);

// `inner` and then `outer`, as for a shape's rotation within a body and that body's own.
KEEL_API KeelQuat keel_rotation_combine(KeelQuat outer, KeelQuat inner);

KEEL_API KeelQuat keel_rotation_inverse(KeelQuat rotation);

// With a body's rotation, this takes a vector from its axes to those of its space. So (0, 0, 1) gives its heading.
KEEL_API KeelVec3 keel_rotation_apply(KeelQuat rotation, KeelVec3 vector);

#endif
