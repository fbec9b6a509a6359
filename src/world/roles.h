// Ids, roles and copies, as the rest of the world uses them. None of these checks its arguments.
#pragma once

#include "world/check.h"

// ids.c
uint32_t kl_find_id(KeelWorld *world, uint64_t id); // the row, or 0
void kl_set_id(KeelWorld *world, uint32_t body, uint64_t id);
// The id that the next new body is to have. It is not used up until `last_id` is set to it.
MUST_USE KeelStatus kl_next_id(KeelWorld *world, uint64_t *id);

// role.c
// For one body, whatever it carries. It keeps its pose, velocities and sleep.
void kl_set_role(KeelWorld *world, uint32_t body, KeelRole role, bool predicted);
// Gives a body the type in effect that follows from its identity.
void kl_apply_type(KeelWorld *world, uint32_t body);
MUST_USE bool kl_reserve_role_events(KeelWorld *world);
void kl_gather_role_events(KeelWorld *world);

// copies.c
MUST_USE KeelStatus kl_reserve_goals(KeelWorld *world);
// Sets a copy on its way to a goal, which the next step reaches.
void kl_guide(KeelWorld *world, uint32_t body, const Destination *goal);
// Puts a body there at once. Its contents feel nothing, and it stays on its seat.
void kl_jump_to(KeelWorld *world, uint32_t body, const Destination *goal);
Destination kl_goal_now(const State *state, uint32_t body);
Destination kl_goal_earlier(Destination goal, double time); // if it has kept its velocities
bool kl_is_at(const State *state, uint32_t body, const Destination *goal);
// After the solve.
void kl_land_copies(KeelWorld *world);
