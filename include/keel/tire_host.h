// All that tyre deformation asks of an engine. vehicle_tires.h has the host for Keel's own vehicles.
//
// A wheel's *hub axes* steer with it but do not roll: X is the axle, and Y is up its suspension. All poses, rays and
// viewers are in one space of the host's choosing.
#ifndef KEEL_TIRE_HOST_H
#define KEEL_TIRE_HOST_H

#include "types.h"

#define KEEL_MAX_TIRE_WHEELS 256 // of one vehicle

// A wheel as its mesh has it, in metres.
typedef struct KeelTireWheelDef {
  float radius, width;
  float rim_radius; // nothing inside it moves; 0 if the host knows none, and then the profile's share applies
  float clearance;  // how far above the ground the round tyre hangs as the host draws it; may be negative
  float offset;     // the host's own, along the hub's Y
} KeelTireWheelDef;

typedef struct KeelTireWheelId {
  uint64_t owner; // the host's name for the vehicle
  uint64_t index; // in the list that the host gave
} KeelTireWheelId;

// The hub before any offset, the host's own included.
typedef struct KeelTirePose {
  KeelPos position;
  KeelQuat rotation; // of the hub axes
  bool hidden;       // culled or gone, so not worth a deformer; starts false
} KeelTirePose;

typedef struct KeelTireLoad {
  float ratio;              // contact force over nominal load; starts at 1
  float resting_deflection; // m, the profile's, for a host that knows a deflection and not a force
} KeelTireLoad;

typedef struct KeelTireRay {
  KeelPos origin;
  KeelVec3 travel; // to its end
} KeelTireRay;

// The rays of one wheel within a batch.
typedef struct KeelTireFan {
  uint32_t first, count;
} KeelTireFan;

typedef struct KeelTireHit {
  float fraction;  // of the travel; starts at 1, which is a miss
  KeelVec3 normal; // away from the surface; need not be of unit length
} KeelTireHit;

typedef struct KeelTireLook {
  float offset;  // m along the hub's Y at which to draw the wheel, in place of the host's own
  bool deformed; // it has a deformer, and so needs the mesh or shader that shows a dent
} KeelTireLook;

// One call covers many wheels, of all the vehicles that share the host: entry i of each array is for wheels[i].
// Calls come on the thread that called Keel, in Keel's float mode. They may read the tyre system, but not change it.
typedef struct KeelTireHostDef {
  void *context;

  // Writes up to `capacity` of a vehicle's wheels, and returns how many it has. That may be 0 while it is being built.
  size_t (*get_wheels)(void *context, uint64_t owner, KeelTireWheelDef *wheels, size_t capacity);

  void (*get_poses)(void *context, const KeelTireWheelId *wheels, size_t count, KeelTirePose *poses);

  // Finds the first hit of each ray, passing over the wheel's own vehicle. The fans follow each other from ray 0.
  void (*cast_rays)(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireFan *fans,
                    const KeelTireRay *rays, KeelTireHit *hits);

  // May be null, and then every ratio is 1.
  void (*get_loads)(void *context, const KeelTireWheelId *wheels, size_t count, KeelTireLoad *loads);

  // Told of the wheels whose look has changed. May be null, if the renderer reads keel_tires_get_wheels instead.
  void (*set_looks)(void *context, const KeelTireWheelId *wheels, size_t count, const KeelTireLook *looks);
} KeelTireHostDef;

// For a host that keeps the rim radius as a parameter of its materials.
typedef enum KeelRimSource {
  KEEL_RIM_NO_MATERIAL, // an empty slot
  KEEL_RIM_ABSENT,      // the material has no such parameter
  KEEL_RIM_INHERITED,   // it has the default of the material that it derives from
  KEEL_RIM_OWN,         // it sets the parameter itself
} KeelRimSource;

typedef struct KeelTireMaterial {
  KeelRimSource source;
  float rim_radius; // in the mesh's units
} KeelTireMaterial;

// The first material's own value; failing that, the first inherited one; failing that, 0.
KEEL_API float keel_tire_rim_radius(const KeelTireMaterial *materials, size_t count);

#endif
