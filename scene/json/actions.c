// The keys of an action.
#include "format.h"

#include <inttypes.h>

#define PUSH_RANGE WITHIN(KEEL_MAX_MASS *KEEL_MAX_ACCELERATION)

static const Word force_modes[] = {
    {"force", KEEL_FORCE},
    {"acceleration", KEEL_ACCELERATION},
    {"impulse", KEEL_IMPULSE},
    {"velocity_change", KEEL_VELOCITY_CHANGE},
    {0},
};

static bool mark_rotation(const Value *value, const Key *key, void *target) {
  (void)value, (void)key;
  ((SceneTarget *)target)->has_rotation = true;
  return true;
}

static const Key target_keys[] = {
    {"position", FIELD(SceneTarget, position, pos), POSITION_RANGE, .required = true},
    {"rotation", FIELD(SceneTarget, rotation, quat), ROTATION_RANGE, .then = mark_rotation},
    {0},
};

static const Key explosion_keys[] = {
    {"center", FIELD(KeelExplosion, center, pos), POSITION_RANGE, .required = true},
    {"strength", FIELD(KeelExplosion, strength, float), PUSH_RANGE, .required = true},
    {"radius", FIELD(KeelExplosion, radius, float), BETWEEN(0, KEEL_MAX_POSITION)},
    {"upwards", FIELD(KeelExplosion, upwards, float), OFFSET_RANGE},
    {0},
};

static const Key drive_keys[] = {
    {"throttle", FIELD(KeelControls, throttle, float), WITHIN(1)},
    {"brake", FIELD(KeelControls, brake, float), BETWEEN(0, 1)},
    {"steer", FIELD(KeelControls, steer, float), WITHIN(1)},
    {"handbrake", FIELD(KeelControls, handbrake, float), BETWEEN(0, 1)},
    {0},
};

// The operands share their memory, so each of these starts from its own defaults.
static bool read_target(const Value *value, const Key *key, void *target) {
  SceneAction *action = target;
  action->target = (SceneTarget){0};
  return kl_read_object(value, key, &action->target);
}

static bool read_explosion(const Value *value, const Key *key, void *target) {
  SceneAction *action = target;
  action->explosion = (KeelExplosion){0};
  return kl_read_object(value, key, &action->explosion);
}

static bool read_frame_inertia(const Value *value, const Key *key, void *target) {
  SceneAction *action = target;
  action->frame_inertia = keel_frame_inertia();
  return kl_read_object(value, key, &action->frame_inertia);
}

static bool read_drive(const Value *value, const Key *key, void *target) {
  SceneDrive *drive = &((SceneAction *)target)->drive;
  *drive = (SceneDrive){.has_throttle = kl_value_has(value, "throttle"),
                        .has_brake = kl_value_has(value, "brake"),
                        .has_steer = kl_value_has(value, "steer"),
                        .has_handbrake = kl_value_has(value, "handbrake")};
  return kl_read_object(value, key, &drive->controls);
}

static bool read_carrier(const Value *value, const Key *key, void *target) {
  SceneAction *action = target;
  action->carrier = NO_BODY;
  return json_is_null(value->json) || kl_read_body(value, key, &action->carrier);
}

static bool read_parent(const Value *value, const Key *key, void *target) {
  const SceneAction *action = target;
  if (!read_carrier(value, key, target)) return false;
  if (action->carrier == NO_BODY || value->scene->bodies[action->carrier].is_movement_parent) return true;
  return kl_value_refuse(value, "needs a body that has \"movement_parent\"");
}

static bool check_true(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  return json_is_true(value->json) || kl_value_expected(value, "true");
}

static bool last_one_step(const Value *value, const Key *key, void *target) {
  (void)value, (void)key;
  SceneAction *action = target;
  action->to = action->from + 1;
  return true;
}

static bool check_end(const Value *value, const Key *key, void *target) {
  (void)key;
  const SceneAction *action = target;
  if (action->to > action->from) return true;
  return kl_value_refuse(value, "is the first step without the action, so it must be more than \"from\" (%" PRIu64 ")",
                         action->from);
}

static bool read_joint(const Value *value, const Key *key, void *target) {
  (void)key;
  SceneAction *action = target;
  if (action->body != NO_BODY) return kl_value_refuse(value, "an action is on a body or on a joint, not both");
  if (!kl_read_reference(value, NAME_OF_JOINT, &action->joint)) return false;
  action->measure = kl_main_measure(value->scene->joints[action->joint].def.type);
  return true;
}

