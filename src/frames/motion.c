// Poses and velocities, and how they read from another space.
#include "frames/motion.h"

// Of a frame's origin, in its parent.
static Motion frame_motion(const State *state, uint32_t space) {
  const Bodies *bodies = &state->bodies;
  uint32_t carrier = state->spaces.space[space].carrier;
  return motion_of_origin(bodies, carrier, motion_in_effect(bodies, carrier, center_motion(bodies, carrier)));
}

// v' = R v + V + W x (R r), and w' = R w + W.
Motion kl_motion_leaving(Motion frame, Motion inside) {
  Motion outside = motion_shift(frame, pos_rotate(frame.rotation, inside.position));
  outside.rotation = compose(frame.rotation, inside.rotation);
  outside.velocity = pos_add(outside.velocity, pos_rotate(frame.rotation, inside.velocity));
  outside.spin = add(frame.spin, rotate(frame.rotation, inside.spin));
  return outside;
}

Motion kl_motion_entering(Motion frame, Motion outside) {
  Quat back = conjugate(frame.rotation);
  KeelPos offset = pos_sub(outside.position, frame.position);
  return (Motion){pos_rotate(back, offset), compose(back, outside.rotation),
                  pos_rotate(back, pos_sub(outside.velocity, motion_shift(frame, offset).velocity)),
                  rotate(back, sub(outside.spin, frame.spin))};
}

Motion kl_motion_in_root(const State *state, uint32_t space, Motion motion) {
  for (; space != ROOT_SPACE; space = parent_space(state, space))
    motion = kl_motion_leaving(frame_motion(state, space), motion);
  return motion;
}

// Goes up only to the nearest common space, so that nothing is lost to the motion that both share.
Motion kl_motion_between(const State *state, uint32_t from, uint32_t to, Motion motion) {
  if (from == to) return motion;
  if (kl_space_depth(state, from) >= kl_space_depth(state, to))
    return kl_motion_between(state, parent_space(state, from), to,
                             kl_motion_leaving(frame_motion(state, from), motion));
  return kl_motion_entering(frame_motion(state, to), kl_motion_between(state, from, parent_space(state, to), motion));
}

uint32_t kl_space_depth(const State *state, uint32_t space) {
  uint32_t depth = 0;
  for (; space != ROOT_SPACE; space = parent_space(state, space)) depth++;
  return depth;
}

uint32_t kl_carried_depth(const State *state, uint32_t body) {
  uint32_t space = state->bodies.links[body].carried, deepest = 0;
  if (!space) return 0;
  EACH_MEMBER (member, state, space) {
    uint32_t depth = kl_carried_depth(state, member);
    if (depth > deepest) deepest = depth;
  }
  return deepest + 1;
}

bool kl_body_carries(const State *state, uint32_t body, uint32_t space) {
  for (; space != ROOT_SPACE; space = parent_space(state, space))
    if (state->spaces.space[space].carrier == body) return true;
  return false;
}

bool kl_body_moves_space(const State *state, uint32_t body, uint32_t space) {
  for (; space != ROOT_SPACE; space = parent_space(state, space)) {
    uint32_t mover = state->spaces.space[space].carrier;
    for (int depth = 0; mover && depth <= KEEL_MAX_RIDE_DEPTH; mover = holder_of(state, mover), depth++)
      if (mover == body) return true;
  }
  return false;
}

KeelPos kl_point_between(const State *state, uint32_t from, uint32_t to, KeelPos point) {
  return kl_motion_between(state, from, to, (Motion){.position = point, .rotation = identity()}).position;
}

Quat kl_rotation_between(const State *state, uint32_t from, uint32_t to) {
  return kl_motion_between(state, from, to, (Motion){.rotation = identity()}).rotation;
}

Quat kl_rotation_ahead(const State *state, uint32_t from, uint32_t to, float time) {
  Motion axes = kl_motion_between(state, from, to, (Motion){.rotation = identity()});
  return normalize(compose(kl_rotation_by(scale(axes.spin, time)), axes.rotation));
}

static bool is_inactive(const Bodies *bodies, uint32_t body) { return !body_is(bodies, body, BODY_ACTIVE); }

static bool any_carrier_between(const State *state, uint32_t a, uint32_t b, bool (*test)(const Bodies *, uint32_t)) {
  for (uint32_t depths[] = {kl_space_depth(state, a), kl_space_depth(state, b)}; a != b;) {
    int side = depths[1] > depths[0];
    uint32_t *deeper = side ? &b : &a;
    if (test(&state->bodies, state->spaces.space[*deeper].carrier)) return true;
    *deeper = parent_space(state, *deeper);
    depths[side]--;
  }
  return false;
}

bool kl_spaces_may_move(const State *state, uint32_t a, uint32_t b) {
  return any_carrier_between(state, a, b, body_is_awake);
}
bool kl_spaces_connect(const State *state, uint32_t a, uint32_t b) {
  return !any_carrier_between(state, a, b, is_inactive);
}

bool kl_rests_beside(const State *state, uint32_t body, uint32_t other) {
  const Bodies *bodies = &state->bodies;
  uint32_t here = bodies->links[body].space, there = bodies->links[other].space;
  if (here == there) return end_is_dynamic(bodies, other) || body_is_still(bodies, other);
  Motion own = {.position = bodies->center[other], .rotation = identity()};
  if (!end_is_dynamic(bodies, other)) own.velocity = bodies->velocity[other], own.spin = bodies->attitude[other].spin;
  Motion seen = kl_motion_between(state, there, here, own);
  seen = motion_shift(seen, pos_sub(bodies->center[body], seen.position));
  return length(pos_narrow(seen.velocity)) + length(seen.spin) * bodies->extent[body].radius < SETTLED_SPEED / 4;
}
