// The surface of any shape as closed sets of triangles, from which its volume can be integrated.
#pragma once

#include "geometry/walk.h"

INLINE void set_triangle(FourTriangles *triangles, int lane, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 corners[3] = {a, b, c};
  UNROLLED
  for (int i = 0; i < 9; i++) triangles->corner[i / 3][i % 3][lane] = component(corners[i / 3], i % 3);
}

// Four triangles in the shape's axes, counter-clockwise from outside. Spare lanes have no area.
typedef void SkinVisitor(void *context, const FourTriangles *triangles);

// Round shapes are given facets that enclose their true volume. Each triangle of an open mesh or a height field becomes
// a thin plate, as it does for its mass.
void kl_visit_skin(const Geometry *shape, SkinVisitor *visit, void *context);
