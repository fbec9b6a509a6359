// The farthest point of a convex shape's core along a direction, for the searches that ask again and again.
#pragma once

#include "geometry/convex.h"
#include "lanes/four.h"

// The index of the highest score so far in each of four lanes.
typedef struct Best {
  Four score;
  FourMask index;
} Best;

INLINE void consider(Best *best, Four scores, uint32_t first) {
  FourMask better = scores > best->score;
  best->index = (better & (int32_t)first) | (~better & best->index);
  best->score = four_maximum(scores, best->score);
}

INLINE uint32_t winner(const Best *best) {
  Four top = four_maximum(best->score, __builtin_shufflevector(best->score, best->score, 2, 3, 0, 1));
  top = four_maximum(top, __builtin_shufflevector(top, top, 1, 0, 3, 2));
  int lane = __builtin_ctz(four_bits(best->score == top) | 8);
  return (uint32_t)(best->index[lane] + lane);
}

INLINE Four dot_four(const float *const vectors[3], uint32_t first, Vec3 v) {
  return four_load(vectors[0] + first) * v.x + four_load(vectors[1] + first) * v.y +
         four_load(vectors[2] + first) * v.z;
}

// A shape as a map from a unit shape, or a hull's stored one.
typedef struct Core {
  KeelShapeKind kind;
  Four position, column[3], row[3];
  const Hull *hull;
  const Vec3 *triangle;
} Core;

BULKY void core_of(const Convex *convex, Core *core) {
  const Geometry *geometry = &convex->geometry;
  core->kind = geometry->kind;
  core->triangle = convex->triangle;
  core->hull = geometry->kind == KEEL_HULL ? &geometry->asset->hull : NULL;
  Vec3 stretch = geometry->kind == KEEL_HULL ? geometry->scale : geometry->half;
  Four x = four_from(convex->axes.x) * stretch.x, y = four_from(convex->axes.y) * stretch.y,
       z = four_from(convex->axes.z) * stretch.z;
  core->position = four_from(convex->position);
  core->column[0] = x, core->column[1] = y, core->column[2] = z;
  UNROLLED
  for (int i = 0; i < 3; i++) core->row[i] = (Four){x[i], y[i], z[i], 0};
}

INLINE Four core_place(const Core *core, float x, float y, float z) {
  return (core->position + core->column[0] * x) + (core->column[1] * y + core->column[2] * z);
}

// Not for a cylinder, which has no vertices to number.
INLINE Four core_vertex(const Core *core, uint32_t index) {
  if (core->kind == KEEL_HULL)
    return core_place(core, core->hull->vertex[0][index], core->hull->vertex[1][index], core->hull->vertex[2][index]);
  if (core->kind == KEEL_MESH) return four_from(core->triangle[index]);
  static const float signs[] = {1, -1};
  return core_place(core, signs[index & 1], signs[index >> 1 & 1], signs[index >> 2 & 1]);
}

// Also gives the vertex's number, or NO_VERTEX.
INLINE Four core_support(const Core *core, Four direction, uint32_t *index) {
  if (core->kind == KEEL_MESH)
    return core_vertex(core, *index = (uint32_t)triangle_support(core->triangle, four_xyz(direction)));
  Four local = core->row[0] * direction[0] + core->row[1] * direction[1] + core->row[2] * direction[2];
  if (core->kind == KEEL_HULL) {
    const Hull *hull = core->hull;
    Best best = {dot_four(hull->vertex, 0, four_xyz(local)), {0}};
    for (uint32_t i = 4; i < hull->vertex_count; i += 4) consider(&best, dot_four(hull->vertex, i, four_xyz(local)), i);
    uint32_t found = winner(&best);
    return core_vertex(core, *index = found < hull->vertex_count ? found : 0); // the padding repeats the first
  }
  if (core->kind != KEEL_CYLINDER) return core_vertex(core, *index = four_bits(local < 0.0f) & 7);
  *index = NO_VERTEX;
  float reach = inverse_above(square_root(local[0] * local[0] + local[2] * local[2]), 1e-18f);
  return core_place(core, local[0] * reach, local[1] < 0 ? -1 : 1, local[2] * reach);
}
