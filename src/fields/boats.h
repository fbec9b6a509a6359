// What fluids do to a boat's hull and parts in one step.
#pragma once

#include "fields/soaking.h"

// With its rotation part of the way through the step. Adds to its pending changes and to its Burden. Returns whether a
// propeller drives it.
bool kl_sail(State *state, uint32_t body, Quat rotation, const Baths *baths);
