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

// Of another point of the same body.
static inline Motion motion_shift(Motion motion, KeelPos offset) {
  motion.position = pos_add(motion.position, offset);
  motion.velocity = pos_add(motion.velocity, pos_cross(pos_from(motion.spin), offset));
  return motion;
}

// An inactive body stands still, whatever velocities it keeps.
static inline Motion motion_in_effect(const Bodies *bodies, uint32_t body, Motion motion) {
  return body_is(bodies, body, BODY_ACTIVE) ? motion : (Motion){.position = motion.position, motion.rotation};
}

// From the motion of a body's centre of mass, in any space, to that of its origin.
static inline Motion motion_of_origin(const Bodies *bodies, uint32_t body, Motion center) {
  return motion_shift(center, pos_scale(center_offset(bodies, body, center.rotation), -1));
}

// Out of axes whose origin has the motion `frame`, and into them.
Motion kl_motion_leaving(Motion frame, Motion inside);
Motion kl_motion_entering(Motion frame, Motion outside);

// From a space to the root space, and from one space to another.
Motion kl_motion_in_root(const State *state, uint32_t space, Motion motion);
Motion kl_motion_between(const State *state, uint32_t from, uint32_t to, Motion motion);

// Of a body's centre of mass, from any space.
static inline Motion motion_seen(const State *state, uint32_t body, uint32_t space) {
  return kl_motion_between(state, state->bodies.links[body].space, space, center_motion(&state->bodies, body));
}

// The same for points and for axes alone.
KeelPos kl_point_between(const State *state, uint32_t from, uint32_t to, KeelPos point);
Quat kl_rotation_between(const State *state, uint32_t from, uint32_t to);

// Those axes as they will be after `time`, if both spaces keep their spins.
Quat kl_rotation_ahead(const State *state, uint32_t from, uint32_t to, float time);

// How a body's centre would move through another space if it kept to its forecast. The spin is that of its own space.
static inline Motion forecast_seen(const State *state, uint32_t body, uint32_t space) {
  const Bodies *bodies = &state->bodies;
  Motion own = {bodies->center[body], bodies->attitude[body].rotation,
                pos_scale(pos_from(bodies->forecast[body].travel), state->globals.rate), zero3()};
  return kl_motion_between(state, bodies->links[body].space, space, own);
}

static inline uint32_t parent_space(const State *state, uint32_t space) {
  return state->bodies.links[state->spaces.space[space].carrier].space;
}

// How many frames lie between a space and the root, itself included.
uint32_t kl_space_depth(const State *state, uint32_t space);

// How many frames deep a body's own frame and those inside it go; 0 if it has none.
uint32_t kl_carried_depth(const State *state, uint32_t body);

// Whether a space is the body's own frame, or inside it.
bool kl_body_carries(const State *state, uint32_t body, uint32_t space);

// Whether it is that, or the frame of something that rides or sits on the body, directly or through others. Inside such
// a space the body would be moved by its own motion.
bool kl_body_moves_space(const State *state, uint32_t body, uint32_t space);

// Whether any of the carriers that lie between two spaces is awake, and whether all of them are active.
bool kl_spaces_may_move(const State *state, uint32_t a, uint32_t b);
bool kl_spaces_connect(const State *state, uint32_t a, uint32_t b);

// Whether a body may sleep against another, which is 0 for the root space: that one, or if it is dynamic and so sleeps
// too then its space, is as good as still there.
bool kl_rests_beside(const State *state, uint32_t body, uint32_t other);

// Whether a contact can change: one of its bodies is awake, or their spaces may move.
static inline bool contact_is_live(const State *state, uint32_t contact) {
  const Bodies *bodies = &state->bodies;
  const uint32_t *body = state->contacts.pair[contact].body;
  return body_is_awake(bodies, body[0]) || body_is_awake(bodies, body[1]) ||
         (state->contacts.touch[contact].spanning &&
          kl_spaces_may_move(state, bodies->links[body[0]].space, bodies->links[body[1]].space));
}

// The body that another in `space` meets for this one: its hull if that space is within its frame, else itself.
static inline uint32_t body_as_met(const State *state, uint32_t body, uint32_t space) {
  return state->bodies.links[body].carried && kl_body_carries(state, body, space) ? hull_of(state, body) : body;
}

// The dynamic carrier that takes whatever pushes on the fixed bodies of a space, or 0.
static inline uint32_t bearer_of(const State *state, uint32_t space) {
  for (; space_is_physical(state, space); space = parent_space(state, space)) {
    uint32_t carrier = state->spaces.space[space].carrier;
    if (!body_is(&state->bodies, carrier, BODY_ACTIVE)) return 0;
    if (body_is_dynamic(&state->bodies, carrier)) return carrier;
  }
  return 0;
}
