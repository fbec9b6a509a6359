// Reading joints back: their settings, how they stand, and lists of them.
#include "world/joint.h"

#include "solver/measures.h"

static KeelStatus read_joint(const KeelWorld *world, KeelJoint handle, const void *output, uint32_t *joint) {
  if (!world || !output) return KEEL_INVALID_ARGUMENT;
  *joint = joint_row(world, handle);
  return *joint ? KEEL_OK : KEEL_INVALID_HANDLE;
}

static KeelMount own_mount(const Joints *joints, uint32_t joint, int side) {
  const Mounts *mounts = &joints->mounts[joint];
  KeelPos position = pos_from(side ? mounts->position_b : mounts->position_a);
  return (KeelMount){joints->tie[joint].body[side] ? position : joints->ground[joint], mounts->rotation[side]};
}

KeelStatus keel_joint_get_def(const KeelWorld *world, KeelJoint handle, KeelJointDef *def) {
  uint32_t joint;
  TRY(read_joint(world, handle, def, &joint));
  const Joints *joints = &world->state.joints;
  Tie tie = joints->tie[joint];
  *def = (KeelJointDef){.type = tie.type,
                        .a = {table_handle(&world->state.bodies.table, joint_body(&world->state, joint, 0))},
                        .b = {table_handle(&world->state.bodies.table, joint_body(&world->state, joint, 1))},
                        .mount_a = own_mount(joints, joint, 0),
                        .mount_b = own_mount(joints, joint, 1),
                        .distance_axes = tie.distance_axes,
                        .swing_axes = tie.swing_axes,
                        .break_force = joints->mounts[joint].break_force,
                        .break_torque = joints->mounts[joint].break_torque,
                        .collide = tie.collide,
                        .user_data = joints->user_data[joint]};
  Rulebook book;
  kl_read_rules(joints, &world->state.rules, joint, &book);
  for (int measure = 0; measure < KEEL_MEASURE_COUNT; measure++) {
    const Rule *rule = &book.of[measure];
    def->limits[measure] = rule->limit;
    def->motors[measure] = (KeelMotor){rule->position, rule->speed,     rule->stiffness,
                                       rule->damping,  rule->max_force, rule->acceleration > 0};
  }
  return KEEL_OK;
}

static Motion mount_motion(const State *state, uint32_t joint, int side) {
  uint32_t body = state->joints.tie[joint].body[side];
  KeelMount mount = own_mount(&state->joints, joint, side);
  Motion motion = {.position = mount.position, .rotation = mount.rotation};
  if (body) {
    motion = center_motion(&state->bodies, body);
    KeelPos arm = pos_sub(mount.position, pos_from(state->bodies.extent[body].center_of_mass));
    motion = motion_shift(motion, pos_rotate(motion.rotation, arm));
    motion.rotation = compose(motion.rotation, mount.rotation);
  }
  uint32_t space = space_of_ends(state, joint_body(state, joint, 0), joint_body(state, joint, 1));
  return kl_motion_between(state, state->bodies.links[body].space, space, motion);
}

KeelStatus keel_joint_get_state(const KeelWorld *world, KeelJoint handle, KeelJointState *state) {
  USE_OUR_FLOAT_MODE;
  uint32_t joint;
  TRY(read_joint(world, handle, state, &joint));
  const Joints *joints = &world->state.joints;
  Tie tie = joints->tie[joint];
  const Load *load = &joints->load[joint];
  Motion a = mount_motion(&world->state, joint, 0), b = mount_motion(&world->state, joint, 1);
  Quat turn = kl_load_rotation(&world->state, joint);
  *state = (KeelJointState){.mount_a = {a.position, a.rotation},
                            .mount_b = {b.position, b.rotation},
                            .force = rotate(turn, load->mean_force),
                            .torque = rotate(turn, load->mean_torque)};
  KeelPos offset = pos_sub(a.position, b.position);
  Stance stance = {unrotate(b.rotation, pos_narrow(offset)), short_way(compose(conjugate(b.rotation), a.rotation))};
  Vec3 velocity = unrotate(b.rotation, pos_between(motion_shift(b, offset).velocity, a.velocity));
  Vec3 spin = unrotate(b.rotation, sub(a.spin, b.spin));
  Rulebook book;
  kl_read_rules(joints, &world->state.rules, joint, &book);
  for (uint32_t measure = 0; measure < KEEL_MEASURE_COUNT; measure++) {
    uint32_t axes = measure == KEEL_SWING ? tie.swing_axes : tie.distance_axes;
    float near = measure == hinge_measure(tie) ? load->winding : book.of[measure].middle;
    Vec3 counted = vec3((float)(axes & 1), (float)(axes >> 1 & 1), (float)(axes >> 2));
    Reading reading = take_measure(measure, &stance, counted, near);
    state->measures[measure] = reading.value;
    state->rates[measure] = dot(reading.direction, is_angle(measure) ? spin : velocity);
  }
  return KEEL_OK;
}

static void list_joint(const Joints *joints, uint32_t joint, KeelJoint *handles, size_t capacity, size_t *count) {
  if (joints->tie[joint].kind == IGNORED_PAIR) return;
  if (handles && *count < capacity) handles[*count].value = table_handle(&joints->table, joint);
  ++*count;
}

KeelStatus keel_body_get_joints(const KeelWorld *world, KeelBody handle, KeelJoint *joints, size_t capacity,
                                size_t *count) {
  uint32_t body;
  TRY(read_body(world, handle, count, &body));
  *count = 0;
  const Joints *all = &world->state.joints;
  EACH_END (end, &world->state, body) list_joint(all, end_joint(end), joints, capacity, count);
  EACH_END (end, &world->state, hull_of(&world->state, body))
    if (!all->tie[end_joint(end)].grounded) list_joint(all, end_joint(end), joints, capacity, count);
  return KEEL_OK;
}

size_t keel_world_get_joints(const KeelWorld *world, KeelJoint *joints, size_t capacity) {
  size_t count = 0;
  for (uint32_t joint = 1; world && joint < world->state.joints.table.census.rows; joint++)
    if (table_has(&world->state.joints.table, joint)) list_joint(&world->state.joints, joint, joints, capacity, &count);
  return count;
}
