// The geometry of a shape.
#pragma once

#include <keel/shape.h>

// Every kind is a core swollen by a radius, and its core lies in a box about its own origin. Only capsules and spheres
// have a radius: a capsule's core is a segment along Y, and a sphere's is a point.
typedef struct Form {
  KeelVec3 half; // extents of that box
  float radius;
  KeelQuat rotation; // in body axes
  KeelVec3 position; // in body axes
  float size;        // at least the distance from its origin to its farthest point
} Form;

// A shape in its own axes.
typedef struct Geometry {
  KeelShapeKind kind;
  KeelVec3 half;
  float radius;
  KeelVec3 scale; // of the asset's stored coordinates
  const KeelAsset *asset;
} Geometry;

// Of a sphere, a capsule or a cylinder; 0 for the others.
static inline float round_radius(Geometry geometry) {
  return geometry.kind == KEEL_CYLINDER ? geometry.half.x : geometry.radius;
}

// Whether a round shape is to a smaller one as a planet is to a crate. Rocking would move their one point of contact so
// fast that a step could not follow it, and the rocking would grow. So they meet on a small flat facet.
static inline bool is_like_ground(Geometry round, KeelShapeKind other, float other_size) {
  return other != KEEL_SPHERE && round_radius(round) > 1.5f * other_size;
}

enum { NO_VERTEX = UINT16_MAX };

// The vertices of two convex shapes that were last found nearest. Zeros are as good a start as any.
typedef struct Witness {
  uint16_t vertex[3][2];
} Witness;

static inline bool kind_is_convex(KeelShapeKind kind) { return kind < KEEL_MESH; }
