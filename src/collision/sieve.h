// What the search for pairs asks of the wide code.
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
