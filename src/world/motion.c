// Reading and writing poses and velocities.
#include "frames/sample.h"
#include "world/riders.h"

static KeelBodyState read_state(const State *state, uint32_t body, bool in_root) {
  const Bodies *bodies = &state->bodies;
  Motion motion = center_motion(bodies, body);
  if (in_root && bodies->links[body].space != ROOT_SPACE)
    motion = kl_motion_in_root(state, bodies->links[body].space, motion);
  return (KeelBodyState){pos_sub(motion.position, center_offset(bodies, body, motion.rotation)), motion.rotation,
                         motion.velocity, motion.spin, !body_is_awake(bodies, body)};
}

static KeelStatus read_states(const KeelWorld *world, const KeelBody *handles, size_t count, KeelBodyState *states,
                              bool in_root) {
  if (!world || (count && (!handles || !states))) return KEEL_INVALID_ARGUMENT;
  for (size_t i = 0; i < count; i++)
    if (!body_row(world, handles[i])) return KEEL_INVALID_HANDLE;
  USE_OUR_FLOAT_MODE;
  for (size_t i = 0; i < count; i++) states[i] = read_state(&world->state, (uint32_t)handles[i].value, in_root);
  return KEEL_OK;
}

KeelStatus keel_bodies_get_states(const KeelWorld *world, const KeelBody *bodies, size_t count, KeelBodyState *states) {
  return read_states(world, bodies, count, states, false);
}

KeelStatus keel_bodies_get_world_states(const KeelWorld *world, const KeelBody *bodies, size_t count,
                                        KeelBodyState *states) {
  return read_states(world, bodies, count, states, true);
}

KeelStatus keel_body_get_state(const KeelWorld *world, KeelBody body, KeelBodyState *state) {
  return read_states(world, &body, 1, state, false);
}

KeelStatus keel_body_get_world_state(const KeelWorld *world, KeelBody body, KeelBodyState *state) {
  return read_states(world, &body, 1, state, true);
}

KeelStatus keel_body_get_point_velocity(const KeelWorld *world, KeelBody handle, KeelPos point,
                                        KeelVelocity *velocity) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(read_body(world, handle, velocity, &body));
  TRY(kl_check_pos(NULL, "point", point, KEEL_MAX_POSITION));
  Motion center = center_motion(&world->state.bodies, body);
  *velocity = motion_shift(center, pos_sub(point, center.position)).velocity;
  return KEEL_OK;
}

static void write_velocities(KeelWorld *world, uint32_t body, KeelPos velocity, Vec3 spin) {
  Bodies *bodies = &world->state.bodies;
  bit_clear(bodies->arrived, body);
  body_set_flag(bodies, body, BODY_TARGETED, false);
  velocity = kl_unlocked_velocity(bodies, body, velocity);
  spin = kl_unlocked_spin(bodies, body, spin);
  if (pos_is_zero(pos_sub(velocity, bodies->velocity[body])) && same3(spin, bodies->attitude[body].spin)) return;
  kl_jolt_frame(world, body, pos_sub(velocity, bodies->velocity[body]), sub(spin, bodies->attitude[body].spin));
  bodies->velocity[body] = velocity;
  bodies->attitude[body].spin = spin;
  kl_wake(&world->state, &world->plan, body);
  if (!body_is_dynamic(bodies, body)) kl_wake_neighbors(&world->state, &world->plan, body);
}

// Either may be null, to keep what the body has.
static KeelStatus set_velocities(KeelWorld *world, KeelBody handle, const KeelPos *velocity, const Vec3 *spin) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(nudge_body(world, "body", handle, &body));
  Bodies *bodies = &world->state.bodies;
  TRY(kl_check_velocities(&world->error, bodies->settings[body].type, velocity ? *velocity : (KeelPos){0},
                          spin ? *spin : zero3()));
  kl_bring_along(&world->state, body);
  // What only took the body to its last target is not kept.
  Motion kept = bit_test(bodies->arrived, body) ? (Motion){0} : center_motion(bodies, body);
  write_velocities(world, body, velocity ? *velocity : kept.velocity, spin ? *spin : kept.spin);
  return KEEL_OK;
}

