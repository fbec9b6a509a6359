// Forces and torques, in four modes.
//
// Each call adds to a pending change of velocity, worked out with the mass that the body has now. The next step
// applies and clears it; until then the velocity reads as before. Inactive, kinematic and static bodies ignore forces
// and return KEEL_OK. A vector that is not zero wakes the body. Vectors and points are in the body's space.
// A call is refused if what is pending would pass KEEL_MAX_SPEED or KEEL_MAX_SPIN.
#ifndef KEEL_FORCE_H
#define KEEL_FORCE_H

#include "status.h"

typedef enum KeelForceMode {
  KEEL_FORCE,           // N or N m, spread over the step
  KEEL_ACCELERATION,    // m/s^2 or rad/s^2, spread over the step
  KEEL_IMPULSE,         // N s or N m s, at the start of the step
  KEEL_VELOCITY_CHANGE, // m/s or rad/s, at the start of the step
} KeelForceMode;

KEEL_API KeelStatus keel_body_add_force(KeelWorld *world, KeelBody body, KeelVec3 force, KeelForceMode mode);
KEEL_API KeelStatus keel_body_add_torque(KeelWorld *world, KeelBody body, KeelVec3 torque, KeelForceMode mode);

// The same, with the vector in body axes.
KEEL_API KeelStatus keel_body_add_relative_force(KeelWorld *world, KeelBody body, KeelVec3 force, KeelForceMode mode);
KEEL_API KeelStatus keel_body_add_relative_torque(KeelWorld *world, KeelBody body, KeelVec3 torque, KeelForceMode mode);

// Also adds the torque (point - centre of mass) x force. For that, the two modes that ignore mass are multiplied by it.
KEEL_API KeelStatus keel_body_add_force_at(KeelWorld *world, KeelBody body, KeelVec3 force, KeelPos point,
                                           KeelForceMode mode);

typedef struct KeelExplosion {
  KeelPos center;
  float strength; // in the mode's unit; a negative one pulls
  float radius;   // where the strength has faded to nothing, in a straight line; 0 for no fading
  float upwards;  // the push comes from this far below the centre, along -Y; the fading does not change
} KeelExplosion;

// Pushes at the point of the body's surface that is nearest the blast. If the blast is inside the body, it pushes at
// the centre of mass at full strength; if the body has no shapes, the centre of mass stands for its surface. A push
// that has no direction goes along +Y.
KEEL_API KeelStatus keel_body_add_explosion(KeelWorld *world, KeelBody body, KeelExplosion explosion,
                                            KeelForceMode mode);

// One force for each of many bodies. If any handle or value is bad, nothing is added.
KEEL_API KeelStatus keel_bodies_add_forces(KeelWorld *world, const KeelBody *bodies, size_t count,
                                           const KeelVec3 *forces, KeelForceMode mode);

// The force and torque that, held for one step, would give all that is pending, impulses included. Either may be null.
KEEL_API KeelStatus keel_body_get_accumulated(const KeelWorld *world, KeelBody body, KeelVec3 *force, KeelVec3 *torque);

#endif
