// The table of riders: bodies attached to a movement parent, and characters, which ride what they stand or sit on.
#pragma once

#include "state/table.h"

typedef struct Ride {
  uint64_t parent; // a body's handle, so it goes stale with that body; 0 for none
  uint32_t body;
  uint32_t character; // its row among the characters, or 0
  uint64_t attached;  // whether the user chose the parent, which a character otherwise finds under its feet
} Ride;

// The Motion of the parent's origin in the rider's space, when the rider last moved with it.
typedef struct Trail {
  KeelPos position, velocity;
  KeelQuat rotation;
  KeelVec3 spin;
  uint32_t padding;
} Trail;

// A rider's velocities as the solve found them, with what was pending added.
typedef struct Onset {
  KeelPos velocity;
  KeelVec3 spin;
} Onset;

#define RIDER_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Ride, ride, SIMULATED)                                                                                        \
  COLUMN(Trail, trail, SIMULATED)                                                                                      \
  COLUMN(Onset, onset, CACHED) /* lasts only through the solve */

typedef struct Riders {
  Table table;
  RIDER_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Riders;
