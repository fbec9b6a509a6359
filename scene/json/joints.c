// The keys of a joint, and of its limits and motors.
#include "format.h"

#include <math.h>

#define FORCE_RANGE BETWEEN(0, 1e27)

static const Word types[] = {
    {"ball", KEEL_BALL_JOINT},
    {"hinge", KEEL_HINGE_JOINT},
    {"slider", KEEL_SLIDER_JOINT},
    {"fixed", KEEL_FIXED_JOINT},
    {"distance", KEEL_DISTANCE_JOINT},
    {"general", KEEL_GENERAL_JOINT},
    {0},
};

static const Word axes[] = {
    {"xy", KEEL_AXES_XY}, {"xz", KEEL_AXES_XZ}, {"yz", KEEL_AXES_YZ}, {"xyz", KEEL_AXES_XYZ}, {0},
};

const Word kl_measures[] = {
    {"travel_x", KEEL_TRAVEL_X}, {"travel_y", KEEL_TRAVEL_Y}, {"travel_z", KEEL_TRAVEL_Z},
    {"angle_x", KEEL_ANGLE_X},   {"angle_y", KEEL_ANGLE_Y},   {"angle_z", KEEL_ANGLE_Z},
    {"distance", KEEL_DISTANCE}, {"swing", KEEL_SWING},       {0},
};

KeelMeasure kl_main_measure(KeelJointType type) {
  switch (type) {
  case KEEL_BALL_JOINT:
  case KEEL_HINGE_JOINT: return KEEL_ANGLE_X;
  case KEEL_SLIDER_JOINT: return KEEL_TRAVEL_X;
  case KEEL_DISTANCE_JOINT: return KEEL_DISTANCE;
  default: return KEEL_MEASURE_COUNT;
  }
}

const Key kl_motor_keys[] = {
    {"speed", FIELD(KeelMotor, speed, float), SPIN_RANGE},
    {"max_force", FIELD(KeelMotor, max_force, float), FORCE_RANGE},
    {"position", FIELD(KeelMotor, position, float), OFFSET_RANGE},
    {"stiffness", FIELD(KeelMotor, stiffness, float), FORCE_RANGE},
    {"damping", FIELD(KeelMotor, damping, float), FORCE_RANGE},
    {"acceleration", FIELD(KeelMotor, acceleration, bool)},
    {0},
};

// The keys that are there choose the kind of motor, and so the defaults of the rest.
bool kl_read_motor(const Value *value, const Key *key, void *target) {
  KeelMotor *motor = target;
  *motor = (KeelMotor){0};
  if (json_is_null(value->json)) return true;
  bool is_spring = kl_value_has(value, "stiffness"), is_servo = !is_spring && kl_value_has(value, "position");
  *motor = is_spring  ? keel_spring_motor(0, 0, 0)
           : is_servo ? keel_servo_motor(0, 0, INFINITY)
                      : keel_speed_motor(0, INFINITY);
  if (!kl_read_object(value, key, motor)) return false;
  return !is_servo || motor->speed > 0 ||
         kl_value_refuse(value, "to reach a \"position\" it needs a \"stiffness\", or a top \"speed\" above 0");
}

bool kl_read_bounds(const Value *value, const Key *key, void *target) {
  if (json_array_size(value->json) != 2) return kl_value_expected(value, "two numbers [low, high]");
  KeelLimit *limit = target;
  Value low = kl_value_item(value, 0), high = kl_value_item(value, 1);
  limit->low = -INFINITY;
  limit->high = INFINITY;
  if (!json_is_null(low.json) && !kl_read_float(&low, key, &limit->low)) return false;
  if (!json_is_null(high.json) && !kl_read_float(&high, key, &limit->high)) return false;
  return limit->low <= limit->high || kl_value_refuse(value, "the low limit, %g, is above the high one, %g",
                                                      (double)limit->low, (double)limit->high);
}

typedef struct Measure {
  KeelLimit limit;
  KeelMotor motor;
} Measure;

// clang-format off
#define MEASURE_KEYS(reader)                                                                                           \
  {"limits", reader(Measure, limit, bounds), OFFSET_RANGE},                                                            \
  {"stiffness", reader(Measure, limit.stiffness, float), FORCE_RANGE},                                                 \
  {"damping", reader(Measure, limit.damping, float), FORCE_RANGE},                                                     \
  {"motor", reader(Measure, motor, motor), .keys = kl_motor_keys}
// clang-format on

static const Key measure_keys[] = {MEASURE_KEYS(FIELD), {0}};

static bool read_measure_with(const Value *object, bool (*read)(const Value *, const Key *, void *), SceneJoint *joint,
                              KeelMeasure which) {
  Measure measure = {joint->def.limits[which], joint->def.motors[which]};
  if (!read(object, measure_keys, &measure)) return false;
  joint->def.limits[which] = measure.limit;
  joint->def.motors[which] = measure.motor;
  if (which == KEEL_DISTANCE && kl_value_has(object, "limits")) joint->keeps_length = false;
  return true;
}

static bool read_measure(const Value *value, const Key *key, void *target) {
  return read_measure_with(value, kl_read_keys, target, (KeelMeasure)key->tag);
}

