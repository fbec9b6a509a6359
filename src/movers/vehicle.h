// What a vehicle does before the solve: it steers, finds the ground under its wheels, and shares out its torques.
//
// Each of these writes only to its own vehicle, so many vehicles may be taken at once.
#pragma once

#include "collision/tree.h"
#include "geometry/wheel.h"
#include "state/state.h"

// suit.c. Replaces each KEEL_SUITED in `def` and `wheels`, and writes the settings of the vehicle and of its wheels,
// of which it has the right number.
void kl_fit_vehicle(State *state, uint32_t vehicle, KeelVehicleDef *def, KeelWheelDef *wheels);

// carcass.c
Carcass kl_carcass(const Fitting *fitting);
float kl_peak_slip(const Fitting *fitting, float friction, float load); // at which all the tread slides

// steering.c
void kl_steer(State *state, uint32_t vehicle);

// ground.c. The first says whether a sleeping vehicle's wheels are touched by something that moves.
bool kl_wheels_are_disturbed(const State *state, const Forest *forest, uint32_t vehicle);
void kl_find_ground(State *state, const Forest *forest, uint32_t vehicle);

// drivetrain.c
void kl_run_drivetrain(State *state, uint32_t vehicle);

// How a vehicle moves over a body, in its own axes and about its centre of mass.
typedef struct Passing {
  uint32_t ground;
  Vec3 velocity, spin;
  Vec3 ground_center, ground_spin;
  Quat ground_rotation;
  float ground_radius;
} Passing;

// footprints.c
Passing kl_passing(const State *state, uint32_t body, uint32_t ground);
// How far a wheel whose centre is at `arm` goes over the ground in a step, up to `farthest`.
Vec3 kl_wheel_travel(const Passing *passing, Vec3 arm, float radius, float time, float farthest);
// Turns what the wheel grazes, in the vehicle's axes, into its footprints. `passing` saves working out the last again.
void kl_lay_footprints(State *state, uint32_t wheel, Grazes *grazes, float farthest, Passing *passing);

// From the body's origin.
static inline Vec3 wheel_center(const Wheels *wheels, uint32_t wheel) {
  return add(wheels->fitting[wheel].position, vec3(0, wheels->motion[wheel].compression, 0));
}

static inline Vec3 wheel_axle(const Wheels *wheels, uint32_t wheel) {
  return vec3(wheels->effort[wheel].heading_z, 0, -wheels->effort[wheel].heading_x);
}

static inline Axes footprint_axes(const Footprint *footprint) {
  return (Axes){footprint->heading, cross(footprint->normal, footprint->heading), footprint->normal};
}

// The footprint that bears the most, or the nearest if none bears anything.
static inline const Footprint *main_footprint(const Wheels *wheels, uint32_t wheel) {
  const Footprint *all = wheels->footprints[wheel].at, *main = all;
  for (int i = 1; i < FOOTPRINTS; i++)
    if (all[i].force.z > main->force.z) main = &all[i];
  return main;
}
