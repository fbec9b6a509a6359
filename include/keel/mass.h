// Mass, centre of mass and inertia.
//
// All three come from the body's shapes and their densities until they are set. What has been set stays through any
// later change of shapes. A body whose shapes weigh nothing has a mass of 1 kg spread evenly through them, and one with
// no shapes has the inertia of a 1 m cube. A mass from shapes is held within KEEL_MIN_MASS and KEEL_MAX_MASS.
#ifndef KEEL_MASS_H
#define KEEL_MASS_H

#include "status.h"

typedef struct KeelMass {
  float mass;       // kg; a kinematic or static body reports what it would have if it were dynamic
  KeelVec3 center;  // in body axes
  KeelVec3 moments; // kg m^2, the principal moments of inertia about the centre
  KeelQuat axes;    // the rotation from principal axes to body axes
} KeelMass;

KEEL_API KeelStatus keel_body_get_mass(const KeelWorld *world, KeelBody body, KeelMass *mass);

// Scales the shapes' inertia with it.
KEEL_API KeelStatus keel_body_set_mass(KeelWorld *world, KeelBody body, float mass);

// Changes neither the pose, nor the velocity of any point of the body, nor the inertia tensor.
KEEL_API KeelStatus keel_body_set_center_of_mass(KeelWorld *world, KeelBody body, KeelVec3 center);

// Each moment must be positive.
KEEL_API KeelStatus keel_body_set_inertia(KeelWorld *world, KeelBody body, KeelVec3 moments, KeelQuat axes);

// Takes the centre from the shapes again, and ends any following. A mass or an inertia that was set stays.
KEEL_API KeelStatus keel_body_reset_center_of_mass(KeelWorld *world, KeelBody body);

// Takes all three from the shapes again.
KEEL_API KeelStatus keel_body_reset_mass(KeelWorld *world, KeelBody body);

#endif