// A joint has the keys of its main measure as its own.
static bool read_main_measure(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneJoint *joint = target;
  KeelMeasure which = kl_main_measure(joint->def.type);
  if (which != KEEL_MEASURE_COUNT) return read_measure_with(value->parent, kl_read_known_keys, joint, which);
  return kl_value_refuse(value, "this type of joint has no main measure; put it under one, such as \"angle_x\"");
}

static bool take_defaults(const Value *value, const Key *key, void *target) {
  (void)value, (void)key;
  SceneJoint *joint = target;
  joint->def = keel_joint_def(joint->def.type, (KeelBody){0}, (KeelBody){0});
  joint->keeps_length = joint->def.type == KEEL_DISTANCE_JOINT;
  joint->layout = joint->keeps_length ? LAYOUT_SPAN : LAYOUT_ANCHOR;
  return true;
}

static bool anchor_at_a(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneJoint *joint = target;
  joint->anchor = value->scene->bodies[joint->a].def.position;
  return true;
}

static bool anchor_at_b(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneJoint *joint = target;
  joint->anchors_at_b = !kl_value_has(value->parent, "anchor_b");
  return joint->a != joint->b || kl_value_refuse(value, "a body cannot be joined to itself");
}

static bool check_spans(const Value *value, const Key *key, void *target) {
  (void)key;
  return ((const SceneJoint *)target)->layout == LAYOUT_SPAN || kl_value_refuse(value, "is only for a distance joint");
}

static bool use_mounts(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneJoint *joint = target;
  joint->layout = LAYOUT_MOUNTS;
  const Value *entry = value->parent;
  if (kl_value_has(entry, "anchor") || kl_value_has(entry, "anchor_b") || kl_value_has(entry, "axis"))
    return kl_value_refuse(value, "a joint has either mounts, or anchors and an axis");
  return !joint->keeps_length || kl_value_refuse(value, "a distance joint with mounts needs \"limits\"");
}

static bool name_joint(const Value *value, const Key *key, void *target) {
  (void)key;
  return kl_read_new_name(value, NAME_OF_JOINT, value->scene->joint_count, target);
}

static const Key mount_keys[] = {
    {"position", FIELD(KeelMount, position, pos), POSITION_RANGE},
    {"rotation", FIELD(KeelMount, rotation, quat), ROTATION_RANGE},
    {0},
};

#define MAIN_MEASURE(type, member, kind) .read = read_main_measure
#define MEASURE(which) .read = read_measure, .keys = measure_keys, .tag = (which)

const Key kl_joint_keys[] = {
    {"type", FIELD(SceneJoint, def.type, word), .words = types, .required = true, .then = take_defaults},
    {"name", name_joint, offsetof(SceneJoint, name), .nullable = true},
    {"a", FIELD(SceneJoint, a, body), .required = true, .then = anchor_at_a},
    {"b", FIELD(SceneJoint, b, body), .nullable = true, .then = anchor_at_b},
    {"anchor", FIELD(SceneJoint, anchor, pos), POSITION_RANGE},
    {"anchor_b", FIELD(SceneJoint, anchor_b, pos), POSITION_RANGE, .then = check_spans},
    {"axis", FIELD(SceneJoint, axis, direction), ROTATION_RANGE},
    MEASURE_KEYS(MAIN_MEASURE),
    {"travel_x", MEASURE(KEEL_TRAVEL_X)},
    {"travel_y", MEASURE(KEEL_TRAVEL_Y)},
    {"travel_z", MEASURE(KEEL_TRAVEL_Z)},
    {"angle_x", MEASURE(KEEL_ANGLE_X)},
    {"angle_y", MEASURE(KEEL_ANGLE_Y)},
    {"angle_z", MEASURE(KEEL_ANGLE_Z)},
    {"distance", MEASURE(KEEL_DISTANCE)},
    {"swing", MEASURE(KEEL_SWING)},
    {"distance_axes", FIELD(SceneJoint, def.distance_axes, word), .words = axes},
    {"swing_axes", FIELD(SceneJoint, def.swing_axes, word), .words = axes},
    {"mount_a", FIELD(SceneJoint, def.mount_a, object), .keys = mount_keys, .then = use_mounts},
    {"mount_b", FIELD(SceneJoint, def.mount_b, object), .keys = mount_keys, .then = use_mounts},
    {"break_force", FIELD(SceneJoint, def.break_force, float), FORCE_RANGE, .nullable = true},
    {"break_torque", FIELD(SceneJoint, def.break_torque, float), FORCE_RANGE, .nullable = true},
    {"collide", FIELD(SceneJoint, def.collide, bool)},
    {"user_data", FIELD(SceneJoint, def.user_data, uint64), WHOLE_RANGE},
    {0},
};

bool kl_read_joint_item(const Value *item, const Key *list, void *target) {
  (void)target;
  SceneJoint joint = {.entry = (uint32_t)item->index, .b = NO_BODY, .axis = {0, 1, 0}};
  if (!kl_read_keys(item, list->keys, &joint)) return false;
  if (joint.layout == LAYOUT_SPAN && joint.b == NO_BODY && !kl_value_has(item, "anchor_b"))
    return kl_value_refuse(item, "a distance joint needs \"b\" or \"anchor_b\"");
  return kl_scene_add_joint(item->scene, &joint) || kl_value_out_of_memory(item);
}
