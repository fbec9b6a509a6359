// Boats: a hull's drag along each of its axes, and the keels, rudders and propellers that drive.h's controls work.
//
// A boat's bow is at +Z. Like all buoyancy, this needs the body's influencer to be applying forces.
#ifndef KEEL_BOAT_H
#define KEEL_BOAT_H

#include "status.h"

#define KEEL_MAX_BOAT_PARTS 16

typedef enum KeelBoatPartKind {
  KEEL_BOAT_KEEL,      // a flat blade that faces along its X axis
  KEEL_BOAT_RUDDER,    // the same, and steering turns it
  KEEL_BOAT_PROPELLER, // it pushes along its Z axis, and steering may turn it
} KeelBoatPartKind;

// A part acts on the flow past its own position, and fades out as it leaves the fluid: over the height of a square of
// its area.
typedef struct KeelBoatPart {
  KeelBoatPartKind kind;
  KeelVec3 position; // in body axes; zero
  KeelQuat rotation; // in body axes; identity
  float area;        // m^2, of the blade or of the propeller's disc; 0.05
  // rad, at most pi / 2: how far full steering turns it about its Y axis, the way that suits a part at the stern. Make
  // it negative for one at the bow. 0.5 for a rudder; 0 for a propeller; not used for a keel.
  float steer_angle;
  float thrust; // N, of a propeller at full throttle that stands still in water; 4000
  float speed;  // m/s, of the flow at which that has fallen to nothing; 40
} KeelBoatPart;

// The hull's drags are in body axes, and take the place of the influencer's fluid drags. Along each axis the rate is
// drag + quadratic_drag x speed.
typedef struct KeelBoatDef {
  KeelVec3 drag;           // 1/s; (1, 3, 0.05)
  KeelVec3 quadratic_drag; // 1/m; (0.5, 1, 0.02)
  KeelVec3 angular_drag;   // 1/s; (3, 0.5, 2)
  uint32_t part_count;     // 0
  KeelBoatPart parts[KEEL_MAX_BOAT_PARTS];
} KeelBoatDef;

KEEL_API KeelBoatPart keel_boat_part(KeelBoatPartKind kind);
KEEL_API KeelBoatDef keel_boat_def(void);

// Replaces the parts of `def` with a keel, a rudder and a propeller under the body's stern, sized for its present mass.
// At the default drags they make about 11 m/s.
KEEL_API KeelStatus keel_boat_def_motorize(const KeelWorld *world, KeelBody body, KeelBoatDef *def);

// Makes the body a boat, changes the one that it is or, with null, ends that. It wakes the body.
KEEL_API KeelStatus keel_body_set_boat(KeelWorld *world, KeelBody body, const KeelBoatDef *def);

// Refused for a body that is not a boat.
KEEL_API KeelStatus keel_body_get_boat(const KeelWorld *world, KeelBody body, KeelBoatDef *def);

#endif
