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

// By how much the parent's velocities changed within the last step, at its centre of mass.
typedef struct Surge {
  KeelVec3 linear, angular;
  uint32_t steady; // whether it was much the same in the step before, and so is to be expected again
} Surge;

// A change of a rider's velocities that waits among what is pending for it, from the start of a step until its solve.
typedef struct Handout {
  KeelPos velocity;
  KeelVec3 spin;
  uint32_t any;
} Handout;

// A rider's velocities as the solve found them, with what was pending added.
typedef struct Onset {
  KeelPos velocity;
  KeelVec3 spin;
  KeelVec3 expected_velocity, expected_spin; // how much of that it was given in advance
  KeelVec3 blow, twist; // the sudden changes that were pending for the parent, which are no part of its surge
} Onset;

#define RIDER_COLUMNS(COLUMN, BITS)                                                                                    \
  COLUMN(Ride, ride, SIMULATED)                                                                                        \
  COLUMN(Trail, trail, SIMULATED)                                                                                      \
  COLUMN(Handout, handout, SIMULATED)                                                                                  \
  COLUMN(Surge, surge, SIMULATED)                                                                                      \
  COLUMN(Onset, onset, CACHED) /* lasts only through the solve */

typedef struct Riders {
  Table table;
  RIDER_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Riders;
