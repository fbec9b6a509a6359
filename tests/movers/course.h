// Characters, and things for them to walk on.
#ifndef KEEL_TESTS_COURSE_H
#define KEEL_TESTS_COURSE_H

#include "support/build.h"
#include "support/measure.h"

// The defaults that the header gives.
#define RADIUS 0.3
#define HEIGHT 1.8
#define MASS 80.0
#define ACCELERATION 30.0
#define STRENGTH 1000.0

// `def` may be null.
KeelBody make_character(KeelWorld *world, KeelFrame frame, Vector feet, const KeelCharacterDef *def);
KeelBody place_character(KeelWorld *world, Vector feet);

typedef struct Trial {
  KeelWorld *world;
  KeelBody walker;
} Trial;

Trial on_flat_ground(void);

// A static box between two corners.
void place_block(KeelWorld *world, Vector lower, Vector upper);

static inline bool is_grounded(const KeelWorld *world, KeelBody character) {
  return character_state_of(world, character).grounded;
}

// Returns after how many of the steps it was in the air.
int walk(KeelWorld *world, KeelBody character, Vector velocity, int steps);

// How far it has gone by then from rest: it loses half of the time that it takes to reach its speed.
static inline double distance_walked(double speed, int steps) {
  return speed * (steps * DT - speed / ACCELERATION / 2);
}

// A static mesh 20 m wide along z, whose section runs through these points of x and y.
KeelBody make_section(KeelWorld *world, const Vector *points, int count);

// A slab 30 m across that ignores gravity, with the middle of its top at the origin. If it is dynamic it has 10 t.
KeelBody make_platform(KeelWorld *world, KeelBodyType type, Vector velocity, Vector spin);

// Where a body's origin is, in the axes of another in the same space.
Vector position_on(const KeelWorld *world, KeelBody body, KeelBody other);

// Of a body's material at a point.
Vector point_velocity_of(const KeelWorld *world, KeelBody body, Vector point);

void mark_parent(KeelWorld *world, KeelBody body, KeelInherit inherit);

#endif
