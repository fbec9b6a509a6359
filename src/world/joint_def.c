// Definitions of joints: their defaults, placing their mounts, and the checks on them.
#include "world/joint.h"

static const float UNBOUNDED = __builtin_inff();

KeelLimit keel_limit(float low, float high) { return (KeelLimit){low, high, .stiffness = UNBOUNDED}; }

KeelMotor keel_speed_motor(float speed, float max_force) {
  return (KeelMotor){.speed = speed, .damping = UNBOUNDED, .max_force = max_force};
}

KeelMotor keel_servo_motor(float position, float top_speed, float max_force) {
  return (KeelMotor){position, top_speed, .stiffness = UNBOUNDED, .max_force = max_force};
}

KeelMotor keel_spring_motor(float position, float stiffness, float damping) {
  return (KeelMotor){position, .stiffness = stiffness, .damping = damping, .max_force = UNBOUNDED};
}

KeelJointDef keel_joint_def(KeelJointType type, KeelBody a, KeelBody b) {
  enum { ALL = LOCKED_TRAVEL | LOCKED_ANGLES };
  static const uint8_t locks[] = {[KEEL_BALL_JOINT] = LOCKED_TRAVEL,
                                  [KEEL_HINGE_JOINT] = ALL & ~(1 << KEEL_ANGLE_X),
                                  [KEEL_SLIDER_JOINT] = ALL & ~(1 << KEEL_TRAVEL_X),
                                  [KEEL_FIXED_JOINT] = ALL};
  KeelJointDef def = {.type = type,
                      .a = a,
                      .b = b,
                      .mount_a.rotation = identity(),
                      .mount_b.rotation = identity(),
                      .distance_axes = KEEL_AXES_XYZ,
                      .swing_axes = KEEL_AXES_YZ,
                      .break_force = UNBOUNDED,
                      .break_torque = UNBOUNDED};
  for (int measure = 0; measure < KEEL_MEASURE_COUNT; measure++) {
    bool locked = (unsigned)type < COUNT_OF(locks) && locks[type] >> measure & 1;
    def.limits[measure] = locked ? keel_limit(0, 0) : keel_limit(-UNBOUNDED, UNBOUNDED);
  }
  if (type == KEEL_DISTANCE_JOINT) def.limits[KEEL_DISTANCE] = keel_limit(1, 1);
  return def;
}

static KeelStatus find_bodies(KeelWorld *world, const KeelJointDef *def, uint32_t body[2]) {
  TRY(edit_world(world));
  KeelError *error = &world->error;
  if (!def) {
    kl_fail(error, KEEL_INVALID_ARGUMENT, "def is null");
    return KEEL_INVALID_ARGUMENT;
  }
  body[0] = body[1] = 0;
  if (def->a.value || !def->b.value) TRY(edit_named_body(world, "a", def->a, &body[0]));
  if (def->b.value) TRY(edit_named_body(world, "b", def->b, &body[1]));
  return body[0] != body[1] ? KEEL_OK : kl_fail(error, KEEL_INVALID_ARGUMENT, "a and b are the same body");
}

static KeelMount mount_on(const State *state, const uint32_t ends[2], int side, KeelPos anchor, Quat rotation) {
  const Bodies *bodies = &state->bodies;
  uint32_t body = ends[side];
  if (!body) return (KeelMount){anchor, rotation};
  Motion seen = kl_motion_between(state, space_of_ends(state, ends[0], ends[1]), bodies->links[body].space,
                                  (Motion){.position = anchor, .rotation = rotation});
  anchor = seen.position, rotation = seen.rotation;
  Quat back = conjugate(bodies->attitude[body].rotation);
  KeelPos arm = pos_rotate(back, pos_sub(anchor, bodies->center[body]));
  return (KeelMount){pos_add(arm, pos_from(bodies->extent[body].center_of_mass)), compose(back, rotation)};
}

KeelStatus keel_joint_def_place(KeelWorld *world, KeelJointDef *def, KeelPos anchor, KeelVec3 axis) {
  USE_OUR_FLOAT_MODE;
  uint32_t body[2];
  TRY(find_bodies(world, def, body));
  TRY(kl_check_pos(&world->error, "anchor", anchor, KEEL_MAX_POSITION));
  KeelPos along = pos_from(axis);
  double size = pos_length(along);
  if (!(size > 0 && __builtin_isfinite(size)))
    return kl_fail(&world->error, KEEL_INVALID_ARGUMENT, "axis is (%g, %g, %g), but must be finite and not zero",
                   along.x, along.y, along.z);
  // The shortest turn from X to the axis; or, since that is ill-defined near -X, half a turn and then one from there.
  Vec3 unit = pos_narrow(pos_scale(along, (along.x < 0 ? -1 : 1) / size));
  Quat rotation = normalize((Quat){0, -unit.z, unit.y, 1 + unit.x});
  if (along.x < 0) rotation = compose(rotation, (Quat){0, 1, 0, 0});
  def->mount_a = mount_on(&world->state, body, 0, anchor, rotation);
  def->mount_b = mount_on(&world->state, body, 1, anchor, rotation);
  return KEEL_OK;
}

