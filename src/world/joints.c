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

// Which space a joint is solved in, and whether it must look out for ends that move while it sleeps.
static void orient(State *state, uint32_t joint) {
  const Bodies *bodies = &state->bodies;
  Joints *joints = &state->joints;
  Tie *tie = &joints->tie[joint];
  uint32_t space = bodies->links[tie->body[end_is_dynamic(bodies, tie->body[1])]].space;
  Load *load = &joints->load[joint];
  Vec3 *vectors[] = {&load->force, &load->mean_force, &load->torque, &load->mean_torque};
  for (size_t i = 0; space != tie->space && i < COUNT_OF(vectors); i++)
    if (!is_zero(*vectors[i])) *vectors[i] = snap3(rotate(kl_rotation_between(state, tie->space, space), *vectors[i]));
  table_stamp(&joints->table, joint);
  tie->space = space;
  tie->spanning = bodies->links[tie->body[0]].space != bodies->links[tie->body[1]].space;
  bool towed = tie->spanning || bodies->settings[tie->body[0]].type == KEEL_KINEMATIC ||
               bodies->settings[tie->body[1]].type == KEEL_KINEMATIC;
  (towed && joint_acts(joints, joint) ? bit_set : bit_clear)(joints->towed, joint);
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
  orient(&world->state, joint);
  kl_wake_joined(world, joint);
  world->plan.valid = false;
}

static void suspend(KeelWorld *world, uint32_t joint) {
  Joints *joints = &world->state.joints;
  if (!joint_acts(joints, joint)) return;
  kl_wake_joined(world, joint);
  kl_joint_color_return(&world->state.bodies, &joints->tie[joint]);
  table_stamp(&joints->table, joint);
  bit_clear(joints->awake, joint);
  bit_clear(joints->towed, joint);
  joints->load[joint] = (Load){.winding = joints->load[joint].winding};
  joints->rule_forces[joint] = (RuleForces){0};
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

// A carrier's hull takes its place in a joint with something inside its frame.
static uint32_t end_as_met(const State *state, const Tie *tie, int side) {
  if (tie->grounded || tie->kind == IGNORED_PAIR) return tie->body[side];
  uint32_t other = body_behind(state, tie->body[!side]);
  return body_as_met(state, body_behind(state, tie->body[side]), state->bodies.links[other].space);
}

void kl_touch_joined(State *state, uint32_t joint) {
  for (int side = 0; side < 2; side++) touch_owner(state, joint_body(state, joint, side), ROOT_SPACE);
}

void kl_attach_joint(KeelWorld *world, uint32_t joint) {
  Tie *tie = &world->state.joints.tie[joint];
  for (int side = 0; side < 2; side++) tie->body[side] = end_as_met(&world->state, tie, side);
  kl_link_joint(&world->state, joint);
  kl_touch_joined(&world->state, joint);
  if (!tie->collide) kl_refilter_pair(world, tie->body);
  resume(world, joint);
}

void kl_remove_joint(KeelWorld *world, uint32_t joint) {
  Tie tie = world->state.joints.tie[joint];
  kl_touch_joined(&world->state, joint);
  suspend(world, joint);
  kl_unlink_joint(&world->state, joint);
  kl_remove_rules(&world->state.joints, &world->state.rules, joint);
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

// A frame's axes are its carrier's, so the mounts keep their numbers. The joint keeps its load, if it still acts.
static void change_ends(KeelWorld *world, uint32_t joint, uint32_t a, uint32_t b) {
  State *state = &world->state;
  Joints *joints = &state->joints;
  Tie *tie = &joints->tie[joint];
  Load load = joints->load[joint];
  uint32_t space = tie->space;
  suspend(world, joint);
  kl_unlink_joint(state, joint);
  tie->body[0] = a, tie->body[1] = b;
  kl_link_joint(state, joint);
  resume(world, joint);
  if (joint_acts(joints, joint)) joints->load[joint] = load, tie->space = space;
}

void kl_rehome_joints(KeelWorld *world, uint32_t body) {
  State *state = &world->state;
  EACH_END (end, state, body) {
    uint32_t joint = end_joint(end);
    const Tie *tie = &state->joints.tie[joint];
    uint32_t a = end_as_met(state, tie, 0), b = end_as_met(state, tie, 1);
    if (a != tie->body[0] || b != tie->body[1]) change_ends(world, joint, a, b);
    if (!joint_acts(&state->joints, joint)) continue;
    orient(state, joint);
    if (tie->spanning) kl_wake_joined(world, joint);
  }
}

void kl_rehang_joints(KeelWorld *world, uint32_t hull, uint32_t carrier) {
  State *state = &world->state;
  EACH_END (end, state, hull) {
    uint32_t joint = end_joint(end), other = end_partner(&state->joints, end);

    Tie *tie = &state->joints.tie[joint];
    tie->grounded = false;
    tie->collide = true;
    kl_touch_joined(state, joint);
    change_ends(world, joint, end % 2 ? other : carrier, end % 2 ? carrier : other);
    kl_rehome_joints(world, other);
  }
}

static bool is_disturbed(const State *state, const Tie *tie) {
  int native = end_is_dynamic(&state->bodies, tie->body[1]);
  return !kl_rests_beside(state, tie->body[native], tie->body[!native]);
}

void kl_ready_joints(KeelWorld *world) {
  const Joints *joints = &world->state.joints;
  EACH_BIT (joint, joints->towed, joints->table.census.rows) {
    const Tie *tie = &joints->tie[joint];
    if (bit_test(joints->awake, joint) || (sits_out(world, tie->body[0]) && sits_out(world, tie->body[1]))) continue;
    if (is_disturbed(&world->state, tie)) kl_wake_joined(world, joint);
  }
}

Quat kl_load_rotation(const State *state, uint32_t joint) {
  uint32_t space = space_of_ends(state, joint_body(state, joint, 0), joint_body(state, joint, 1));
  return joint_acts(&state->joints, joint) ? kl_rotation_between(state, state->joints.tie[joint].space, space)
                                           : identity();
}

void kl_break_joints(KeelWorld *world) {
  Joints *joints = &world->state.joints;
  const Table *bodies = &world->state.bodies.table;
  EACH_BIT (joint, joints->awake, joints->table.census.rows) {
    const Identity *identity = world->state.bodies.identity;
    Tie *tie = &joints->tie[joint];
    // That could not be taken back, so a client waits for the server to say so.
    if (identity[tie->body[0]].predicted || identity[tie->body[1]].predicted) tie->broken = false;
    if (!tie->broken) continue;
    Quat turn = kl_load_rotation(&world->state, joint);
    PUSH(world->breaks, (KeelBreakEvent){{table_handle(&joints->table, joint)},
                                         {table_handle(bodies, joint_body(&world->state, joint, 0))},
                                         {table_handle(bodies, joint_body(&world->state, joint, 1))},
                                         rotate(turn, joints->load[joint].mean_force),
                                         rotate(turn, joints->load[joint].mean_torque),
                                         joints->user_data[joint]});
    kl_remove_joint(world, joint);
  }
}

const KeelBreakEvent *keel_world_break_events(const KeelWorld *world, size_t *count) {
  if (count) *count = world && world->stepped ? world->breaks.count : 0;
  return world ? world->breaks.items : NULL;
}
