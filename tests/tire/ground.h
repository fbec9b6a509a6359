// Ground made of a few solids, against which rays and distances are exact.
#ifndef KEEL_TESTS_TIRE_GROUND_H
#define KEEL_TESTS_TIRE_GROUND_H

#include "support/vector.h"

#include <keel/tire_host.h>

// A box, or with a radius a ball.
typedef struct Obstacle {
  Vector center, half_size;
  KeelQuat rotation;
  double radius;
} Obstacle;

typedef struct Ground {
  Obstacle obstacles[4];
  int count;
} Ground;

// Its top is at y = 0.
Ground flat_ground(void);

// Flat ground with a step up at z = 0, which is then turned about Y.
Ground kerb_ground(double height, double heading);

// Flat ground with a round stone half buried at the origin.
Ground stone_ground(double radius);

// Negative inside.
double ground_distance(const Ground *ground, Vector point);

// Leaves a miss as it is.
void ground_cast(const Ground *ground, KeelTireRay ray, KeelTireHit *hit);

#endif
