// The life of a joint: when it acts, what it wakes, which contacts it forbids, and how it ends.
#include "solver/colors.h"
#include "world/joint.h"

void kl_wake_joined(KeelWorld *world, uint32_t joint) {
  State *state = &world->state;
  if (!joint_acts(&state->joints, joint)) return;
  for (int side = 0; side < 2; side++) {
    uint32_t body = state->joints.tie[joint].body[side];
    if (end_is_dynamic(&state->bodies, body)) kl_wake(state, &world->plan, body);
  }
}

static void resume(KeelWorld *world, uint32_t joint) {
  Bodies *bodies = &world->state.bodies;
  Joints *joints = &world->state.joints;
  const uint32_t *body = joints->tie[joint].body;
  if (joints->tie[joint].kind == IGNORED_PAIR || joint_acts(joints, joint) ||
      (!end_is_dynamic(bodies, body[0]) && !end_is_dynamic(bodies, body[1])))
    return;
  for (int side = 0; side < 2; side++)
    if (body[side] && !body_is(bodies, body[side], BODY_ACTIVE)) return;
  kl_joint_color_take(bodies, &joints->tie[joint]);
  bit_set(joints->awake, joint);
  if (bodies->settings[body[0]].type == KEEL_KINEMATIC || bodies->settings[body[1]].type == KEEL_KINEMATIC)
    bit_set(joints->towed, joint);
  kl_wake_joined(world, joint);
  world->plan.valid = false;
}

static void suspend(KeelWorld *world, uint32_t joint) {
  Joints *joints = &world->state.joints;
  if (!joint_acts(joints, joint)) return;
  kl_wake_joined(world, joint);
  kl_joint_color_return(&world->state.bodies, &joints->tie[joint]);
  bit_clear(joints->awake, joint);
  bit_clear(joints->towed, joint);
  joints->load[joint] = (Load){.winding = joints->load[joint].winding};
  for (int measure = 0; measure < KEEL_MEASURE_COUNT; measure++) joints->rules[joint].of[measure].force = 0;
  world->plan.valid = false;
}

void kl_refilter_pair(KeelWorld *world, const uint32_t body[2]) {
  State *state = &world->state;
  if (!body[0] || !body[1]) return;
  if (bodies_may_collide(state, body[0], body[1])) {
    body_unplace(&state->bodies, body[0]);
    body_unplace(&state->bodies, body[1]);
    return;
  }
  kl_destroy_contacts_between(world, body[0], body[1]);
  for (int side = 0; side < 2; side++)
    if (hull_of(state, body[side])) kl_destroy_contacts_between(world, body[!side], hull_of(state, body[side]));
}

void kl_attach_joint(KeelWorld *world, uint32_t joint) {
  const Tie *tie = &world->state.joints.tie[joint];
  kl_link_joint(&world->state, joint);
  if (!tie->collide) kl_refilter_pair(world, tie->body);
  resume(world, joint);
}

void kl_remove_joint(KeelWorld *world, uint32_t joint) {
  Tie tie = world->state.joints.tie[joint];
  suspend(world, joint);
  kl_unlink_joint(&world->state, joint);
  kl_table_remove(&world->state.joints.table, joint);
  if (!tie.collide) kl_refilter_pair(world, tie.body);
}

void kl_suspend_joints(KeelWorld *world, uint32_t body) {
  EACH_END (end, &world->state, body) suspend(world, end_joint(end));
}

void kl_resume_joints(KeelWorld *world, uint32_t body) {
  EACH_END (end, &world->state, body) resume(world, end_joint(end));
}

void kl_remove_joints(KeelWorld *world, uint32_t body) {
  EACH_END (end, &world->state, body) kl_remove_joint(world, end_joint(end));
}

bool kl_body_is_jointed(const State *state, uint32_t body) {
  EACH_END (end, state, body)
    if (state->joints.tie[end_joint(end)].kind != IGNORED_PAIR) return true;
  return false;
}

// A frame's axes are its carrier's, so the mount keeps its numbers.
void kl_rehang_joints(KeelWorld *world, uint32_t body, uint32_t carrier) {
  Joints *joints = &world->state.joints;
  for (uint32_t end = world->state.bodies.links[body].first_joint, next; end; end = next) {
    next = end_next(joints, end);
    if (end_partner(joints, end)) continue;
    uint32_t joint = end_joint(end), side = 1 - end % 2;
    suspend(world, joint);
    kl_unlink_joint(&world->state, joint);
    *(side ? &joints->mounts[joint].position_b : &joints->mounts[joint].position_a) = pos_narrow(joints->ground[joint]);
    joints->ground[joint] = (KeelPos){0};
    joints->tie[joint].body[side] = carrier;
    joints->tie[joint].collide = true;
    kl_link_joint(&world->state, joint);
  }
}

void kl_ready_joints(KeelWorld *world) {
  const Bodies *bodies = &world->state.bodies;
  Joints *joints = &world->state.joints;
  EACH_BIT (joint, joints->towed, joints->table.census.rows) {
    const uint32_t *body = joints->tie[joint].body;
    if (!bit_test(joints->awake, joint) && !(body_is_still(bodies, body[0]) && body_is_still(bodies, body[1])))
      kl_wake_joined(world, joint);
  }
}

void kl_break_joints(KeelWorld *world) {
  Joints *joints = &world->state.joints;
  const Table *bodies = &world->state.bodies.table;
  EACH_BIT (joint, joints->awake, joints->table.census.rows) {
    Tie tie = joints->tie[joint];
    if (!tie.broken) continue;
    PUSH(world->breaks, (KeelBreakEvent){{table_handle(&joints->table, joint)},
                                         {table_handle(bodies, tie.body[0])},
                                         {table_handle(bodies, tie.body[1])},
                                         joints->load[joint].mean_force,
                                         joints->load[joint].mean_torque,
                                         joints->user_data[joint]});
    kl_remove_joint(world, joint);
  }
}

const KeelBreakEvent *keel_world_break_events(const KeelWorld *world, size_t *count) {
  if (count) *count = world && world->stepped ? world->breaks.count : 0;
  return world ? world->breaks.items : NULL;
}
