// What zones, fluids and influencers do in a step. It is all for worlds whose senses are in use.
//
// Gravity and lift change as a body moves, and if they were taken where the step begins they would add energy. A force
// that is spread over n substeps moves a body as one kick at (n - 1) / 2n of the step would, so that is the `lead` at
// which bodies sense, and the step is symplectic.
#pragma once

#include "fields/atlas.h"

// Before the bodies' fields are applied, and then their buoyancy. They are all dynamic, or all kinematic.
void kl_sense_surroundings(State *state, const Atlas *atlas, const uint32_t *bodies, uint32_t count, uint32_t substeps);

// Only its gravity, where the step begins.
void kl_sense_gravity(State *state, const Atlas *atlas, uint32_t body);

// After the solve.
void kl_finish_influences(State *state);

// If the body is asleep, brings its gravity up to date, and returns whether fluids should wake it.
bool kl_sense_asleep(State *state, const Atlas *atlas, uint32_t body);

// What a body would sense as things stand.
void kl_sense_now(const State *state, uint32_t body, Gravity *gravity, Immersion *immersion);
Vec3 kl_center_of_lift(const State *state, uint32_t body); // in body axes
