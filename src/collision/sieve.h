// What passes between the wide stages of collision and the rest of the step.
#pragma once

#include "state/state.h"

typedef struct BodyPair {
  uint32_t body[2];
} BodyPair;

// Each keeps, in their order, the pairs that may meet while their proxies hold, and returns how many. The first goes by
// the spheres around bodies, and is only a filter for the second.
typedef struct Sieves {
  uint32_t (*bodies)(const State *state, BodyPair *pairs, uint32_t count);
  uint32_t (*shapes)(const State *state, Pair *pairs, uint32_t count);
} Sieves;

// What the narrow phase has to tell besides its marks.
typedef struct Tidings {
  uint32_t effort; // about how long it took, in tests of whether a manifold holds
  bool outgrown;   // some contact has more points than the solver had room for
} Tidings;
