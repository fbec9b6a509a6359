// Merges the triangles of a hull that lie in one plane into polygons.
#pragma once

#include "geometry/quickhull.h"

typedef struct Polygon {
  KeelPos normal;  // unit
  uint32_t anchor; // a vertex on its plane, which no vertex is above
  Span corners;
} Polygon;

typedef struct Polygons {
  Polygon *faces;    // the largest first, more or less
  uint32_t *corners; // vertices of the polytope
  uint32_t face_count, corner_count;
} Polygons;

// Leaves out the vertices that are within `tolerance` of a face or an edge. The result is the workshop's scratch.
MUST_USE KeelStatus kl_merge_facets(Workshop *shop, const Polytope *polytope, double tolerance, Polygons *polygons);
