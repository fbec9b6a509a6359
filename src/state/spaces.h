// The table of spaces. Row 0 is the root space, which has only gravity and members; each other row is a frame.
//
// A body's space is a column of the one table of bodies. So crossing moves no memory, and each stage of a step runs
// once for all spaces.
#pragma once

#include "state/bodies.h"

enum { ROOT_SPACE = 0 };

// A frame's parent is the space that its carrier is in.
typedef struct Space {
  uint32_t carrier, hull;
  uint32_t first_member;
  KeelVec3 size, center, gravity; // as they were set
  InertiaSettings inertia_settings;
} Space;

// Where a body belongs to a frame, in its axes.
typedef struct Interior {
  KeelVec3 center, half; // of its box, or of the bounds of its parts
  float margin;          // how far outside a body must be to leave
  float volume;
  uint32_t first_part; // a list of volumes, or 0
  // From `center`, to the farthest place that it and the proxies of its contents cover. It grows at once, and is
  // measured anew when `patience` runs out, which falls by one for each proxy that changes.
  float reach;
  uint32_t patience, padding;
  uint64_t mask; // the layers that cross by themselves
} Interior;

// What its contents feel, in its own axes.
typedef struct Ambience {
  KeelVec3 gravity, acceleration, spin, spin_rate;
  float physical; // 1 or 0
} Ambience;

// In frame axes. Unless it says otherwise, a change of the frame's velocities at its carrier's centre of mass.
typedef struct Kick {
  KeelVec3 linear, angular;
} Kick;

// A carrier trembles under heavy cargo, and that must wake nothing. So the ambience of a physical frame takes up new
// rates only when they are steady, or have added up to something. The solver does not go by it.
typedef struct Tremor {
  Kick sampled, smoothed; // accelerations, of the frame's origin
  Kick excess;            // the velocities that have lately been gained beyond the ambience's rates
  Kick excused;           // the rates that sudden jolts will add to the next sample
} Tremor;

// What sleeps in a physical frame, and so is part of its carrier. In frame axes.
typedef struct Ballast {
  Matter matter;
  KeelVec3 weight_moment; // the sum of mass x gravity factor x place
  float weight;           // the sum of mass x gravity factor
} Ballast;

// What a carrier is without its ballast, kept while the solver sees both as one body.
typedef struct Tare {
  Mass mass;
  KeelVec3 center_of_mass;
  KeelVec3 shift; // from that to the centre of both, in the carrier's space at the start of the step
} Tare;

// How a physical frame would move through the step if its bearer met nothing, in its axes at the middle of the step.
// Vectors are in fours, to be gathered.
typedef struct Course {
  KeelVec3 pivot; // its carrier's centre of mass, which the acceleration is that of
  uint32_t seat;  // the bearer's in the solver
  KeelVec3 acceleration, spin, spin_rate;
  KeelVec3 own_spin;   // among the axes that gravity stands still in
  KeelVec3 outer_spin; // of the bearer's space in its own axes, if that is physical
  KeelVec3 fulcrum;    // the bearer's centre of mass, at the end of the step
  KeelQuat turn;       // from the axes of the bearer's space
  KeelQuat principal;  // from the bearer's principal axes, at the end of the step
  uint32_t bearer;
} Course;

// The roots of a space's two trees, whose bounds are floats relative to the origin.
typedef struct Grove {
  KeelPos origin;
  uint32_t root[2], leaves[2], arrivals[2];
  uint64_t built_in[2]; // the update that last built each from scratch
  float reach;          // as the interior's, of where the contents are between steps
} Grove;

#define SPACE_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Space, space, SIMULATED)                                                                                      \
  COLUMN(Interior, interior, SIMULATED)                                                                                \
  COLUMN(Ambience, ambience, SIMULATED)                                                                                \
  COLUMN(KeelPos, velocity, SIMULATED) /* of its origin through the root space, at the last sample */                  \
  COLUMN(bool, stirred, SIMULATED)     /* its ambience has changed since its sleepers were last checked */             \
  COLUMN(Kick, jolt, SIMULATED)        /* what setting velocities has done to a physical frame since the last step */  \
  COLUMN(Kick, push, SIMULATED)        /* what calls did to it in all, in the last step */                             \
  COLUMN(Tremor, tremor, SIMULATED)                                                                                    \
  COLUMN(Ballast, ballast, CACHED)                                                                                     \
  COLUMN(Kick, momentum, CACHED) /* about its origin, of contents that have just fallen asleep */                      \
  COLUMN(Tare, tare, CACHED)                                                                                           \
  COLUMN(Course, course, CACHED)                                                                                       \
  COLUMN(Grove, grove, CACHED)                                                                                         \
  BITS(physical, SIMULATED)                                                                                            \
  BITS(lively, SIMULATED) /* it may be moving, and so must be sampled */                                               \
  BITS(weighed, CACHED)   /* its ballast is up to date */                                                              \
  BITS(owed, CACHED)      /* it has some of that momentum */                                                           \
  BITS(laden, CACHED)     /* its carrier has the ballast on */

typedef struct Spaces {
  Table table;
  SPACE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Spaces;
