// Creating and destroying joints, changing their settings, and pairs that ignore each other.
#include "world/joint.h"

#include "solver/measures.h"

static const float UNBOUNDED = __builtin_inff();

static bool is_lock(KeelLimit limit, bool signless) {
  return limit.stiffness == UNBOUNDED && limit.high == 0 && (signless || limit.low == 0);
}

static bool has_effect(const Rule *rule, bool signless) {
  bool bounded = rule->limit.low > (signless ? 0 : -UNBOUNDED) || rule->limit.high < UNBOUNDED;
  return bounded || (rule->max_force > 0 && (rule->stiffness > 0 || rule->damping > 0));
}

// Works out from the rules what the solver is to do. One locked angle alone has no fixed axis, and so stays a limit.
Tie kl_classified(Tie tie, const Rulebook *book) {
  const Rule *rules = book->of;
  uint32_t locks = 0, ruled = 0;
  for (uint32_t measure = 0; measure < KEEL_MEASURE_COUNT; measure++) {
    bool signless = measure >= KEEL_DISTANCE;
    if (!is_lock(rules[measure].limit, signless))
      ruled |= (uint32_t)has_effect(&rules[measure], signless) << measure;
    else if (signless)
      locks |= measure == KEEL_DISTANCE ? tie.distance_axes : (uint32_t)tie.swing_axes << KEEL_ANGLE_X;
    else
      locks |= 1u << measure;
  }
  if (__builtin_popcount(locks & LOCKED_ANGLES) == 1) ruled |= locks & LOCKED_ANGLES, locks &= LOCKED_TRAVEL;
  ruled &= ~locks;
  if (!(tie.distance_axes & ~locks)) ruled &= ~(1u << KEEL_DISTANCE);
  if (!(tie.swing_axes & ~(locks >> KEEL_ANGLE_X))) ruled &= ~(1u << KEEL_SWING);
  bool along_axes =
      ((locks | ruled) & LOCKED_TRAVEL) || (ruled >> KEEL_DISTANCE & 1 && tie.distance_axes != KEEL_AXES_XYZ);
  tie.sliding = along_axes && (locks & LOCKED_TRAVEL) != LOCKED_TRAVEL;
  tie.kind = locks == LOCKED_TRAVEL && !ruled ? PIVOT : LINKAGE;
  tie.locks = (uint8_t)locks, tie.ruled = (uint8_t)ruled;
  return tie;
}

void kl_set_rules(State *state, uint32_t joint, const Rulebook *book) {
  Joints *joints = &state->joints;
  kl_write_rules(joints, &state->rules, joint, book);
  Tie *tie = &joints->tie[joint];
  uint32_t hinge_before = hinge_measure(*tie);
  *tie = kl_classified(*tie, book);
  if (hinge_measure(*tie) != hinge_before) joints->load[joint].winding = 0;
  if (tie->kind == PIVOT) joints->load[joint].torque = joints->load[joint].mean_torque = zero3(), tie->running = false;
  for (uint32_t measure = 0; measure < KEEL_MEASURE_COUNT; measure++)
    if (!(tie->ruled >> measure & 1)) joints->rule_forces[joint].of[measure] = 0;
}

KeelStatus kl_reserve_joint(KeelWorld *world) {
  TRY(kl_reserve_rows(world, &world->state.joints.table, 1, "joints"));
  return kl_reserve_rows(world, &world->state.rules.table, KEEL_MEASURE_COUNT, "limits and motors");
}

static void write_limit(Rule *rule, KeelLimit limit) {
  rule->limit = (KeelLimit){snap(limit.low), snap(limit.high), snap(limit.stiffness), snap(limit.damping)};
  float half = WHOLE_TURN / 2;
  rule->middle = snap((clamp(limit.low, -half, half) + clamp(limit.high, -half, half)) / 2);
}

static void write_motor(Rule *rule, KeelMotor motor) {
  rule->position = snap(motor.position), rule->speed = snap(motor.speed);
  rule->stiffness = snap(motor.stiffness), rule->damping = snap(motor.damping);
  rule->max_force = snap(motor.max_force), rule->acceleration = motor.acceleration;
}

KeelJoint keel_joint_create(KeelWorld *world, const KeelJointDef *given) {
  USE_OUR_FLOAT_MODE;
  KeelJointDef def;
  uint32_t body[2];
  if (kl_check_joint_def(world, given, &def, body) != KEEL_OK || kl_reserve_joint(world) != KEEL_OK)
    return (KeelJoint){0};

  Joints *joints = &world->state.joints;
  uint32_t joint = kl_table_add(&joints->table);
  bool grounded = !body[0] || !body[1];
  if (grounded) body[body[0] != 0] = world->state.spaces.space[space_of_ends(&world->state, body[0], body[1])].hull;
  joints->tie[joint] = (Tie){.body = {body[0], body[1]},
                             .type = (uint8_t)def.type,
                             .distance_axes = (uint8_t)def.distance_axes,
                             .swing_axes = (uint8_t)def.swing_axes,
                             .collide = def.collide,
                             .grounded = grounded};
  joints->mounts[joint] = (Mounts){body[0] ? snap3(pos_narrow(def.mount_a.position)) : zero3(),
                                   snap(def.break_force),
                                   body[1] ? snap3(pos_narrow(def.mount_b.position)) : zero3(),
                                   snap(def.break_torque),
                                   {def.mount_a.rotation, def.mount_b.rotation}};
  if (!body[0] || !body[1]) joints->ground[joint] = pos_snap(body[0] ? def.mount_b.position : def.mount_a.position);
  Rulebook book;
  for (uint32_t measure = 0; measure < KEEL_MEASURE_COUNT; measure++) {
    book.of[measure].measure = measure;
    write_limit(&book.of[measure], def.limits[measure]);
    write_motor(&book.of[measure], def.motors[measure]);
  }
  joints->user_data[joint] = def.user_data;
  kl_set_rules(&world->state, joint, &book);
  kl_attach_joint(world, joint);
  return (KeelJoint){table_handle(&joints->table, joint)};
}

