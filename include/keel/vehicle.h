// Vehicles: a body on sprung wheels with pneumatic tyres, an engine, gears and brakes. drive.h has the controls.
//
// In the body's axes a vehicle faces +Z and its suspension works along Y. The body's mass is the whole vehicle's.
#ifndef KEEL_VEHICLE_H
#define KEEL_VEHICLE_H

#include "material.h"
#include "status.h"

#define KEEL_MAX_WHEELS 256 // on one body
#define KEEL_MAX_GEARS 16
#define KEEL_TORQUE_POINTS 8
#define KEEL_MIN_WHEEL_SIZE 1e-3 // m, of a radius or a width
#define KEEL_MAX_WHEEL_SIZE 1e3  // m, of those and of travel
#define KEEL_MAX_PRESSURE 1e9    // Pa
#define KEEL_MAX_STRENGTH 1e24   // of a spring, a damper, a torque or a wheel's inertia
#define KEEL_MIN_RATIO 1e-6      // of a gear, whose most is KEEL_MAX_COEFFICIENT
#define KEEL_MIN_CORNERING 0.1
#define KEEL_MAX_CORNERING 1e3
#define KEEL_MAX_STEER 1.4 // rad

// In a setting that is marked "suited", this has Keel work out a value from the body's mass and the wheels' places.
#define KEEL_SUITED (-1.0f)

typedef struct KeelWheelTire {
  float pressure;         // Pa above the air's; 220000
  float rim_radius;       // m; suited, as 0.6 of the wheel's radius
  float friction;         // combines with the ground's as any two materials' do; 1
  float load_sensitivity; // the share of that which it loses when its resting load is doubled; 0.06
  float cornering;        // the force from a small slip, in resting loads for each radian; suited
} KeelWheelTire;

typedef struct KeelWheelDef {
  KeelVec3 position;   // of its centre in body axes, with the suspension fully out
  float radius, width; // m; 0.35 and 0.22
  float travel;        // m, of the suspension; 0.3
  bool steer, drive;   // false
  KeelWheelTire tire;
  // The rest are all suited.
  float stiffness, damping;             // N/m and N s/m, of the suspension
  float anti_roll;                      // N for each metre by which it is more compressed than the wheel across from it
  float inertia;                        // kg m^2, about its axle
  float drive_share;                    // its part of the engine's torque, beside the other driven wheels' parts
  float brake_torque, handbrake_torque; // N m
} KeelWheelDef;

KEEL_API KeelWheelDef keel_wheel_def(KeelVec3 position);

typedef struct KeelEngine {
  float torque;                    // N m; suited
  float idle_speed, max_speed;     // rad/s; 90 and 630
  float curve[KEEL_TORQUE_POINTS]; // the share of `torque` that it gives, at even steps from no speed to the most
  float braking;                   // the share with which it holds back at the most speed, off the throttle; 0.1
} KeelEngine;

typedef struct KeelGearbox {
  float ratios[KEEL_MAX_GEARS]; // falling; 3.6, 2.3, 1.6, 1.15 and 0.85
  uint32_t gear_count;          // 5
  float reverse_ratio;          // 3.6
  float final_drive;            // multiplies each ratio; suited, so that the top gear ends at 50 m/s
  float shift_time;             // s without drive; 0.2
} KeelGearbox;

typedef struct KeelSteering {
  float max_angle; // rad, of a wheel on the centre line at the farthest steered axle; 0.6
  float time;      // s from straight ahead to that; 0.25
  float ackermann; // 1 turns all wheels about one point, and 0 keeps those of an axle parallel; 1
} KeelSteering;

