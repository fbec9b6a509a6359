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

// The two faces across an axis.
INLINE const FourTriangles *box_faces(Vec3 half, int across, FourTriangles *triangles) {
  static const Four signs[3][3] = {{{1, 1, -1, -1}, {-1, -1, -1, -1}, {-1, -1, -1, -1}},
                                   {{1, 1, -1, -1}, {1, 1, 1, -1}, {-1, 1, 1, 1}},
                                   {{1, 1, -1, -1}, {1, -1, 1, 1}, {1, 1, -1, 1}}};
  static const int turns[3][3] = {{0, 1, 2}, {2, 0, 1}, {1, 2, 0}};
  UNROLLED
  for (int i = 0; i < 9; i++)
    triangles->corner[i / 3][i % 3] = signs[i / 3][turns[across][i % 3]] * component(half, i % 3);
  return triangles;
}

INLINE void visit_hull_corners(const Geometry *shape, const uint32_t corners[4][3], SkinVisitor *visit, void *context) {
  FourTriangles triangles;
  UNROLLED
  for (int i = 0; i < 9; i++) {
    const float *values = shape->asset->hull.vertex[i % 3];
    int corner = i / 3;
    triangles.corner[corner][i % 3] = (Four){values[corners[0][corner]], values[corners[1][corner]],
                                             values[corners[2][corner]], values[corners[3][corner]]} *
                                      component(shape->scale, i % 3);
  }
  visit(context, &triangles);
}

// Inline, so that a visitor's sums can stay in registers.
INLINE void visit_hull_skin(const Geometry *shape, SkinVisitor *visit, void *context) {
  const Hull *hull = &shape->asset->hull;
  const Span *face = hull->faces, *end = face + hull->face_count;
  for (uint32_t next = face->begin + 2; face < end;) {
    uint32_t corners[4][3] = {0};
    UNROLLED
    for (int lane = 0; lane < 4; lane++) {
      if (face == end) break;
      corners[lane][0] = hull->corners[face->begin];
      corners[lane][1] = hull->corners[next - 1], corners[lane][2] = hull->corners[next];
      if (++next < face->end) continue;
      if (++face < end) next = face->begin + 2;
    }
    visit_hull_corners(shape, corners, visit, context);
  }
}
