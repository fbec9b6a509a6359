// The table of characters. Vectors are in the axes of the character's space.
#pragma once

#include "state/table.h"

#include <keel/character.h>

typedef struct Physique {
  KeelCharacterDef def;
  float least_rise; // the cosine of its steepest slope
  uint32_t body, capsule;
} Physique;

// What it has been told to do. The step clears all but the crouch.
typedef struct Intent {
  KeelVec3 walk;
  float jump;
  uint32_t crouch;
} Intent;

typedef enum Support {
  AIRBORNE,
  STANDING, // it keeps to the ground, and rides it
  PROPPED,  // it is held up only by what it could not stand on, as in a crevice. It may jump, but not walk.
  SWIMMING,
} Support;

typedef struct Footing {
  uint64_t ground, shape; // handles; the body may be a hull
  KeelVec3 normal;
  float level;         // the height along its up of the spot that it stands on, from the middle of its lower cap
  KeelVec3 gait;       // its velocity over the ground that it stands on, or last stood on
  KeelVec3 resistance; // while it swims: all that changed its velocity in the last step, but for its stroke
  uint32_t padding;
  float time_in_air;
  float time_stalled; // for which it has got nowhere by walking
  uint8_t support;
  bool crouched, righting;
  bool seasoned; // it has been through a step
} Footing;

typedef struct Seat {
  uint64_t joint; // a handle; 0 unless it sits
  KeelVec3 exit;  // in the axes of the seat's body
  uint32_t padding;
} Seat;

enum { MOST_FOOTHOLDS = 8 };

// What one step's passes over a character hand on to each other. Passes on many threads may read any body, so they
// leave here what is to become of this one.
typedef struct Stride {
  bool active, at_brink, stands_up;
  bool feels; // its contacts cannot tell where it lands, so it is to feel for the ground from `lift` above
  uint32_t footholds[MOST_FOOTHOLDS]; // the contacts that it could stand on, and then zeros
  float lift;
  float drop; // by which its contacts have been told that it is lower
  KeelPos center, velocity;
  KeelQuat rotation;
  KeelVec3 stroke;
  KeelVec3 shove; // the part of its change of velocity that the ground has yet to feel
  uint32_t shoved;
  KeelPos shove_point;
} Stride;

#define CHARACTER_COLUMNS(COLUMN, BITS)                                                                                \
  COLUMN(Physique, physique, SIMULATED)                                                                                \
  COLUMN(Intent, intent, SIMULATED)                                                                                    \
  COLUMN(Footing, footing, SIMULATED)                                                                                  \
  COLUMN(Seat, seat, SIMULATED)                                                                                        \
  COLUMN(Stride, stride, CACHED)

typedef struct Characters {
  Table table;
  CHARACTER_COLUMNS(COLUMN_MEMBER, BITS_MEMBER)
} Characters;