KeelStatus keel_joint_def_span(KeelWorld *world, KeelJointDef *def, KeelPos anchor_a, KeelPos anchor_b) {
  USE_OUR_FLOAT_MODE;
  uint32_t body[2];
  TRY(find_bodies(world, def, body));
  TRY(kl_check_pos(&world->error, "anchor_a", anchor_a, KEEL_MAX_POSITION));
  TRY(kl_check_pos(&world->error, "anchor_b", anchor_b, KEEL_MAX_POSITION));
  def->mount_a = mount_on(&world->state, body, 0, anchor_a, identity());
  def->mount_b = mount_on(&world->state, body, 1, anchor_b, identity());
  def->limits[KEEL_DISTANCE].low = def->limits[KEEL_DISTANCE].high = length(pos_between(anchor_a, anchor_b));
  return KEEL_OK;
}

static KeelStatus check_strength(KeelError *error, const char *name, float value) {
  return value >= 0 ? KEEL_OK : kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is %g, but must be 0 or more", name, value);
}

static KeelStatus check_limit(KeelError *error, KeelMeasure measure, KeelLimit limit) {
  if (limit.low != -UNBOUNDED) TRY(kl_check_range(error, "low", limit.low, -KEEL_MAX_SIZE, KEEL_MAX_SIZE));
  double least = measure >= KEEL_DISTANCE ? 0 : -KEEL_MAX_SIZE;
  if (limit.high != UNBOUNDED) TRY(kl_check_range(error, "high", limit.high, least, KEEL_MAX_SIZE));
  if (limit.low > limit.high)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "low is %g, which is above high, %g", limit.low, limit.high);
  TRY(check_strength(error, "stiffness", limit.stiffness));
  return check_strength(error, "damping", limit.damping);
}

static KeelStatus check_motor(KeelError *error, KeelMotor motor) {
  TRY(kl_check_range(error, "position", motor.position, -KEEL_MAX_SIZE, KEEL_MAX_SIZE));
  TRY(check_strength(error, "stiffness", motor.stiffness));
  double least = motor.stiffness == UNBOUNDED ? 0 : -KEEL_MAX_SPEED;
  TRY(kl_check_range(error, "speed", motor.speed, least, KEEL_MAX_SPEED));
  TRY(check_strength(error, "damping", motor.damping));
  return check_strength(error, "max_force", motor.max_force);
}

KeelStatus kl_check_rule(KeelError *error, KeelMeasure measure, const KeelLimit *limit, const KeelMotor *motor) {
  static const char *const names[KEEL_MEASURE_COUNT] = {"TRAVEL_X", "TRAVEL_Y", "TRAVEL_Z", "ANGLE_X",
                                                        "ANGLE_Y",  "ANGLE_Z",  "DISTANCE", "SWING"};
  if ((unsigned)measure >= KEEL_MEASURE_COUNT)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "measure is %d, which is not a KeelMeasure", (int)measure);
  bool bad_limit = limit && check_limit(error, measure, *limit) != KEEL_OK;
  if (!bad_limit && (!motor || check_motor(error, *motor) == KEEL_OK)) return KEEL_OK;
  KeelError cause = *error;
  return kl_fail(error, cause.status, "in the %s of KEEL_%s: %s", bad_limit ? "limit" : "motor", names[measure],
                 cause.message);
}

KeelStatus kl_check_breaking(KeelError *error, float force, float torque) {
  TRY(check_strength(error, "break_force", force));
  return check_strength(error, "break_torque", torque);
}

static KeelStatus check_axes(KeelError *error, const char *name, KeelAxes axes) {
  if ((unsigned)axes <= KEEL_AXES_XYZ && __builtin_popcount(axes) >= 2) return KEEL_OK;
  return kl_fail(error, KEEL_INVALID_ARGUMENT, "%s is %d, which is not a KeelAxes", name, (int)axes);
}

KeelStatus kl_check_joint_def(KeelWorld *world, const KeelJointDef *given, KeelJointDef *def, uint32_t body[2]) {
  TRY(find_bodies(world, given, body));
  KeelError *error = &world->error;
  *def = *given;
  if ((unsigned)def->type > KEEL_GENERAL_JOINT)
    return kl_fail(error, KEEL_INVALID_ARGUMENT, "type is %d, which is not a KeelJointType", (int)def->type);
  double in_space = space_of_ends(&world->state, body[0], body[1]) == ROOT_SPACE ? KEEL_MAX_POSITION : KEEL_MAX_SIZE;
  TRY(kl_check_pos(error, "mount_a.position", def->mount_a.position, body[0] ? KEEL_MAX_SIZE : in_space));
  TRY(kl_check_pos(error, "mount_b.position", def->mount_b.position, body[1] ? KEEL_MAX_SIZE : in_space));
  TRY(kl_check_rotation(error, "mount_a.rotation", &def->mount_a.rotation));
  TRY(kl_check_rotation(error, "mount_b.rotation", &def->mount_b.rotation));
  for (KeelMeasure measure = 0; measure < KEEL_MEASURE_COUNT; measure++)
    TRY(kl_check_rule(error, measure, &def->limits[measure], &def->motors[measure]));
  TRY(check_axes(error, "distance_axes", def->distance_axes));
  TRY(check_axes(error, "swing_axes", def->swing_axes));
  return kl_check_breaking(error, def->break_force, def->break_torque);
}
