// The tables of gravity zones and fluids, of what bodies sense of them, and of the few bodies that answer in their own
// way.
#pragma once

#include "state/table.h"

#include <keel/boat.h>
#include <keel/influencer.h>
#include <keel/zone.h>

// A KeelZoneDef without padding. Its volumes and cores are lists of rows of the shapes table.
typedef struct Zone {
  KeelPos position;
  uint64_t rank; // rises with its priority, and then with each zone that is made
  KeelQuat rotation;
  KeelVec3 direction; // unit
  float radius, strength, inverse_square_from;
  uint32_t space, body; // on a body, it has the space that the last step found that in
  uint32_t first_volume, first_core;
  uint8_t pull, mix, relative, exclusive;
  uint32_t grows_within;
} Zone;

#define ZONE_COLUMNS(COLUMN, BITS)                                                                                     \
  COLUMN(Zone, zone, SIMULATED)                                                                                        \
  COLUMN(uint64_t, user_data, HOST_DATA)

typedef struct Zones {
  Table table;
  ZONE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Zones;

// A KeelFluidDef without padding, and with what follows from its waves.
typedef struct Fluid {
  KeelPos position;
  uint64_t rank; // as a zone's
  KeelQuat rotation;
  KeelVec3 half; // of a box; a sphere's radius in each
  float density;
  KeelVec3 current, stream_direction;
  float stream_strength, wave_gravity;
  uint32_t space, kind, stream_outward, wave_count;
  float swell;     // the most that the waves can raise the surface
  float curvature; // the most that they can bend it, 1/m
  float detail;    // m: the waves that are shorter than this add little
  uint32_t padding;
} Fluid;

// The arrays of floats are zero past the last wave, so that they can be read four at a time.
typedef struct Waves {
  KeelWave given[KEEL_MAX_WAVES];
  float amplitude[KEEL_MAX_WAVES];
  float across[KEEL_MAX_WAVES], along[KEEL_MAX_WAVES]; // turns of phase for each metre of X and of Z
  float number[KEEL_MAX_WAVES];                        // the same in its own direction
  float frequency[KEEL_MAX_WAVES];                     // turns for each second
} Waves;

#define FLUID_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Fluid, fluid, SIMULATED)                                                                                      \
  COLUMN(Waves, waves, SIMULATED)                                                                                      \
  COLUMN(uint64_t, user_data, HOST_DATA)

typedef struct Fluids {
  Table table;
  FLUID_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Fluids;

typedef enum InfluencerFlag {
  INFLUENCER_IDLE = 1 << 0, // it applies no forces
  INFLUENCER_IDLE_WHILE_PARENTED = 1 << 1,
  INFLUENCER_BUOYANT = 1 << 2,
  INFLUENCER_LOCAL_GRAVITY = 1 << 3,
  INFLUENCER_FORCES_UPRIGHT = 1 << 4,
  INFLUENCER_GENTLY_UPRIGHT = 1 << 5,
} InfluencerFlag;

// A KeelInfluencer without padding, and what else has been set that few bodies have.
typedef struct Influencer {
  uint64_t centered_shape, centered_body; // a handle of what its centre of mass follows, or neither
  uint32_t flags;
  float fluid_drag, fluid_angular_drag, air_drag, air_angular_drag;
  float gravity_factor, upright_speed, upright_stability;
  KeelVec3 upright_axis; // unit or zero
  uint32_t body;
  uint32_t first_volume;  // of its displacement, in the shapes table
  uint32_t samples, boat; // rows of those tables; it has samples if that is its method
  KeelVec3 lower, upper;  // the bounds of its displacement
  float reach;            // m from its origin, of that displacement and of the boat's parts
} Influencer;

#define USUAL_INFLUENCER                                                                                               \
  {.flags = INFLUENCER_BUOYANT | INFLUENCER_LOCAL_GRAVITY,                                                             \
   .fluid_drag = 3,                                                                                                    \
   .fluid_angular_drag = 1,                                                                                            \
   .air_drag = KEEL_OWN_DRAG,                                                                                          \
   .air_angular_drag = KEEL_OWN_DRAG,                                                                                  \
   .gravity_factor = 1,                                                                                                \
   .upright_speed = 2,                                                                                                 \
   .upright_stability = 0.3f}

#define INFLUENCER_COLUMNS(COLUMN, BITS) COLUMN(Influencer, influencer, SIMULATED)

typedef struct Influencers {
  Table table;
  INFLUENCER_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Influencers;

enum { SAMPLES_ACROSS = 5, SAMPLE_COUNT = SAMPLES_ACROSS * SAMPLES_ACROSS * SAMPLES_ACROSS };

// The points of the sampled method, in body axes.
typedef struct SamplePoints {
  uint32_t laid; // whether they are those of the body's present shapes
  KeelVec3 point[SAMPLE_COUNT];
} SamplePoints;

#define SAMPLE_COLUMNS(COLUMN, BITS) COLUMN(SamplePoints, points, CACHED)

typedef struct Samples {
  Table table;
  SAMPLE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Samples;

#define BOAT_COLUMNS(COLUMN, BITS) COLUMN(KeelBoatDef, def, SIMULATED)

typedef struct Boats {
  Table table;
  BOAT_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Boats;

typedef enum Knowledge {
  UNSENSED,
  SENSED,
  PLACED, // it has been moved or changed since
} Knowledge;

typedef struct Gravity {
  KeelVec3 local; // of its space and the zones, before any factor
  float zoned;    // 1 if `acting` takes the place of the space's gravity, else 0
  KeelVec3 acting;
  uint32_t knowledge; // of this and its Immersion
} Gravity;

typedef struct Immersion {
  KeelVec3 flow;   // the fluid's mean velocity, in the axes of the body's space
  float depth;     // the submerged share of its volume
  KeelVec3 stream; // N
  float displaced; // kg
  KeelFluid fluid; // that holds most of it; null if it is dry
} Immersion;

typedef struct Lift {
  KeelVec3 moment; // kg m: the displaced mass times where it is, from the centre of mass in the axes of the space
  float stiffness; // kg/m: at least about how much more it would displace for each metre that it sank
} Lift;

// What the last events told of it, and when.
typedef struct Dips {
  KeelFluid fluid;          // null if it was dry
  uint64_t entered, exited; // the step counts after the steps in which it last did each; 0 if it never has
} Dips;

// Drag that is solved implicitly acts as more inertia for the step. These are what it adds, in parts of the body's own
// and in the axes of its Response, and 1 where buoyancy has taken over the body's own drags.
typedef struct Burden {
  KeelVec3 mass;
  float drag;
  KeelVec3 moments;
  float angular_drag;
} Burden;

typedef enum Sway {
  NOT_SWAYED,
  SWAYED, // it is being turned upright
  AFLOAT,
} Sway;

// How a body that lift or a righting torque acts on began its last step, from which sleep tells whether they balance.
typedef struct Poise {
  KeelVec3 velocity, spin;
  uint32_t sway;
} Poise;

// Its rows are those of the bodies. It has none until the world first has a zone, a fluid or an influencer, and catches
// up with new bodies before each step.
#define SENSE_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Gravity, gravity, SIMULATED)                                                                                  \
  COLUMN(Immersion, immersion, SIMULATED)                                                                              \
  COLUMN(Dips, dips, SIMULATED)                                                                                        \
  COLUMN(Poise, poise, SIMULATED)                                                                                      \
  COLUMN(uint32_t, influencer, SIMULATED) /* its row of that table, or 0 for the defaults */                           \
  COLUMN(uint32_t, zones_borne, SIMULATED)                                                                             \
  COLUMN(Lift, lift, CACHED)                                                                                           \
  COLUMN(Burden, burden, CACHED) /* this and the last are for one solve */

typedef struct Senses {
  Table table;
  SENSE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Senses;

static inline bool senses_are_used(const Senses *senses) { return senses->table.census.rows > 1; }

// The row of zeros for a body that has none yet.
static inline uint32_t sense_row(const Senses *senses, uint32_t body) {
  return body < senses->table.census.rows ? body : 0;
}

// As of the body's last step. Kinematic bodies sense too.
static inline const Immersion *immersion_of(const Senses *senses, uint32_t body) {
  return &senses->immersion[sense_row(senses, body)];
}
