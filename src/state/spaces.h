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
  KeelVec3 size, center;
  InertiaSettings inertia_settings;
} Space;

// What its contents feel, in its own axes.
typedef struct Ambience {
  KeelVec3 gravity, acceleration, spin, spin_rate;
  uint32_t padding; // so that each vector can be gathered as four floats
} Ambience;

// The roots of a space's two trees, whose bounds are floats relative to the origin.
typedef struct Grove {
  KeelPos origin;
  uint32_t root[2], leaves[2], arrivals[2];
  uint64_t built_in[2]; // the update that last built each from scratch
} Grove;

#define SPACE_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Space, space, SIMULATED)                                                                                      \
  COLUMN(Ambience, ambience, SIMULATED)                                                                                \
  COLUMN(KeelPos, velocity, SIMULATED) /* of its origin through the root space, at the last sample */                  \
  COLUMN(bool, stirred, SIMULATED)     /* its ambience has changed since its sleepers were last checked */             \
  COLUMN(Grove, grove, CACHED)

typedef struct Spaces {
  Table table;
  SPACE_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Spaces;
