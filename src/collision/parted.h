// Pairs that span spaces.
#pragma once

#include "state/state.h"

// For a pair whose bodies are in different spaces, where proxies say nothing: whether they may meet in this step.
bool kl_pair_is_near_across(const State *state, const Pair *pair);

static inline bool pair_spans(const State *state, const Pair *pair) {
  return state->bodies.links[pair->body[0]].space != state->bodies.links[pair->body[1]].space;
}
