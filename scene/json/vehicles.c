// The keys of a vehicle and its wheels. A setting that suits itself to the body does so when it is left out.
#include "format.h"

#define WHEEL_SIZE_RANGE BETWEEN(KEEL_MIN_WHEEL_SIZE, KEEL_MAX_WHEEL_SIZE)
#define STRENGTH_RANGE BETWEEN(0, KEEL_MAX_STRENGTH)
#define RATIO_RANGE BETWEEN(KEEL_MIN_RATIO, KEEL_MAX_COEFFICIENT)
#define SHARE_RANGE BETWEEN(0, 1)

static const Key tire_keys[] = {
    {"pressure", FIELD(KeelWheelTire, pressure, float), BETWEEN(0, KEEL_MAX_PRESSURE)},
    {"rim_radius", FIELD(KeelWheelTire, rim_radius, float), BETWEEN(0, KEEL_MAX_WHEEL_SIZE)},
    {"friction", FIELD(KeelWheelTire, friction, float), COEFFICIENT_RANGE},
    {"load_sensitivity", FIELD(KeelWheelTire, load_sensitivity, float), SHARE_RANGE},
    {"cornering", FIELD(KeelWheelTire, cornering, float), BETWEEN(KEEL_MIN_CORNERING, KEEL_MAX_CORNERING)},
    {0},
};

static const Key wheel_keys[] = {
    {"position", FIELD(KeelWheelDef, position, vec3), OFFSET_RANGE, .required = true},
    {"radius", FIELD(KeelWheelDef, radius, float), WHEEL_SIZE_RANGE},
    {"width", FIELD(KeelWheelDef, width, float), WHEEL_SIZE_RANGE},
    {"travel", FIELD(KeelWheelDef, travel, float), BETWEEN(0, KEEL_MAX_WHEEL_SIZE)},
    {"steer", FIELD(KeelWheelDef, steer, bool)},
    {"drive", FIELD(KeelWheelDef, drive, bool)},
    {"tire", FIELD(KeelWheelDef, tire, object), .keys = tire_keys},
    {"stiffness", FIELD(KeelWheelDef, stiffness, float), STRENGTH_RANGE},
    {"damping", FIELD(KeelWheelDef, damping, float), STRENGTH_RANGE},
    {"anti_roll", FIELD(KeelWheelDef, anti_roll, float), STRENGTH_RANGE},
    {"inertia", FIELD(KeelWheelDef, inertia, float), STRENGTH_RANGE},
    {"drive_share", FIELD(KeelWheelDef, drive_share, float), COEFFICIENT_RANGE},
    {"brake_torque", FIELD(KeelWheelDef, brake_torque, float), STRENGTH_RANGE},
    {"handbrake_torque", FIELD(KeelWheelDef, handbrake_torque, float), STRENGTH_RANGE},
    {0},
};

// A list of from `least` to `most` numbers.
static bool read_floats(const Value *value, const Key *key, size_t least, size_t most, float *numbers) {
  size_t count = json_array_size(value->json);
  if (!json_is_array(value->json)) return kl_value_expected(value, "a list");
  if (count < least || count > most)
    return least == most ? kl_value_refuse(value, "must have %zu numbers, but has %zu", most, count)
                         : kl_value_refuse(value, "must have from %zu to %zu numbers, but has %zu", least, most, count);
  for (size_t i = 0; i < count; i++) {
    Value item = kl_value_item(value, i);
    if (!kl_read_float(&item, key, &numbers[i])) return false;
  }
  return true;
}

static bool read_curve(const Value *value, const Key *key, void *target) {
  return read_floats(value, key, KEEL_TORQUE_POINTS, KEEL_TORQUE_POINTS, ((KeelEngine *)target)->curve);
}

static bool read_ratios(const Value *value, const Key *key, void *target) {
  KeelGearbox *gearbox = target;
  gearbox->gear_count = (uint32_t)json_array_size(value->json);
  return read_floats(value, key, 1, KEEL_MAX_GEARS, gearbox->ratios);
}

