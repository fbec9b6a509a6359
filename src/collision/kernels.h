// The wide stages of collision. Each works on the rows of an `awake` column that lie in a span of its words, and writes
// only to those rows.
#pragma once

#include "lanes/lanes.h"
#include "state/state.h"

// Writes each body's forecast, and marks it unplaced if that would take it out of its proxy.
void WIDE(kl_forecast)(State *state, Span words);

// Makes a new manifold for each contact whose old one no longer holds, and marks those that the world must act on.
void WIDE(kl_collide)(State *state, Span words);