static bool use_point(const Value *value, const Key *key, void *target) {
  (void)key;
  ((SceneAction *)target)->has_point = true;
  if (kl_value_has(value->parent, "force") != kl_value_has(value->parent, "relative_force")) return true;
  return kl_value_refuse(value, "goes with either \"force\" or \"relative_force\"");
}

static bool add_action(const Value *value, const Key *key, void *target) {
  SceneAction *action = target;
  action->verb = (SceneVerb)key->tag;
  action->key = key->name;
  bool is_on_joint = action->verb >= VERB_SET_LIMITS;
  Value subject = kl_value_member(value->parent, is_on_joint ? "joint" : "body");
  if (!subject.json) return kl_value_refuse(&subject, "this key is required");
  if (is_on_joint && action->measure == KEEL_MEASURE_COUNT)
    return kl_value_refuse(value, "needs a \"measure\", since this type of joint has no main one");
  return kl_scene_add_action(value->scene, action) || kl_value_out_of_memory(value);
}

// The action that ends what another has held.
static SceneAction ending_of(const SceneAction *action) {
  SceneAction end = *action;
  end.from = end.to++;
  end.lets_go = true;
  return end;
}

static bool add_deed(const Value *value, const Key *key, void *target) {
  return kl_check_character(value, ((const SceneAction *)target)->body) && add_action(value, key, target);
}

static bool add_crouch(const Value *value, const Key *key, void *target) {
  if (!add_deed(value, key, target)) return false;
  SceneAction end = ending_of(target);
  end.flag = false;
  return kl_scene_add_action(value->scene, &end) || kl_value_out_of_memory(value);
}

static bool add_service(const Value *value, const Key *key, void *target) {
  return kl_check_vehicle_action(value, target, (SceneVerb)key->tag) && add_action(value, key, target);
}

static bool use_wheel(const Value *value, const Key *key, void *target) {
  (void)key, (void)target;
  return kl_value_has(value->parent, "set_pressure") || kl_value_refuse(value, "goes with \"set_pressure\"");
}

// Controls stay as they were set, so a second action returns them to zero.
static bool add_drive(const Value *value, const Key *key, void *target) {
  if (!add_action(value, key, target)) return false;
  SceneAction end = ending_of(target);
  end.drive.controls = (KeelControls){0};
  return kl_scene_add_action(value->scene, &end) || kl_value_out_of_memory(value);
}

#define VERB(verb) .then = add_action, .tag = (verb)
#define SERVICE(verb) .then = add_service, .tag = (verb) // of a vehicle
#define DEED(verb) .then = add_deed, .tag = (verb)       // of a character

