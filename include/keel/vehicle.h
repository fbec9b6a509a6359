// Vehicles: a body on sprung wheels with pneumatic tyres, an engine, gears and brakes. drive.h has the controls.
//
// In the body's axes a vehicle faces +Z and its suspension works along Y. The body's mass is the whole vehicle's.
#ifndef KEEL_VEHICLE_H
#define KEEL_VEHICLE_H

#include "material.h"
#include "status.h"

#define KEEL_MAX_WHEELS 64 // on one body
#define KEEL_MAX_GEARS 16
#define KEEL_TORQUE_POINTS 8
#define KEEL_MAX_PRESSURE 1e9 // Pa

// Where a setting allows it, this has Keel work out a value that suits the body's mass and the wheels' places.
#define KEEL_SUITED (-1.0f)

typedef struct KeelWheelTire {
  float pressure;   // Pa above the air's; 220000
  float rim_radius; // m; suited, which is 0.6 of the wheel's radius
  float friction;   // combines with the ground's as any two materials' do; 1
} KeelWheelTire;

typedef struct KeelWheelDef {
  KeelVec3 position;   // of its centre in body axes, with the suspension fully out
  float radius, width; // m; 0.35 and 0.22
  float travel;        // m, of the suspension; 0.3
  bool steer, drive;   // false
  KeelWheelTire tire;
} KeelWheelDef;

KEEL_API KeelWheelDef keel_wheel_def(KeelVec3 position);

typedef struct KeelVehicleDef {
  const KeelWheelDef *wheels; // copied
  size_t wheel_count;
} KeelVehicleDef;

KEEL_API KeelVehicleDef keel_vehicle_def(const KeelWheelDef *wheels, size_t wheel_count);

// Puts a body on wheels. Give it its shapes and mass first, since suited settings are worked out now.
KEEL_API KeelStatus keel_vehicle_create(KeelWorld *world, KeelBody body, const KeelVehicleDef *def);
KEEL_API KeelStatus keel_vehicle_destroy(KeelWorld *world, KeelBody body); // the body stays
KEEL_API bool keel_vehicle_exists(const KeelWorld *world, KeelBody body);

// Writes the settings of up to `capacity` wheels, with what was suited worked out, and tells how many there are.
KEEL_API KeelStatus keel_vehicle_get_wheel_defs(const KeelWorld *world, KeelBody body, KeelWheelDef *wheels,
                                                size_t capacity, size_t *count);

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

  KeelBody ground; // null in the air, where all that follows is zero
  KeelShape ground_shape;
  uint32_t ground_tag; // of the material
  KeelPos point;
  KeelVec3 normal;
  KeelVec3 force;   // N, all that the ground does to the tyre
  float slip_ratio; // how much faster the tread runs than the ground passes; -1 if locked
  float slip_angle; // rad, from its heading to its path
  float skid;       // m/s at which rubber slides over the ground; 0 while it grips
} KeelWheelState;

// Writes up to `capacity` wheels, in the order of the definition, and tells how many there are.
KEEL_API KeelStatus keel_vehicle_get_wheels(const KeelWorld *world, KeelBody body, KeelWheelState *wheels,
                                            size_t capacity, size_t *count);

#endif
