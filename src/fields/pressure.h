// What keeps lift from turning a body for ever where a fluid's boundary is not level.
#pragma once

#include "fields/soaking.h"

// The torque to add to that of lift at its centroid, for a body that has just been soaked at this rotation and feels
// this gravity. It is zero under a calm and level surface.
Vec3 kl_boundary_torque(const State *state, uint32_t body, Quat rotation, const Baths *baths, const Soaking *soaking,
                        Vec3 gravity);
