// A wheel against one shape of any kind, in that shape's axes.
//
// A wheel is a slice through the middle of a ball. That crowns its tread much as a real tyre's is, so it meets the
// ground at one point that moves smoothly as it leans, and finding that point needs no search.
#pragma once

#include "geometry/asset.h"

typedef struct Roller {
  KeelPos center; // at the end of the step
  Vec3 travel;    // that takes it there
  Vec3 axle;      // unit
  float radius, half_width;
  float margin; // how far off the ground may be
} Roller;

// Where the ground is nearest to a wheel, or deepest in it.
typedef struct Graze {
  Vec3 normal; // unit, toward the wheel
  float gap;
  Vec3 point; // on the ground, from the wheel's centre
  uint32_t material;
  uint32_t body, shape; // for the caller
} Graze;

enum { MOST_GRAZES = 8 };

// The deepest first, and those that are equally deep by shape. One that finds no room is dropped.
typedef struct Grazes {
  uint32_t count;
  Graze at[MOST_GRAZES];
} Grazes;

// A slice that was any wider would be nearly the whole ball.
static inline float wheel_half_width(float radius, float width) { return minimum(0.5f * width, 0.7f * radius); }

static inline float shoulder_radius(float radius, float half_width) {
  return square_root(radius * radius - half_width * half_width);
}

void kl_insert_graze(Grazes *grazes, Graze graze);

// The same, but drops any that does not rise above the plane of a deeper one. So a seam in the ground is never felt.
void kl_admit_graze(Grazes *grazes, Graze graze, float radius);

void kl_graze_shape(const Geometry *shape, const Roller *roller, Grazes *grazes);
