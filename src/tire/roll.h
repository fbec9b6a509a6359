// Calling the hosts: list the wheels concerned in the roll, and then each host hears of all of its own at once.
#pragma once

#include "tire/system.h"

MUST_USE bool kl_roll_reserve(KeelTireSystem *system, uint32_t wheels);
void kl_roll_release(KeelTireSystem *system);

// Each of these fills the roll anew.
void kl_roll_component(KeelTireSystem *system, const Component *component);
void kl_roll_deformed(KeelTireSystem *system);
void kl_roll_budgeted(KeelTireSystem *system);

// Keeps the wheels that pass, in their order.
void kl_roll_filter(Roll *roll, bool (*passes)(const Wheel *wheel));

// Each of these fills its array. A bad answer is recorded in system->answers, and replaced by a harmless one.
void kl_ask_poses(KeelTireSystem *system);
void kl_ask_loads(KeelTireSystem *system);

// For the rays in each deformer's fan. The fans must follow each other in the order of the roll.
void kl_ask_hits(KeelTireSystem *system);

// Tells the hosts how their wheels should now look, and leaves in the roll only those that have changed.
void kl_tell_looks(KeelTireSystem *system);

// As that does, but gives each wheel the look that its host gave it.
void kl_tell_own_looks(KeelTireSystem *system);
