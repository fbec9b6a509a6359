// Gravity zones: volumes within which gravity is other than the space's.
//
// A body starts from its space's gravity, and visits the zones that hold its centre of mass by rising priority, and
// then in the order of their creation. A zone reaches into the physical frames within its space, and into no others.
#ifndef KEEL_ZONE_H
#define KEEL_ZONE_H

#include "query.h"

typedef struct KeelZone {
  uint64_t value;
} KeelZone;

// All but the first pull toward the nearest point of something, and not at all on that thing itself.
typedef enum KeelPull {
  KEEL_PULL_DIRECTION,
  KEEL_PULL_CENTER, // the zone's origin
  KEEL_PULL_AXIS,   // its Y axis
  KEEL_PULL_DISC,   // a disc about that axis
  KEEL_PULL_RING,   // the rim of that disc
  KEEL_PULL_CORES,  // the shapes given to keel_zone_set_cores
} KeelPull;

typedef enum KeelMix {
  KEEL_MIX_OVERRIDE, // it replaces the gravity so far
  KEEL_MIX_ADD,
} KeelMix;

typedef struct KeelZoneDef {
  KeelFrame frame;    // the space that it is in, unless it is on a body; the root space
  KeelBody body;      // that it moves with and does not pull. It acts while that is active, and ends with it; none
  KeelPos position;   // of its origin, in that space or in that body's axes; zero
  KeelQuat rotation;  // likewise; identity
  KeelPull pull;      // KEEL_PULL_DIRECTION
  KeelVec3 direction; // in zone axes, of any length but zero; (0, -1, 0)
  float radius;       // of the disc or ring; 1
  float strength;     // m/s^2, and negative to push; 9.81
  // Beyond this distance from what it pulls toward, or from its origin, its strength falls with the square of the
  // distance. 0, for never.
  float inverse_square_from;
  bool grows_within;  // whether that law also holds nearer, down to a hundredth of the distance; false
  int32_t priority;   // 0
  KeelMix mix;        // KEEL_MIX_OVERRIDE
  bool relative;      // whether the strength is a multiple of the length of the gravity so far; false
  bool exclusive;     // whether the zones that add are passed over from this one to the next that overrides; false
  uint64_t user_data; // 0
} KeelZoneDef;

KEEL_API KeelZoneDef keel_zone_def(void);

// The zone is the union of one or more volumes, which are in its axes. `def` may be null for the defaults. Every change
// to a zone wakes the sleepers whose gravity it changes, at the next step.
KEEL_API KeelZone keel_zone_create(KeelWorld *world, const KeelZoneDef *def, const KeelProbe *volumes, size_t count);
KEEL_API KeelStatus keel_zone_destroy(KeelWorld *world, KeelZone zone);
KEEL_API bool keel_zone_exists(const KeelWorld *world, KeelZone zone);

KEEL_API KeelStatus keel_zone_get_def(const KeelWorld *world, KeelZone zone, KeelZoneDef *def);
KEEL_API KeelStatus keel_zone_set_def(KeelWorld *world, KeelZone zone, const KeelZoneDef *def);
KEEL_API KeelStatus keel_zone_set_volumes(KeelWorld *world, KeelZone zone, const KeelProbe *volumes, size_t count);

// What KEEL_PULL_CORES pulls toward, in zone axes. A zone starts with none.
KEEL_API KeelStatus keel_zone_set_cores(KeelWorld *world, KeelZone zone, const KeelProbe *cores, size_t count);

// Writes the handles of up to `capacity` zones, and returns how many there are.
KEEL_API size_t keel_world_get_zones(const KeelWorld *world, KeelZone *zones, size_t capacity);

// The gravity at a point of a space as things stand, in that space's axes. It looks at every zone.
KEEL_API KeelStatus keel_world_get_gravity_at(const KeelWorld *world, KeelFrame frame, KeelPos point,
                                              KeelVec3 *gravity);

#endif
