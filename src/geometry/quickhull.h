// The exact convex hull of points on a grid, as triangles.
#pragma once

#include "geometry/workshop.h"

// Within 2^29 of zero, so that normals fit 64 bits and volumes 128.
typedef struct GridPoint {
  int32_t x, y, z;
} GridPoint;

static inline KeelPos grid_pos(GridPoint point) { return (KeelPos){point.x, point.y, point.z}; }

typedef struct Facet {
  uint32_t corner[3];    // counter-clockwise from outside
  uint32_t neighbour[3]; // across the edge from corner i to the next
  int64_t normal[3];     // twice its area long
} Facet;

// It may have vertices in the middle of an edge or a face.
typedef struct Polytope {
  KeelPos *vertices;
  Facet *facets;
  uint32_t vertex_count, facet_count;
} Polytope;

// Starts from four of the points that span a volume. The result is the workshop's scratch.
MUST_USE KeelStatus kl_quickhull(Workshop *shop, const GridPoint *points, uint32_t count, const uint32_t simplex[4],
                                 Polytope *polytope);

MUST_USE KeelStatus kl_refuse_hull_size(KeelError *error);
