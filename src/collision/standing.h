// How the two bodies of a contact stand to each other, in the axes that its manifold is in.
#pragma once

#include "state/state.h"

// In the order of the pair.
typedef struct Standing {
  KeelQuat rotation[2];
  KeelVec3 between; // from the first centre of mass to the second
  KeelVec3 travel;  // of the second relative to the first, in this step
  float swing;      // the most that turning adds to that
} Standing;

// For a contact that spans spaces. The others read it straight from the state.
Standing kl_standing_across(const State *state, uint32_t contact);
