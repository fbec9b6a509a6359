// Waking islands and putting them to sleep.
//
// A sleeping island is not stored. It is whatever touching contacts and joints connect, and is found by following them.
#pragma once

#include "islands/plan.h"

// Restarts the body's rest timer, and wakes its island if that sleeps. Does nothing to a static or inactive body.
void kl_wake(State *state, Plan *plan, uint32_t body);

// Wakes the dynamic bodies that touch this one or are jointed to it.
void kl_wake_neighbors(State *state, Plan *plan, uint32_t body);

// Wakes the vehicles whose wheels are on this body, and the body if its own wheels are on anything. With
// `only_strangers`, only where the two are in different spaces.
void kl_wake_wheel_partners(State *state, Plan *plan, uint32_t body, bool only_strangers);

// Wakes the carriers that awake bodies would push on. Call it before a plan is made.
void kl_wake_bearers(State *state, Plan *plan);

void kl_put_to_sleep(State *state, Plan *plan, uint32_t body);

// Takes one body out of the awake set, whatever it touches, and drops what was pending for it.
void kl_halt(State *state, Plan *plan, uint32_t body);

// Is shown each dynamic body just before it loses what is left of its velocities.
typedef void Stopping(State *state, uint32_t body);

// After the solve: puts to sleep each island of the plan that has rested long enough.
void kl_sleep_resting(State *state, Plan *plan, Stopping *stopping);