KeelStatus keel_body_set_velocity(KeelWorld *world, KeelBody body, KeelVelocity velocity) {
  return set_velocities(world, body, &velocity, NULL);
}

KeelStatus keel_body_set_angular_velocity(KeelWorld *world, KeelBody body, KeelVec3 angular_velocity) {
  return set_velocities(world, body, NULL, &angular_velocity);
}

void kl_write_pose(KeelWorld *world, uint32_t body, KeelPos position, Quat rotation) {
  State *state = &world->state;
  Bodies *bodies = &state->bodies;
  kl_frames_before_jump(state, body);
  KeelPos center = pos_snap(pos_add(position, center_offset(bodies, body, rotation)));
  kl_uproot(world, body, center);
  bodies->center[body] = center;
  bodies->attitude[body].rotation = rotation;
  kl_admit_body(world, body);
  bit_set(bodies->dropped, body);
  kl_frames_after_jump(state, body);
  kl_spoil_contacts(world, body, 0);
  kl_wake_neighbors(state, &world->plan, body);
}

KeelStatus keel_body_teleport(KeelWorld *world, KeelBody handle, KeelPos position, KeelQuat rotation) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(nudge_body(world, "body", handle, &body));
  TRY(kl_check_pose(&world->error, position, &rotation));
  kl_write_pose(world, body, position, rotation);
  return KEEL_OK;
}

KeelStatus keel_body_move_to(KeelWorld *world, KeelBody handle, KeelPos position, KeelQuat rotation) {
  USE_OUR_FLOAT_MODE;
  uint32_t body;
  TRY(nudge_body(world, "body", handle, &body));
  TRY(kl_check_pose(&world->error, position, &rotation));
  Bodies *bodies = &world->state.bodies;
  if (bodies->settings[body].type != KEEL_KINEMATIC || !body_is(bodies, body, BODY_ACTIVE))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "body must be kinematic and active to move to a target");
  double rate = world->state.globals.rate;
  Motion now = center_motion(bodies, body);
  KeelPos travel = pos_sub(pos_add(position, center_offset(bodies, body, rotation)), now.position);
  Vec3 turn = kl_rotation_vector(compose(rotation, conjugate(now.rotation)));
  // What is left of reaching the same target before is only rounding, and must not keep the body awake.
  if (length(turn) < 1e-6f) turn = zero3();
  if (pos_within(travel, 1e-9 + 1e-6 * length(bodies->extent[body].center_of_mass))) travel = (KeelPos){0};
  KeelPos velocity = pos_scale(travel, rate);
  Vec3 spin = scale(turn, (float)rate);
  TRY(kl_check_pos(&world->error, "the velocity that reaches position", velocity, KEEL_MAX_SPEED));
  TRY(check_vector(&world->error, "the spin that reaches rotation", spin, KEEL_MAX_SPIN));
  write_velocities(world, body, velocity, spin);
  body_set_flag(bodies, body, BODY_TARGETED, body_is_awake(bodies, body));
  return KEEL_OK;
}

static KeelStatus check_state(KeelWorld *world, uint32_t body, KeelBodyState *state) {
  TRY(kl_check_pose(&world->error, state->position, &state->rotation));
  return kl_check_velocities(&world->error, world->state.bodies.settings[body].type, state->velocity,
                             state->angular_velocity);
}

KeelStatus keel_bodies_set_states(KeelWorld *world, const KeelBody *bodies, size_t count, const KeelBodyState *states) {
  USE_OUR_FLOAT_MODE;
  TRY(kl_edit_bodies(world, bodies, count, "states", states));
  for (int writing = 0; writing < 2; writing++) {
    for (size_t i = 0; i < count; i++) {
      uint32_t body = (uint32_t)bodies[i].value;
      KeelBodyState state = states[i];
      if (check_state(world, body, &state) != KEEL_OK) return kl_fail_at(&world->error, i);
      if (!writing) continue;
      kl_write_pose(world, body, state.position, state.rotation);
      write_velocities(world, body, state.velocity, state.angular_velocity);
    }
  }
  return KEEL_OK;
}
