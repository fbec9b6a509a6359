// The triangles of a mesh or a height field as its tree holds them, four at a time.
#pragma once

#include "geometry/asset.h"
#include "lanes/four.h"

// By corner and axis.
typedef struct FourTriangles {
  Four corner[3][3];
} FourTriangles;

INLINE Vec3 lane_vector(const Four vectors[3], int lane) {
  return vec3(vectors[0][lane], vectors[1][lane], vectors[2][lane]);
}

INLINE Vec3 triangle_corner(const FourTriangles *triangles, int corner, int lane) {
  return lane_vector(triangles->corner[corner], lane);
}

// These work on four vectors at once, by axis.
INLINE Four four_dot(const Four a[3], Vec3 b) { return a[0] * b.x + a[1] * b.y + a[2] * b.z; }
INLINE Four four_dots(const Four a[3], const Four b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

INLINE void four_between(const Four from[3], const Four to[3], Four way[3]) {
  way[0] = to[0] - from[0], way[1] = to[1] - from[1], way[2] = to[2] - from[2];
}

INLINE void four_cross(const Four a[3], const Four b[3], Four across[3]) {
  across[0] = a[1] * b[2] - a[2] * b[1], across[1] = a[2] * b[0] - a[0] * b[2], across[2] = a[0] * b[1] - a[1] * b[0];
}

// Takes the lowest of the bits that are set.
INLINE int next_lane(uint32_t *lanes) {
  int lane = __builtin_ctz(*lanes);
  *lanes &= *lanes - 1;
  return lane;
}

typedef struct Quartet {
  const FourTriangles *triangles;
  uint32_t lanes;       // a bit for each that has a triangle
  uint32_t place, half; // where the asset keeps them
} Quartet;

Triangle kl_quartet_triangle(const KeelAsset *asset, const Quartet *quartet, int lane);

// Returns the new limit, or a negative one to stop.
typedef float QuartetVisitor(void *context, const Quartet *quartet, float limit);

// As kl_visit_triangles. The limit is 0.
void kl_visit_quartets(const KeelAsset *asset, Bounds bounds, QuartetVisitor *visit, void *context);

// As kl_sweep_triangles, and then for those within `limit` of a box that stays, where gaps along each axis are
// multiplied by `stretch`.
void kl_sweep_quartets(const KeelAsset *asset, Bounds box, Vec3 travel, float limit, QuartetVisitor *visit,
                       void *context);
void kl_approach_quartets(const KeelAsset *asset, Bounds box, Vec3 stretch, float limit, QuartetVisitor *visit,
                          void *context);