typedef struct KeelVehicleDef {
  const KeelWheelDef *wheels; // copied
  size_t wheel_count;
  KeelEngine engine;
  KeelGearbox gearbox;
  KeelSteering steering;
  // The differentials across each axle and between axles: 0 is open and 1 locked. At 0.5 one slips when it passes on
  // all the grip of a wheel at rest. Both are 0.
  float axle_lock, center_lock;
  bool manual;           // whether it changes gear only when told to; false
  bool anti_lock;        // keeps braked wheels turning; true
  bool traction_control; // keeps driven wheels from spinning; true
  bool steering_assist;  // steers no harder than the tyres can bear, or than would tip it over; true
  KeelFilter filter;     // what the wheels touch
} KeelVehicleDef;

KEEL_API KeelVehicleDef keel_vehicle_def(const KeelWheelDef *wheels, size_t wheel_count);

// Puts a body on wheels, which work while it is dynamic and active. Give it its shapes and mass first, since suited
// settings are worked out now.
KEEL_API KeelStatus keel_vehicle_create(KeelWorld *world, KeelBody body, const KeelVehicleDef *def);
KEEL_API KeelStatus keel_vehicle_destroy(KeelWorld *world, KeelBody body); // the body stays
KEEL_API bool keel_vehicle_exists(const KeelWorld *world, KeelBody body);

// The settings, with what was suited worked out. The first leaves `wheels` null. The second writes up to `capacity`
// wheels, and tells how many there are.
KEEL_API KeelStatus keel_vehicle_get_def(const KeelWorld *world, KeelBody body, KeelVehicleDef *def);
KEEL_API KeelStatus keel_vehicle_get_wheel_defs(const KeelWorld *world, KeelBody body, KeelWheelDef *wheels,
                                                size_t capacity, size_t *count);

// Replaces all the settings while it runs. Wheels that keep their number keep their motion.
KEEL_API KeelStatus keel_vehicle_set_def(KeelWorld *world, KeelBody body, const KeelVehicleDef *def);

KEEL_API KeelStatus keel_vehicle_set_pressure(KeelWorld *world, KeelBody body, size_t wheel, float pressure);

// -1 is reverse and 0 neutral. An automatic gearbox goes on from there as it sees fit.
KEEL_API KeelStatus keel_vehicle_set_gear(KeelWorld *world, KeelBody body, int32_t gear);

typedef struct KeelVehicleState {
  float speed;        // m/s forward over what it stands on; 0 in the air
  float engine_speed; // rad/s
  float engine_load;  // the share of the throttle that reaches the wheels
  float steer_angle;  // rad, as `max_angle` is measured
  int32_t gear;
  bool shifting;
} KeelVehicleState;

KEEL_API KeelStatus keel_vehicle_get_state(const KeelWorld *world, KeelBody body, KeelVehicleState *state);

// Vectors and points are in the vehicle's space.
typedef struct KeelWheelState {
  KeelPos position;              // of its centre, which is `deflection` nearer the ground than its radius
  KeelQuat rotation;             // its axle is X; steering and rolling included
  float steer_angle, roll_angle; // rad
  float spin;                    // rad/s; positive rolls forward
  float compression;             // m, of the suspension

  float load;               // N, along the ground's normal
  float resting_load;       // N, standing on level ground
  float deflection;         // m, of the tyre
  float resting_deflection; // m, under the resting load at its present pressure
  bool on_rim;              // the tyre is pressed flat

  // Where it touches several things, these are of the one that bears the most.
  KeelBody ground; // null in the air, where all that follows is zero
  KeelShape ground_shape;
  uint32_t ground_tag; // of the material
  KeelPos point;
  KeelVec3 normal;
  KeelVec3 force;   // N, all that the ground does to the tyre
  float slip_ratio; // how much faster the tread runs than the ground passes; -1 if locked
  float slip_angle; // rad, from its heading to its path
  float grip_used;  // the share of its friction, from 0 to 1
  float skid;       // m/s at which rubber slides over the ground; 0 while it grips
} KeelWheelState;

// Writes up to `capacity` wheels, in the order of the definition, and tells how many there are.
KEEL_API KeelStatus keel_vehicle_get_wheels(const KeelWorld *world, KeelBody body, KeelWheelState *wheels,
                                            size_t capacity, size_t *count);

#endif
