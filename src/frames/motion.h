// Poses and velocities, and how they read from another space.
#pragma once

#include "math/scalar.h"
#include "state/state.h"

// Of a point fixed in a body, or of a frame's origin.
typedef struct Motion {
  KeelPos position;
  Quat rotation;
  KeelPos velocity;
  Vec3 spin;
} Motion;

// Of the centre of mass, in the body's space.
static inline Motion center_motion(const Bodies *bodies, uint32_t body) {
  const Attitude *attitude = &bodies->attitude[body];
  return (Motion){bodies->center[body], attitude->rotation, bodies->velocity[body], attitude->spin};
}

// From the origin to the centre of mass, for the body turned to `rotation`.
static inline KeelPos center_offset(const Bodies *bodies, uint32_t body, Quat rotation) {
  Vec3 center = bodies->extent[body].center_of_mass;
  return is_zero(center) ? (KeelPos){0} : pos_rotate(rotation, pos_from(center));
}

// Of the body's origin before the last step, in its space.
static inline KeelPose kl_earlier_pose(const Bodies *bodies, uint32_t body) {
  KeelPose earlier = bodies->earlier[body];
  return (KeelPose){pos_sub(earlier.position, center_offset(bodies, body, earlier.rotation)), earlier.rotation};
}

// Of another point of the same body.
static inline Motion motion_shift(Motion motion, KeelPos offset) {
  motion.position = pos_add(motion.position, offset);
  motion.velocity = pos_add(motion.velocity, pos_cross(pos_from(motion.spin), offset));
  return motion;
}

// From a space to the root space, and from one space to another.
Motion kl_motion_in_root(const State *state, uint32_t space, Motion motion);
Motion kl_motion_between(const State *state, uint32_t from, uint32_t to, Motion motion);

static inline uint32_t parent_space(const State *state, uint32_t space) {
  return state->bodies.links[state->spaces.space[space].carrier].space;
}

// How many frames lie between a space and the root, itself included.
uint32_t kl_space_depth(const State *state, uint32_t space);

// How many frames deep a body's own frame and those inside it go; 0 if it has none.
uint32_t kl_carried_depth(const State *state, uint32_t body);

// Whether a space is the body's own frame, or inside it.
bool kl_body_carries(const State *state, uint32_t body, uint32_t space);
