// The gravity at a point, from its space and the zones that hold it.
#pragma once

#include "fields/atlas.h"

// For a point `lead` seconds into the step. The zones on `body` are passed over. Returns whether any zone holds it.
bool kl_gravity_at(const State *state, const Atlas *atlas, uint32_t space, KeelPos point, float lead, uint32_t body,
                   Vec3 *gravity);
