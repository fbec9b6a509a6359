// Fluids, and the waves on them.
//
// A fluid acts only on the bodies of its own space, so the inside of a frame is dry. Where fluids overlap, one of them
// counts: that of the highest priority, then the densest, then one that is not an ocean, then the newest.
#ifndef KEEL_FLUID_H
#define KEEL_FLUID_H

#include "status.h"

#define KEEL_MAX_WAVES 32        // on one fluid
#define KEEL_MAX_FLUIDS_FELT 16  // by one body at a time: those that count first among the ones that it is near
#define KEEL_MIN_WAVELENGTH 1e-2 // m

typedef struct KeelFluid {
  uint64_t value;
} KeelFluid;

typedef enum KeelFluidKind {
  KEEL_FLUID_OCEAN, // everything below its origin
  KEEL_FLUID_BOX,
  KEEL_FLUID_SPHERE,
} KeelFluidKind;

// A deep-water wave. At a point p in the fluid's axes it raises the surface by amplitude x sin(k (direction . p) -
// w t + phase), with k = 2 pi / length, w = sqrt(wave_gravity x k), and t the step count over the rate.
typedef struct KeelWave {
  float length;       // m, from crest to crest
  float amplitude;    // m, half the height from trough to crest
  KeelVec3 direction; // that it travels in, in the fluid's axes; y is not used, and x and z must not both be zero
  float phase;        // rad
} KeelWave;

typedef struct KeelFluidDef {
  KeelFluidKind kind; // KEEL_FLUID_OCEAN
  KeelFrame frame;    // the space that it is in; the root space
  KeelPos position;   // of its origin, which is the centre of a box or a sphere; zero
  KeelQuat rotation;  // its +Y is the way that the surface of an ocean or a box faces; identity
  KeelVec3 size;      // of a box; (1, 1, 1)
  float radius;       // of a sphere; 0.5
  float density;      // kg/m^3; 1000
  int32_t priority;   // 0
  KeelVec3 current;   // its velocity, in the space's axes; zero
  // A stream pushes each body with its strength times the submerged volume.
  float stream_strength;     // N/m^3; 0
  KeelVec3 stream_direction; // in the space's axes, of any length but zero; (0, 0, 1)
  bool stream_outward;       // whether it pushes away from the origin in place of that; false
  float wave_gravity;        // m/s^2, which sets the speed of the waves; 9.81
  uint32_t wave_count;       // 0, and must be for a sphere
  KeelWave waves[KEEL_MAX_WAVES];
  uint64_t user_data; // 0
} KeelFluidDef;

KEEL_API KeelFluidDef keel_fluid_def(void);

// `def` may be null for the defaults. Every change to a fluid wakes the sleepers that it makes a difference to, at the
// next step. A fluid ends with its frame.
KEEL_API KeelFluid keel_fluid_create(KeelWorld *world, const KeelFluidDef *def);
KEEL_API KeelStatus keel_fluid_destroy(KeelWorld *world, KeelFluid fluid);
KEEL_API bool keel_fluid_exists(const KeelWorld *world, KeelFluid fluid);

KEEL_API KeelStatus keel_fluid_get_def(const KeelWorld *world, KeelFluid fluid, KeelFluidDef *def);
KEEL_API KeelStatus keel_fluid_set_def(KeelWorld *world, KeelFluid fluid, const KeelFluidDef *def);

// Writes the handles of up to `capacity` fluids, and returns how many there are.
KEEL_API size_t keel_world_get_fluids(const KeelWorld *world, KeelFluid *fluids, size_t capacity);

// The surface straight above or below a point, in the fluid's space. A box's is taken to go on past its sides.
typedef struct KeelSurfacePoint {
  KeelPos point;
  double height;     // of that above the fluid's origin, along its Y axis; of a sphere, its radius
  KeelVec3 normal;   // unit
  KeelVec3 velocity; // of the fluid there
} KeelSurfacePoint;

// The surface as it is after `step` steps, which may have a fraction, and lie in the past or the future. It depends on
// nothing else but the fluid's def and the rate, so every machine draws the same sea. Threads may share it.
KEEL_API KeelStatus keel_fluid_get_surface(const KeelWorld *world, KeelFluid fluid, double step, const KeelPos *points,
                                           size_t count, KeelSurfacePoint *surface);

// A body that touched no fluid now does, or the other way round. See event.h for how long events last.
typedef struct KeelFluidEvent {
  KeelBody body;
  KeelFluid fluid; // that holds most of it, or last did
  bool entered;
} KeelFluidEvent;

KEEL_API const KeelFluidEvent *keel_world_fluid_events(const KeelWorld *world, size_t *count);

#endif
