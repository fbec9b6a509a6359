// The course of a physical frame: how it would move through a step if its bearer met nothing.
#include "frames/course.h"

// An ordinary frame is taken to go on as it was last sampled.
static Course course_of(const State *state, uint32_t space) {
  const Ambience *ambience = &state->spaces.ambience[space];
  if (!space_is_physical(state, space))
    return (Course){.acceleration = ambience->acceleration, .spin = ambience->spin, .spin_rate = ambience->spin_rate};

  const Bodies *bodies = &state->bodies;
  uint32_t carrier = state->spaces.space[space].carrier;
  Motion motion = motion_in_effect(bodies, carrier, center_motion(bodies, carrier));
  float half_step = step_time(state) / 2;
  const Response *response = &bodies->response[carrier];
  Vec3 spin = unrotate(compose(motion.rotation, response->axes), motion.spin);
  spin = add_scaled(spin, precession(response->gyration, spin), half_step);
  Vec3 spin_rate = rotate(response->axes, precession(response->gyration, spin));
  spin = rotate(response->axes, spin);
  Course course = {
      .pivot = bodies->extent[carrier].center_of_mass, .spin = spin, .spin_rate = spin_rate, .own_spin = spin};
  if (parent_space(state, space) == ROOT_SPACE) return course;

  Course outer = course_of(state, parent_space(state, space));
  Quat midway = compose(motion.rotation, kl_rotation_by(scale(spin, half_step)));
  Vec3 velocity = pos_narrow(motion.velocity), outer_spin = unrotate(midway, outer.spin);
  Vec3 place = add_scaled(pos_between(pos_from(outer.pivot), motion.position), velocity, half_step);
  course.acceleration =
      unrotate(midway, add(outer.acceleration, carried_acceleration(outer.spin, outer.spin_rate, place, velocity)));
  course.spin = add(outer_spin, spin);
  course.spin_rate = add(add(unrotate(midway, outer.spin_rate), cross(outer_spin, spin)), spin_rate);
  course.own_spin = add(unrotate(midway, outer.own_spin), spin);
  return course;
}

void kl_set_course(State *state, uint32_t space) {
  Course course = course_of(state, space);
  uint32_t bearer = bearer_of(state, space), outside = state->bodies.links[bearer].space;
  course.seat = state->spaces.course[space].seat;
  course.bearer = bearer;
  course.turn = course.principal = identity();
  if (bearer) {
    Motion seen = motion_seen(state, bearer, space);
    course.turn = kl_rotation_ahead(state, outside, space, step_time(state) / 2);
    Quat rotation = compose(kl_rotation_by(scale(seen.spin, step_time(state))), seen.rotation);
    course.principal = compose(rotation, state->bodies.response[bearer].axes);
    course.fulcrum = add_scaled(pos_narrow(seen.position), pos_narrow(seen.velocity), step_time(state));
    if (space_is_physical(state, outside)) course.outer_spin = course_of(state, outside).spin;
  }
  state->spaces.course[space] = course;
}

Vec3 kl_outside_gravity(const State *state, uint32_t space) {
  uint32_t parent = parent_space(state, space);
  Vec3 gravity =
      space_is_physical(state, parent) ? kl_outside_gravity(state, parent) : state->spaces.ambience[parent].gravity;
  return unrotate(state->bodies.attitude[state->spaces.space[space].carrier].rotation, gravity);
}
