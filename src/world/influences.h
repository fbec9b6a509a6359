// What the calls on zones, fluids, influencers and boats share, and their part in the step.
#pragma once

#include "world/volume.h"

// influences.c
// Gives every body a row of senses, as it must have before the world has any zone, fluid or influencer.
MUST_USE KeelStatus kl_reserve_senses(KeelWorld *world);
void kl_catch_up_senses(State *state); // the same, if there is room
// Also checks that another zone or fluid can be given its place among those of its priority.
MUST_USE KeelStatus kl_reserve_ranked(KeelWorld *world, Table *table, const char *what);
// Before the sleepers are checked. It can be repeated.
MUST_USE bool kl_ready_influences(KeelWorld *world);
void kl_gather_fluid_events(KeelWorld *world);
void kl_remove_influencer(KeelWorld *world, uint32_t body); // if it has one of its own
// Before a body or a frame is destroyed.
void kl_drop_influences_of_body(KeelWorld *world, uint32_t body);
void kl_drop_influences_in_space(KeelWorld *world, uint32_t space);

// The low half is for the order of creation.
static inline uint64_t rank_of(int32_t priority) { return (uint64_t)((uint32_t)priority ^ 0x80000000u) << 32; }

static inline int32_t priority_of(uint64_t rank) { return (int32_t)((int64_t)(rank >> 32) - 0x80000000); }

// Checks that a vector has a direction, and makes it unit.
MUST_USE KeelStatus kl_check_direction(KeelError *error, const char *name, Vec3 *direction);

// zone.c and fluid.c
void kl_enrol_zone(State *state, const Zone *zone, bool arriving);
void kl_remove_zone(KeelWorld *world, uint32_t row);
void kl_remove_fluid(KeelWorld *world, uint32_t row);

// influencer.c
// Makes room for a body to have settings of its own, and then gives them, at the defaults if it had none.
MUST_USE KeelStatus kl_reserve_influencer(KeelWorld *world);
Influencer *kl_own_influencer(State *state, uint32_t body);
// After a change to them, or to the displacement or the boat.
void kl_influencer_changed(KeelWorld *world, uint32_t body);

// pools.c
// Before carriers are laden for the solve.
void kl_press_on_pools(KeelWorld *world);

// centering.c
// After the step, as a user's calls would be.
void kl_follow_centers(KeelWorld *world);
