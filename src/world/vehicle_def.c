// The defaults of a vehicle's settings, and the checks on them.
#include "world/wheels.h"

KeelWheelDef keel_wheel_def(KeelVec3 position) {
  return (KeelWheelDef){.position = position,
                        .radius = 0.35f,
                        .width = 0.22f,
                        .travel = 0.3f,
                        .tire = {.pressure = 220000,
                                 .rim_radius = KEEL_SUITED,
                                 .friction = 1,
                                 .load_sensitivity = 0.06f,
                                 .cornering = KEEL_SUITED},
                        .stiffness = KEEL_SUITED,
                        .damping = KEEL_SUITED,
                        .anti_roll = KEEL_SUITED,
                        .inertia = KEEL_SUITED,
                        .drive_share = KEEL_SUITED,
                        .brake_torque = KEEL_SUITED,
                        .handbrake_torque = KEEL_SUITED};
}

KeelVehicleDef keel_vehicle_def(const KeelWheelDef *wheels, size_t wheel_count) {
  return (KeelVehicleDef){.wheels = wheels,
                          .wheel_count = wheel_count,
                          .engine = {.torque = KEEL_SUITED,
                                     .idle_speed = 90,
                                     .max_speed = 630,
                                     .curve = {0.6f, 0.7f, 0.85f, 0.95f, 1, 1, 0.92f, 0.8f},
                                     .braking = 0.1f},
                          .gearbox = {.ratios = {3.6f, 2.3f, 1.6f, 1.15f, 0.85f},
                                      .gear_count = 5,
                                      .reverse_ratio = 3.6f,
                                      .final_drive = KEEL_SUITED,
                                      .shift_time = 0.2f},
                          .steering = {.max_angle = 0.6f, .time = 0.25f, .ackermann = 1},
                          .anti_lock = true,
                          .traction_control = true,
                          .steering_assist = true,
                          .filter = {1, UINT64_MAX}};
}

static KeelStatus check_suited(KeelError *error, const char *name, float value, double low, double high) {
  return value == KEEL_SUITED ? KEEL_OK : kl_check_range(error, name, value, low, high);
}

static KeelStatus check_tire(KeelError *error, const KeelWheelTire *tire, float radius) {
  TRY(kl_check_range(error, "tire.pressure", tire->pressure, 0, KEEL_MAX_PRESSURE));
  TRY(check_suited(error, "tire.rim_radius", tire->rim_radius, 0, radius));
  TRY(kl_check_range(error, "tire.friction", tire->friction, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "tire.load_sensitivity", tire->load_sensitivity, 0, 1));
  return check_suited(error, "tire.cornering", tire->cornering, KEEL_MIN_CORNERING, KEEL_MAX_CORNERING);
}

static KeelStatus check_wheel(KeelError *error, const KeelWheelDef *wheel) {
  TRY(check_vector(error, "position", wheel->position, KEEL_MAX_SIZE));
  TRY(kl_check_range(error, "radius", wheel->radius, KEEL_MIN_WHEEL_SIZE, KEEL_MAX_WHEEL_SIZE));
  TRY(kl_check_range(error, "width", wheel->width, KEEL_MIN_WHEEL_SIZE, KEEL_MAX_WHEEL_SIZE));
  TRY(kl_check_range(error, "travel", wheel->travel, 0, KEEL_MAX_WHEEL_SIZE));
  TRY(check_tire(error, &wheel->tire, wheel->radius));
  TRY(check_suited(error, "stiffness", wheel->stiffness, 0, KEEL_MAX_STRENGTH));
  TRY(check_suited(error, "damping", wheel->damping, 0, KEEL_MAX_STRENGTH));
  TRY(check_suited(error, "anti_roll", wheel->anti_roll, 0, KEEL_MAX_STRENGTH));
  TRY(check_suited(error, "inertia", wheel->inertia, 0, KEEL_MAX_STRENGTH));
  TRY(check_suited(error, "drive_share", wheel->drive_share, 0, KEEL_MAX_COEFFICIENT));
  TRY(check_suited(error, "brake_torque", wheel->brake_torque, 0, KEEL_MAX_STRENGTH));
  return check_suited(error, "handbrake_torque", wheel->handbrake_torque, 0, KEEL_MAX_STRENGTH);
}

static KeelStatus check_engine(KeelError *error, const KeelEngine *engine) {
  TRY(check_suited(error, "engine.torque", engine->torque, 0, KEEL_MAX_STRENGTH));
  TRY(kl_check_range(error, "engine.max_speed", engine->max_speed, 1, KEEL_MAX_SPIN));
  TRY(kl_check_range(error, "engine.idle_speed", engine->idle_speed, 0, 0.9 * engine->max_speed));
  for (int i = 0; i < KEEL_TORQUE_POINTS; i++)
    TRY(kl_check_range(error, "a point of engine.curve", engine->curve[i], 0, 1));
  return kl_check_range(error, "engine.braking", engine->braking, 0, 1);
}

static KeelStatus check_gearbox(KeelError *error, const KeelGearbox *gearbox) {
  TRY(kl_check_range(error, "gearbox.gear_count", gearbox->gear_count, 1, KEEL_MAX_GEARS));
  for (uint32_t i = 0; i < gearbox->gear_count; i++) {
    TRY(kl_check_range(error, "one of gearbox.ratios", gearbox->ratios[i], KEEL_MIN_RATIO, KEEL_MAX_COEFFICIENT));
    if (i && gearbox->ratios[i] >= gearbox->ratios[i - 1])
      return kl_fail(error, KEEL_INVALID_ARGUMENT, "gearbox.ratios must fall, but %g follows %g", gearbox->ratios[i],
                     gearbox->ratios[i - 1]);
  }
  TRY(kl_check_range(error, "gearbox.reverse_ratio", gearbox->reverse_ratio, KEEL_MIN_RATIO, KEEL_MAX_COEFFICIENT));
  TRY(check_suited(error, "gearbox.final_drive", gearbox->final_drive, KEEL_MIN_RATIO, KEEL_MAX_COEFFICIENT));
  return kl_check_range(error, "gearbox.shift_time", gearbox->shift_time, 0, KEEL_MAX_COEFFICIENT);
}

KeelStatus kl_check_vehicle_def(KeelError *error, const KeelVehicleDef *def) {
  if (!def) return kl_fail(error, KEEL_INVALID_ARGUMENT, "def is null");
  TRY(kl_check_range(error, "wheel_count", (double)def->wheel_count, 1, KEEL_MAX_WHEELS));
  if (!def->wheels) return kl_fail(error, KEEL_INVALID_ARGUMENT, "wheels is null");
  for (size_t i = 0; i < def->wheel_count; i++) {
    KeelError cause;
    if (check_wheel(&cause, &def->wheels[i]) != KEEL_OK)
      return kl_fail(error, cause.status, "wheels[%zu].%.200s", i, cause.message);
  }
  TRY(check_engine(error, &def->engine));
  TRY(check_gearbox(error, &def->gearbox));
  TRY(kl_check_range(error, "steering.max_angle", def->steering.max_angle, 0, KEEL_MAX_STEER));
  TRY(kl_check_range(error, "steering.time", def->steering.time, 0, KEEL_MAX_COEFFICIENT));
  TRY(kl_check_range(error, "steering.ackermann", def->steering.ackermann, 0, 1));
  TRY(kl_check_range(error, "axle_lock", def->axle_lock, 0, 1));
  return kl_check_range(error, "center_lock", def->center_lock, 0, 1);
}
