// The springs of a pneumatic tyre, from its size and pressure.
#include "movers/vehicle.h"

// Parts of critical damping, for the mass that the wheel bears at rest.
static const float BOUNCE_DAMPING = 0.1f, SHEAR_DAMPING = 0.6f;

// Rubber pushes back harder as it enters the footprint than as it leaves, which puts the load this share of the
// footprint's half length ahead of the axle.
static const float HYSTERESIS = 0.04f;

static const float SHORTEST_RELAXATION = 0.3f; // in radii

// Pressure times the root of diameter times the footprint's width, which is less of the tyre's the taller its sidewall.
// There is no term for the sidewall itself, since an empty one buckles. The form follows Rhyne ("Development of a
// Vertical Stiffness Relationship for Belted Radial Tires"); docs/vehicles.md says what the coefficients rest on.
static float air_stiffness(const Fitting *fitting) {
  float aspect = (fitting->radius - fitting->rim_radius) / fitting->width;
  float footprint_width = fitting->width * clamp(1.03f - 0.4f * aspect, 0.5f, 1);
  return 2.746f * fitting->pressure * square_root(footprint_width * 2 * fitting->radius);
}

Carcass kl_carcass(const Fitting *fitting) {
  float stiffness = air_stiffness(fitting), load = fitting->resting_load, mass = load / STANDARD_GRAVITY;
  float sidewall = fitting->radius - fitting->rim_radius;
  float deflection = load < stiffness * sidewall ? load / stiffness : sidewall;
  float half_length = square_root(2 * fitting->radius * deflection);
  // The tread lets go of its shear as it leaves the footprint, so a soft tyre is slow to answer.
  float relaxation = maximum(2 * half_length, SHORTEST_RELAXATION * fitting->radius);
  float shear_stiffness = fitting->cornering * load / relaxation;
  return (Carcass){.stiffness = stiffness,
                   .damping = 2 * BOUNCE_DAMPING * square_root(stiffness) * square_root(mass),
                   .shear_stiffness = shear_stiffness,
                   .shear_damping = 2 * SHEAR_DAMPING * square_root(shear_stiffness) * square_root(mass),
                   .relaxation = relaxation,
                   .rolling = HYSTERESIS * half_length / fitting->radius,
                   .resting_deflection = deflection};
}

float kl_peak_slip(const Fitting *fitting, float friction, float load) {
  return PEAK_SLIP_RATIO * friction * square_root(load / fitting->resting_load) / fitting->cornering;
}
