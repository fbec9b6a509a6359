// One triangle: its nearest point, and the folds of its edges.
#pragma once

#include "math/scalar.h"

static inline Vec3 nearest_on_segment(Vec3 from, Vec3 to, Vec3 point) {
  Vec3 edge = sub(to, from);
  return add_scaled(from, edge, clamp(dot(sub(point, from), edge) / maximum(dot(edge, edge), 1e-30f), 0, 1));
}

// A bit for each edge that the point is outside of, seen along the face's normal.
INLINE uint32_t edges_passed(const Vec3 corners[3], Vec3 normal, Vec3 point) {
  uint32_t bits = 0;
  UNROLLED
  for (int i = 0; i < 3; i++)
    bits |= (uint32_t)(dot(cross(sub(corners[(i + 1) % 3], corners[i]), sub(point, corners[i])), normal) < 0) << i;
  return bits;
}

// To a point, from the nearest of the triangle. `normal` is unit.
static inline Vec3 offset_from_triangle(const Vec3 corners[3], Vec3 normal, Vec3 point) {
  uint32_t passed = edges_passed(corners, normal, point);
  if (!passed) return scale(normal, dot(normal, sub(point, corners[0])));
  Vec3 best = uniform(1e18f);
  for (; passed; passed &= passed - 1) {
    int i = __builtin_ctz(passed);
    Vec3 offset = sub(point, nearest_on_segment(corners[i], corners[(i + 1) % 3], point));
    if (dot(offset, offset) < dot(best, best)) best = offset;
  }
  return best;
}

// Triangle.edge_cosine, from the unit normals of the triangle and of its neighbour, and the edge as the first runs it.
INLINE float fold_cosine(Vec3 normal, Vec3 beyond, Vec3 edge) {
  // A sheet that folds right back, as at the rim of a two-sided one, ends there whichever way rounding tips it.
  float fall = dot(cross(normal, beyond), edge);
  if (fall < 0 && fall * fall > 1e-8f * dot(edge, edge)) return 1;
  Vec3 change = sub(normal, beyond);
  return maximum(1 - dot(change, change) / 2, -1);
}
