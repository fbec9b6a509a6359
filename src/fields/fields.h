// The accelerations that a space gives its dynamic bodies: gravity and frame inertia.
//
// They do not go through the force calls, and so do not keep a body awake.
#pragma once

#include "lanes/lanes.h"
#include "state/state.h"

// Advances each body's smoothing by one step, and writes its Field.
void WIDE(kl_apply_fields)(State *state, const uint32_t *bodies, uint32_t count);

// For at most LANES sleeping bodies: a bit for each that no longer feels what it fell asleep under.
uint32_t WIDE(kl_find_disturbed)(const State *state, const uint32_t *bodies, uint32_t count);

// After their fields: adds lift, streams and drag to what is pending, for those that kl_sense_surroundings has marked.
void WIDE(kl_float_bodies)(State *state, const uint32_t *bodies, uint32_t count);
