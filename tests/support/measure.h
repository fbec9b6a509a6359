// Readings of a body, and the quantities of mechanics that follow from them. Most are in the body's space.
#ifndef KEEL_TESTS_MEASURE_H
#define KEEL_TESTS_MEASURE_H

#include "support/check.h"

KeelBodyState state_of(const KeelWorld *world, KeelBody body);
KeelBodyState world_state_of(const KeelWorld *world, KeelBody body);
KeelBodyDef def_of(const KeelWorld *world, KeelBody body);
KeelMass mass_of(const KeelWorld *world, KeelBody body);
KeelCharacterState character_state_of(const KeelWorld *world, KeelBody character);
KeelProfile profile_of(const KeelWorld *world);

static inline Vector position_of(const KeelWorld *world, KeelBody body) { return state_of(world, body).position; }
static inline KeelQuat rotation_of(const KeelWorld *world, KeelBody body) { return state_of(world, body).rotation; }
static inline Vector velocity_of(const KeelWorld *world, KeelBody body) { return state_of(world, body).velocity; }
static inline Vector up_of(const KeelWorld *world, KeelBody body) { return rotate(rotation_of(world, body), AXIS_Y); }
static inline bool is_asleep(const KeelWorld *world, KeelBody body) { return state_of(world, body).asleep; }
static inline Vector spin_of(const KeelWorld *world, KeelBody body) {
  return widen(state_of(world, body).angular_velocity);
}

// Where a renderer would put a body in the root space, at a share of the last step.
KeelPose drawn(const KeelWorld *world, KeelBody body, float share);

// Where a body's origin is in the axes of another, whatever spaces they are in.
Vector world_position_on(const KeelWorld *world, KeelBody body, KeelBody other);

bool all_asleep(const KeelWorld *world, const KeelBody *bodies, size_t count);

Vector center_of(const KeelWorld *world, KeelBody body);
Vector applied_inertia_of(const KeelWorld *world, KeelBody body);

// The inertia tensor, and its inverse, times a vector.
Vector inertia_times(const KeelWorld *world, KeelBody body, Vector spin);
Vector inverse_inertia_times(const KeelWorld *world, KeelBody body, Vector torque);

Vector momentum_of(const KeelWorld *world, KeelBody body);

// About the origin of the space.
Vector angular_momentum_of(const KeelWorld *world, KeelBody body);
double kinetic_energy_of(const KeelWorld *world, KeelBody body);

#define MAX_PARTS 8

typedef struct Parts {
  size_t count;
  KeelShape shapes[MAX_PARTS];
  KeelShapeInfo infos[MAX_PARTS];
} Parts;

Parts parts_of(const KeelWorld *world, KeelBody body);

// The clearance between the shapes of two bodies, negative where they overlap. For two boxes that are apart it is a
// lower bound. It shares no code with the engine.
double gap_between(const KeelWorld *world, KeelBody a, KeelBody b);

#endif
