// The one question that the narrow phase asks of the proxies.
#pragma once

#include "state/state.h"

// Whether the broad phase would no longer find this pair.
bool kl_pair_has_parted(const State *state, const Pair *pair);
