// Standing a body upright against gravity.
#pragma once

#include "fields/atlas.h"

// Before its solve, with its rotation part of the way through the step. Adds to its pending spin or to its Burden.
void kl_urge_upright(State *state, uint32_t body, const Influencer *influencer, Quat rotation);

// After its solve.
void kl_force_upright(State *state, uint32_t body, const Influencer *influencer);