static KeelStatus edit_joint(KeelWorld *world, KeelJoint handle, uint32_t *joint) {
  TRY(edit_stamped(world));
  *joint = joint_row(world, handle);
  kl_touch_joined(&world->state, *joint);
  table_stamp(&world->state.joints.table, *joint);
  if (*joint) return KEEL_OK;
  kl_bad_handle(&world->error, "joint", handle.value);
  return KEEL_INVALID_HANDLE;
}

KeelStatus keel_joint_destroy(KeelWorld *world, KeelJoint handle) {
  uint32_t joint;
  TRY(edit_joint(world, handle, &joint));
  kl_remove_joint(world, joint);
  return KEEL_OK;
}

bool keel_joint_exists(const KeelWorld *world, KeelJoint joint) { return world && joint_row(world, joint); }

// Either may be null, to keep what the measure has.
static KeelStatus set_rule(KeelWorld *world, KeelJoint handle, KeelMeasure measure, const KeelLimit *limit,
                           const KeelMotor *motor) {
  USE_OUR_FLOAT_MODE;
  uint32_t joint;
  TRY(edit_joint(world, handle, &joint));
  TRY(kl_check_rule(&world->error, measure, limit, motor));
  Joints *joints = &world->state.joints;
  Rulebook book;
  kl_read_rules(joints, &world->state.rules, joint, &book);
  Rule *rule = &book.of[measure], before = *rule;
  if (limit) write_limit(rule, *limit);
  if (motor) write_motor(rule, *motor);
  if (!DIFFER(*rule, before)) return KEEL_OK;
  TRY(kl_reserve_rows(world, &world->state.rules.table, KEEL_MEASURE_COUNT, "limits and motors"));
  uint8_t kind = joints->tie[joint].kind;
  kl_set_rules(&world->state, joint, &book);
  if (joints->tie[joint].kind != kind) world->plan.valid = false;
  kl_wake_joined(world, joint);
  return KEEL_OK;
}

KeelStatus keel_joint_set_limit(KeelWorld *world, KeelJoint joint, KeelMeasure measure, KeelLimit limit) {
  return set_rule(world, joint, measure, &limit, NULL);
}

KeelStatus keel_joint_set_motor(KeelWorld *world, KeelJoint joint, KeelMeasure measure, KeelMotor motor) {
  return set_rule(world, joint, measure, NULL, &motor);
}

KeelStatus keel_joint_set_breaking(KeelWorld *world, KeelJoint handle, float force, float torque) {
  USE_OUR_FLOAT_MODE;
  uint32_t joint;
  TRY(edit_joint(world, handle, &joint));
  TRY(kl_check_breaking(&world->error, force, torque));
  Mounts *mounts = &world->state.joints.mounts[joint];
  if (mounts->break_force == snap(force) && mounts->break_torque == snap(torque)) return KEEL_OK;
  bool was_fragile = is_fragile(mounts);
  mounts->break_force = snap(force), mounts->break_torque = snap(torque);
  if (is_fragile(mounts) != was_fragile) world->plan.valid = false;
  kl_wake_joined(world, joint);
  return KEEL_OK;
}

KeelStatus keel_joint_set_collide(KeelWorld *world, KeelJoint handle, bool collide) {
  uint32_t joint;
  TRY(edit_joint(world, handle, &joint));
  Tie *tie = &world->state.joints.tie[joint];
  if (tie->collide == collide) return KEEL_OK;
  tie->collide = collide;
  kl_refilter_pair(world, tie->body);
  kl_wake_joined(world, joint);
  return KEEL_OK;
}

KeelStatus keel_joint_set_user_data(KeelWorld *world, KeelJoint handle, uint64_t user_data) {
  uint32_t joint;
  TRY(edit_joint(world, handle, &joint));
  world->state.joints.user_data[joint] = user_data;
  return KEEL_OK;
}

KeelStatus keel_body_ignore(KeelWorld *world, KeelBody handle, KeelBody other_handle, bool ignore) {
  uint32_t body, other;
  TRY(edit_body(world, handle, &body));
  TRY(edit_named_body(world, "other", other_handle, &other));
  if (body == other) return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "body and other are the same");
  State *state = &world->state;
  uint32_t pair = find_barrier(state, body, other, false);
  if (ignore == (pair != 0)) return KEEL_OK;
  if (ignore) {
    TRY(kl_reserve_rows(world, &state->joints.table, 1, "joints"));
    pair = kl_table_add(&state->joints.table);
    state->joints.tie[pair] = (Tie){.body = {body, other}, .kind = IGNORED_PAIR};
    kl_attach_joint(world, pair);
  } else {
    kl_remove_joint(world, pair);
  }
  return KEEL_OK;
}