static const Key engine_keys[] = {
    {"torque", FIELD(KeelEngine, torque, float), STRENGTH_RANGE},
    {"idle_speed", FIELD(KeelEngine, idle_speed, float), BETWEEN(0, KEEL_MAX_SPIN)},
    {"max_speed", FIELD(KeelEngine, max_speed, float), BETWEEN(1, KEEL_MAX_SPIN)},
    {"curve", read_curve, SHARE_RANGE},
    {"braking", FIELD(KeelEngine, braking, float), SHARE_RANGE},
    {0},
};

static const Key gearbox_keys[] = {
    {"ratios", read_ratios, RATIO_RANGE},
    {"reverse_ratio", FIELD(KeelGearbox, reverse_ratio, float), RATIO_RANGE},
    {"final_drive", FIELD(KeelGearbox, final_drive, float), RATIO_RANGE},
    {"shift_time", FIELD(KeelGearbox, shift_time, float), COEFFICIENT_RANGE},
    {0},
};

static const Key steering_keys[] = {
    {"max_angle", FIELD(KeelSteering, max_angle, float), BETWEEN(0, KEEL_MAX_STEER)},
    {"time", FIELD(KeelSteering, time, float), COEFFICIENT_RANGE},
    {"ackermann", FIELD(KeelSteering, ackermann, float), SHARE_RANGE},
    {0},
};

static bool read_wheel(const Value *item, const Key *list, void *target) {
  KeelWheelDef wheel = keel_wheel_def((KeelVec3){0});
  return kl_read_keys(item, list->keys, &wheel) &&
         (kl_scene_add_wheel(item->scene, target, &wheel) || kl_value_out_of_memory(item));
}

const Key kl_vehicle_keys[] = {
    {"wheels", kl_read_list, .item = read_wheel, .keys = wheel_keys, .required = true},
    {"engine", FIELD(SceneVehicle, def.engine, object), .keys = engine_keys},
    {"gearbox", FIELD(SceneVehicle, def.gearbox, object), .keys = gearbox_keys},
    {"steering", FIELD(SceneVehicle, def.steering, object), .keys = steering_keys},
    {"axle_lock", FIELD(SceneVehicle, def.axle_lock, float), SHARE_RANGE},
    {"center_lock", FIELD(SceneVehicle, def.center_lock, float), SHARE_RANGE},
    {"manual", FIELD(SceneVehicle, def.manual, bool)},
    {"anti_lock", FIELD(SceneVehicle, def.anti_lock, bool)},
    {"traction_control", FIELD(SceneVehicle, def.traction_control, bool)},
    {"steering_assist", FIELD(SceneVehicle, def.steering_assist, bool)},
    {"layers", FIELD(SceneVehicle, def.filter.layers, layers), BETWEEN(0, 63)},
    {"mask", FIELD(SceneVehicle, def.filter.mask, layers), BETWEEN(0, 63)},
    {0},
};

bool kl_read_vehicle(const Value *value, const Key *key, void *target) {
  SceneVehicle vehicle = {keel_vehicle_def(NULL, 0), value->scene->wheel_count};
  if (!kl_read_object(value, key, &vehicle)) return false;
  Value wheels = kl_value_member(value, "wheels");
  if (!vehicle.def.wheel_count || vehicle.def.wheel_count > KEEL_MAX_WHEELS)
    return kl_value_refuse(&wheels, "must have from 1 to %d wheels, but has %zu", KEEL_MAX_WHEELS,
                           vehicle.def.wheel_count);
  return kl_scene_add_vehicle(value->scene, target, &vehicle) || kl_value_out_of_memory(value);
}

// All bodies have been read by the time that any action is.
bool kl_check_vehicle_action(const Value *value, const SceneAction *action, SceneVerb verb) {
  if (action->body == NO_BODY) return true;
  const SceneBody *body = &value->scene->bodies[action->body];
  if (body->vehicle == NOT_FOUND)
    return kl_value_refuse(value, "\"%s\" is not a vehicle", kl_scene_excerpt(body->name).text);
  const KeelVehicleDef *def = &value->scene->vehicles[body->vehicle].def;
  if (verb == VERB_SET_GEAR && action->gear > (int32_t)def->gearbox.gear_count)
    return kl_value_refuse(value, "its top gear is %u", def->gearbox.gear_count);
  return action->wheel == NOT_FOUND || action->wheel < def->wheel_count ||
         kl_value_refuse(value, "\"wheel\" must be less than %zu, the number of its wheels", def->wheel_count);
}
