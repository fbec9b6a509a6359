// The faces and vertices of a convex shape's core, in its own axes. It has no algebra, so that wide code may include
// it.
#pragma once

#include "geometry/form.h"

enum { MAX_FEATURE_POINTS = 24 };

// A point, a segment, or a polygon that runs counter-clockwise about its outward normal.
typedef struct Feature {
  KeelVec3 point[MAX_FEATURE_POINTS];
  KeelVec3 normal; // zero unless it is a polygon
  uint32_t count;
} Feature;

// The part that faces most squarely along a unit direction.
void kl_own_feature(const Geometry *geometry, KeelVec3 direction, Feature *feature);

// Unscaled. Each array is padded to a multiple of four by repeating its first entry.
typedef struct Vertices {
  const float *const *along; // x, y and z
  uint32_t count;
} Vertices;

Vertices kl_hull_vertices(const KeelAsset *hull);
