// The tables of vehicles and their wheels.
//
// Vectors are in the axes of the vehicle's body, so nothing here changes when it crosses into another space. A wheel's
// spin, inertia and torques are kept as the speed, mass and forces that they come to at its tread.
#pragma once

#include "state/table.h"

#include <keel/vehicle.h>

#define STANDARD_GRAVITY 9.81f // m/s^2

// A tyre's force bends away from its first slope, and reaches all its grip at this many times the slip that the slope
// would need.
#define PEAK_SLIP_RATIO 2.0f

typedef struct Chassis {
  KeelFilter filter;
  uint32_t body, first_wheel, wheel_count;
  bool manual, anti_lock, traction_control, steering_assist;
  KeelEngine engine;
  KeelGearbox gearbox;
  KeelSteering steering;
  float axle_lock, center_lock;
  // What follows from the wheels' places.
  float pivot_x, pivot_z; // the point that moves straight ahead in a slow turn
  float wheelbase;        // from there to the farthest steered axle
  float half_track, ground_height;
  uint32_t driven;  // how many wheels are
  uint32_t leading; // and how many steer ahead of the pivot
} Chassis;

typedef struct Running {
  float steer_angle, speed, engine_speed, engine_load;
  float shift_left; // s
  int32_t gear;
  uint32_t landed; // whether it has touched the ground yet
} Running;

// What looking for the ground has left for the step to do.
typedef enum VehicleNews { UNSEEN, SEEN, NEW_GROUND, DISTURBED } VehicleNews;

#define VEHICLE_COLUMNS(COLUMN, BITS)                                                                                  \
  COLUMN(Chassis, chassis, SIMULATED)                                                                                  \
  COLUMN(Running, running, SIMULATED)                                                                                  \
  COLUMN(uint8_t, news, CACHED)

typedef struct Vehicles {
  Table table;
  VEHICLE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Vehicles;

typedef struct Fitting {
  uint32_t vehicle, index, next; // among its wheels
  uint32_t mate;                 // across its axle, or 0
  KeelVec3 position;
  float width;
  float stiffness, damping, anti_roll, travel;
  float radius, mass, resting_load, load_sensitivity;
  float pressure, rim_radius, friction, cornering;
  float inertia, drive_share, brake_torque, handbrake_torque;
  uint16_t steers, drives;
} Fitting;

// What follows from a tyre's size, pressure and resting load.
typedef struct Carcass {
  float stiffness, damping, shear_stiffness, shear_damping;
  float relaxation; // m of rolling in which shear fades, at the resting load
  float rolling;    // the coefficient of rolling resistance
  float resting_deflection, padding;
} Carcass;

// The solver works on this in place. Each "before" is as the substep began.
typedef struct WheelMotion {
  float speed, speed_before;
  float reaction; // of all its footprints, against its turning
  float transfer; // from the differentials: the sum of the two below
  float compression, compression_before;
  float lift; // of all its footprints, along the suspension
  float angle;
  float axle_transfer, center_transfer;
} WheelMotion;

// What the driver asks of a wheel in this step.
typedef struct Effort {
  float drive, top_speed; // it pushes until it is that fast
  float brake;
  float hold;                   // a brake that nothing eases: the handbrake, the engine and rolling resistance
  float drive_slip, brake_slip; // the most that each may cause, in parts of the speed
  float heading_x, heading_z;
} Effort;

#define ANY_SLIP 1e9f

// Where a tyre meets, or is about to meet, one piece of ground. Its own axes are heading, side and normal.
typedef struct Footprint {
  KeelVec3 normal;
  float gap; // negative by the tyre's deflection
  KeelVec3 heading;
  float friction;
  KeelVec3 point;    // from the body's origin
  float share;       // of the tyre's stiffness; 0 for a footprint that is not in use
  KeelVec3 velocity; // of the body there over the ground, in its own axes
  float depth;       // to the rim
  KeelVec3 force;    // on the tyre, in its own axes
  float skid;
  float shear[2]; // how far the ground has dragged the tread
  float grip_used;
  float rolls;    // 1 on the tread, and 0 on a sidewall
  uint64_t shape; // a handle
  uint32_t body;  // may be a hull
  uint32_t tag;
  float rolling_resistance; // of the material, m
  uint32_t padding;
} Footprint;

// Enough for both edges of a gap and a wall.
enum { FOOTPRINTS = 3 };

typedef struct Footprints {
  Footprint at[FOOTPRINTS]; // those in use come first
} Footprints;

// A footprint's place in the list of those on one body, which only serial code changes.
typedef struct PrintLink {
  uint32_t ground, next, previous;
} PrintLink;

typedef struct PrintLinks {
  PrintLink at[FOOTPRINTS];
} PrintLinks;

#define WHEEL_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Fitting, fitting, SIMULATED)                                                                                  \
  COLUMN(Carcass, carcass, SIMULATED)                                                                                  \
  COLUMN(WheelMotion, motion, SIMULATED)                                                                               \
  COLUMN(Effort, effort, SIMULATED)                                                                                    \
  COLUMN(Footprints, footprints, SIMULATED)                                                                            \
  COLUMN(PrintLinks, print_links, SIMULATED)

typedef struct Wheels {
  Table table;
  WHEEL_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Wheels;

// A print numbers a footprint among all: its wheel's row times FOOTPRINTS, plus its place there.
static inline uint32_t print_wheel(uint32_t print) { return print / FOOTPRINTS; }
static inline PrintLink *print_link(const Wheels *wheels, uint32_t print) {
  return &wheels->print_links[print / FOOTPRINTS].at[print % FOOTPRINTS];
}

static inline Footprint *print_footprint(const Wheels *wheels, uint32_t print) {
  return &wheels->footprints[print / FOOTPRINTS].at[print % FOOTPRINTS];
}

// Vehicle 0 has none.
#define EACH_WHEEL(wheel, state, vehicle)                                                                              \
  for (uint32_t wheel = (vehicle) ? (state)->vehicles.chassis[vehicle].first_wheel : 0; wheel;                         \
       (wheel) = (state)->wheels.fitting[wheel].next)

// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define EACH_PRINT(print, wheel)                                                                                       \
  for (uint32_t print = (wheel) * FOOTPRINTS; (print) < ((wheel) + 1) * FOOTPRINTS; (print)++)
// NOLINTEND(bugprone-macro-parentheses)

// The body of this loop may unlink the print in hand.
#define EACH_PRINT_ON(print, state, body)                                                                              \
  for (uint32_t print = (state)->bodies.links[body].first_print, print##_after;                                        \
       (print) && (print##_after = print_link(&(state)->wheels, print)->next, true); (print) = print##_after)
