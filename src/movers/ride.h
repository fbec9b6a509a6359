// Carrying riders with their parents.
//
// A rider's velocities include its parent's, so contacts and joints see nothing special. It is handed each change in
// the parent's motion, and after the solve it is moved from the straight line that it took onto the parent's arc.
#pragma once

#include "frames/motion.h"

#include <keel/rider.h>

static inline KeelPos velocity_at(Motion motion, KeelPos point) {
  return motion_shift(motion, pos_sub(point, motion.position)).velocity;
}

// As most ground is.
static inline bool is_fixed_in(const State *state, uint32_t body, uint32_t space) {
  body = body_as_met(state, body, space);
  return state->bodies.settings[body].type == KEEL_STATIC && state->bodies.links[body].space == space;
}

// Of a body's material at a point of any space.
static inline KeelPos velocity_in(const State *state, uint32_t body, uint32_t space, KeelPos point) {
  if (is_fixed_in(state, body, space)) return (KeelPos){0};
  return velocity_at(motion_seen(state, body, space), point);
}

// Less its part along a unit vector.
static inline Vec3 without(Vec3 vector, Vec3 unit) { return add_scaled(vector, unit, -dot(vector, unit)); }

static inline bool motion_is_still(Motion motion) { return pos_is_zero(motion.velocity) && is_zero(motion.spin); }

// The rotation from one attitude to the next, in the axes of the space.
static inline Quat turn_between(Quat from, Quat to) {
  return same3(xyz(from), xyz(to)) && from.w == to.w ? identity() : normalize(compose(to, conjugate(from)));
}

// Has the narrow phase make the body's manifolds anew. It touches no bit set and wakes nothing.
static inline void outdate_manifolds(State *state, uint32_t body) {
  EACH_EDGE (edge, state, body) state->contacts.sighting[edge_contact(edge)].allowance = STALE;
}

// Of the parent's centre of mass, when the rider last moved with it. These all take a row of the riders.
Motion kl_trailed_motion(const State *state, uint32_t rider);

// Takes the parent's present motion as that which the rider has followed. `parent` may be 0, and a hull stands for its
// carrier.
void kl_set_parent(State *state, uint32_t rider, uint32_t parent);

// Hands the rider whatever has been done to its parent since then, and returns whether there was anything.
bool kl_follow_parent(State *state, uint32_t rider);

// Brings the rider to rest on its parent.
void kl_match_parent(State *state, uint32_t rider);

// What a rider at `point` loses of its velocity by leaving.
KeelPos kl_velocity_forfeited(const State *state, uint32_t rider, KeelPos point);

// Takes that away, and ends the ride.
void kl_leave_parent(State *state, uint32_t rider);

// Just before and after the solve, for an awake rider that is not a character.
void kl_start_ride(State *state, uint32_t rider);
void kl_finish_ride(State *state, uint32_t rider);
