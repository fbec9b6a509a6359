// How a body answers to gravity zones and fluids, and what it senses of them. Every body starts with the defaults.
#ifndef KEEL_INFLUENCER_H
#define KEEL_INFLUENCER_H

#include "fluid.h"
#include "query.h"

typedef enum KeelBuoyancyMethod {
  KEEL_BUOYANCY_EXACT,   // the true submerged volume and its centroid
  KEEL_BUOYANCY_SAMPLED, // the share of 125 points that is submerged, for content that was tuned that way
} KeelBuoyancyMethod;

#define KEEL_OWN_DRAG (-1.0f)
#define KEEL_MAX_UPRIGHT_SPEED 1e3 // 1/s

// Drags are rates, in 1/s. They are blended from air to fluid by the depth, and act relative to the fluid.
typedef struct KeelBuoyancy {
  bool enabled;              // true
  KeelBuoyancyMethod method; // KEEL_BUOYANCY_EXACT
  float fluid_drag;          // if exact, it is multiplied by the fluid's density over the body's where that is more; 3
  float fluid_angular_drag;  // 1
  float air_drag;            // KEEL_OWN_DRAG, for the body's own
  float air_angular_drag;    // likewise
} KeelBuoyancy;

// Looks ahead by the angle |w| x stability / max(speed, 0.1) about the spin w, and turns the body's +Y from there
// toward the upright with an angular acceleration of speed^2 times the sine of the angle between them.
typedef struct KeelGentleUpright {
  bool enabled;    // false
  float speed;     // 1/s; 2
  float stability; // 0.3
  KeelVec3 axis;   // in body axes: the only one to turn about; zero, for any
} KeelGentleUpright;

// A body that has it off feels the plain gravity of its space, and none of the rest applies.
typedef struct KeelLocalGravity {
  bool enabled;         // true
  float gravity_factor; // multiplies its gravity, on top of the body's own factor; 1
  bool force_upright;   // whether each step ends with its +Y against gravity, and its +Z on the same heading; false
  KeelGentleUpright gentle_upright;
} KeelLocalGravity;

typedef struct KeelInfluencer {
  bool apply_forces; // without it both sections are as if off, but the readings go on as if they were not; true
  bool ignore_forces_while_parented; // whether the same holds while a movement parent carries it; false
  KeelBuoyancy buoyancy;
  KeelLocalGravity local_gravity;
} KeelInfluencer;

KEEL_API KeelInfluencer keel_influencer(void);

// `influencer` may be null for the defaults. A change wakes the body.
KEEL_API KeelStatus keel_body_set_influencer(KeelWorld *world, KeelBody body, const KeelInfluencer *influencer);
KEEL_API KeelStatus keel_body_get_influencer(const KeelWorld *world, KeelBody body, KeelInfluencer *influencer);

// Volumes in body axes that displace fluid in place of the body's shapes, as the air within a hollow hull does. They
// have no mass and meet nothing. Besides the usual kinds, a probe here may be a KEEL_MESH with a closed mesh for its
// `hull`. With none, the shapes that are not sensors displace again.
KEEL_API KeelStatus keel_body_set_displacement(KeelWorld *world, KeelBody body, const KeelProbe *volumes, size_t count);

// The sum in m^3 of all that displaces fluid, and the body's mass over that in kg/m^3, or 0. Either may be null.
KEEL_API KeelStatus keel_body_get_volume(const KeelWorld *world, KeelBody body, float *volume, float *density);

// Where in body axes lift acts as things stand, which is the centre of the fluid displaced. If the body is dry, that is
// its centre of mass.
KEEL_API KeelStatus keel_body_get_center_of_lift(const KeelWorld *world, KeelBody body, KeelVec3 *center);

// These move the centre of mass, as keel_body_set_center_of_mass does, to the position of a shape of any body or to the
// origin of another body. If `continuously`, they do so again after each step, until that shape or body is destroyed
// or the centre is set in some other way.
KEEL_API KeelStatus keel_body_center_on_shape(KeelWorld *world, KeelBody body, KeelShape shape, bool continuously);
KEEL_API KeelStatus keel_body_center_on_body(KeelWorld *world, KeelBody body, KeelBody other, bool continuously);

// What a body sensed in its last step, in the axes of its space; or, if it has been placed since, what it would now.
typedef struct KeelInfluence {
  KeelVec3 gravity;           // from its space and the zones, times its factors
  KeelVec3 gravity_direction; // unit, or zero
  float depth;                // the share of its volume that is submerged
  bool submerged;             // whether it touches any fluid
  KeelFluid fluid;            // the one that holds most of it, or null
  KeelVec3 fluid_velocity;    // the mean over what is submerged, waves included
  double time_since_enter;    // s, since it last came to touch a fluid; 0 if it never has
  double time_since_exit;     // s, since it last ceased to; likewise
} KeelInfluence;

KEEL_API KeelStatus keel_body_get_influence(const KeelWorld *world, KeelBody body, KeelInfluence *influence);

#endif