// What applies to the whole entry comes first. The verbs follow in the order in which one entry carries them out.
const Key kl_action_keys[] = {
    {"body", FIELD(SceneAction, body, body)},
    {"joint", read_joint, .offset = 0},
    {"measure", FIELD(SceneAction, measure, word), .words = kl_measures},
    {"from", FIELD(SceneAction, from, uint64), WHOLE_RANGE, .then = last_one_step},
    {"to", FIELD(SceneAction, to, uint64), WHOLE_RANGE, .then = check_end},
    {"mode", FIELD(SceneAction, mode, word), .words = force_modes},
    {"at", FIELD(SceneAction, point, pos), POSITION_RANGE, .then = use_point},
    {"wheel", FIELD(SceneAction, wheel, uint32), BETWEEN(0, KEEL_MAX_WHEELS - 1), .then = use_wheel},

    {"set_type", FIELD(SceneAction, type, word), .words = kl_body_types, VERB(VERB_SET_TYPE)},
    {"set_active", FIELD(SceneAction, flag, bool), VERB(VERB_SET_ACTIVE)},
    {"set_in", read_carrier, VERB(VERB_SET_IN)},
    {"set_mass", FIELD(SceneAction, number, float), MASS_RANGE, VERB(VERB_SET_MASS)},
    {"set_center_of_mass", FIELD(SceneAction, vector, vec3), OFFSET_RANGE, VERB(VERB_SET_CENTER_OF_MASS)},
    {"set_drag", FIELD(SceneAction, number, float), COEFFICIENT_RANGE, VERB(VERB_SET_DRAG)},
    {"set_angular_drag", FIELD(SceneAction, number, float), COEFFICIENT_RANGE, VERB(VERB_SET_ANGULAR_DRAG)},
    {"set_use_gravity", FIELD(SceneAction, flag, bool), VERB(VERB_SET_USE_GRAVITY)},
    {"set_gravity_factor", FIELD(SceneAction, number, float), WITHIN(KEEL_MAX_COEFFICIENT),
     VERB(VERB_SET_GRAVITY_FACTOR)},
    {"set_gyroscopic", FIELD(SceneAction, flag, bool), VERB(VERB_SET_GYROSCOPIC)},
    {"set_locks", FIELD(SceneAction, locks, words), .words = kl_locks, VERB(VERB_SET_LOCKS)},
    {"set_frame_inertia", read_frame_inertia, .keys = kl_frame_inertia_keys, VERB(VERB_SET_FRAME_INERTIA)},
    {"set_position", FIELD(SceneAction, position, pos), POSITION_RANGE, VERB(VERB_SET_POSITION)},
    {"set_rotation", FIELD(SceneAction, rotation, quat), ROTATION_RANGE, VERB(VERB_SET_ROTATION)},
    {"set_rides", read_parent, VERB(VERB_SET_RIDES)},
    {"set_velocity", FIELD(SceneAction, velocity, pos), SPEED_RANGE, VERB(VERB_SET_VELOCITY)},
    {"set_angular_velocity", FIELD(SceneAction, vector, vec3), SPIN_RANGE, VERB(VERB_SET_ANGULAR_VELOCITY)},
    {"move_to", read_target, .keys = target_keys, VERB(VERB_MOVE_TO)},
    {"force", FIELD(SceneAction, vector, vec3), PUSH_RANGE, VERB(VERB_FORCE)},
    {"relative_force", FIELD(SceneAction, vector, vec3), PUSH_RANGE, VERB(VERB_RELATIVE_FORCE)},
    {"torque", FIELD(SceneAction, vector, vec3), PUSH_RANGE, VERB(VERB_TORQUE)},
    {"relative_torque", FIELD(SceneAction, vector, vec3), PUSH_RANGE, VERB(VERB_RELATIVE_TORQUE)},
    {"explosion", read_explosion, .keys = explosion_keys, VERB(VERB_EXPLOSION)},
    {"wake", check_true, VERB(VERB_WAKE)},
    {"sleep", check_true, VERB(VERB_SLEEP)},
    {"set_limits", FIELD(SceneAction, limit, bounds), OFFSET_RANGE, VERB(VERB_SET_LIMITS)},
    {"set_motor", FIELD(SceneAction, motor, motor), .keys = kl_motor_keys, VERB(VERB_SET_MOTOR)},
    {"set_pressure", FIELD(SceneAction, number, float), BETWEEN(0, KEEL_MAX_PRESSURE), SERVICE(VERB_SET_PRESSURE)},
    {"set_gear", FIELD(SceneAction, gear, int32), BETWEEN(-1, KEEL_MAX_GEARS), SERVICE(VERB_SET_GEAR)},
    {"drive", read_drive, .keys = drive_keys, .then = add_drive, .tag = VERB_DRIVE},
    {"set_up", FIELD(SceneAction, vector, vec3), OFFSET_RANGE, DEED(VERB_SET_UP)},
    {"sit", FIELD(SceneAction, seat, seat), .keys = kl_seat_keys, DEED(VERB_SIT)},
    {"leave_seat", FIELD(SceneAction, exit, exit), OFFSET_RANGE, DEED(VERB_LEAVE_SEAT)},
    {"face", FIELD(SceneAction, vector, vec3), SPEED_RANGE, DEED(VERB_FACE)},
    {"crouch", FIELD(SceneAction, flag, bool), .then = add_crouch, .tag = VERB_CROUCH},
    {"walk", FIELD(SceneAction, vector, vec3), SPEED_RANGE, DEED(VERB_WALK)},
    {"jump", FIELD(SceneAction, number, float), BETWEEN(0, KEEL_MAX_SPEED), DEED(VERB_JUMP)},
    {0},
};

bool kl_read_action_item(const Value *item, const Key *list, void *target) {
  (void)target;
  SceneAction action = {.to = 1,
                        .body = NO_BODY,
                        .joint = NOT_FOUND,
                        .wheel = NOT_FOUND,
                        .mode = KEEL_FORCE,
                        .entry = (uint32_t)item->index};
  if (!kl_read_keys(item, list->keys, &action)) return false;
  return action.key || kl_value_refuse(item, "does nothing; it needs a key such as \"force\" or \"set_velocity\"");
}
