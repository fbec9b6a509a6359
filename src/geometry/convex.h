// Any two convex shapes: how far apart they are or how deep they overlap, and when a moving one first touches.
#pragma once

#include "geometry/asset.h"
#include "geometry/feature.h"

// A convex shape in the axes that a test works in. A KEEL_MESH stands for one triangle.
typedef struct Convex {
  Geometry geometry;
  Vec3 position;
  Axes axes;
  const Vec3 *triangle; // its vertices, already in those axes
} Convex;

static inline Convex convex_triangle(const Vec3 vertices[3]) {
  Convex convex; // in parts, since GCC would clear the whole with a string instruction, which is slow to start
  convex.geometry = (Geometry){.kind = KEEL_MESH};
  convex.position = zero3(), convex.axes = (Axes){0}, convex.triangle = vertices;
  return convex;
}

// Zero if it has no area.
static inline Vec3 triangle_normal(const Vec3 vertex[3]) {
  Vec3 normal = cross(sub(vertex[1], vertex[0]), sub(vertex[2], vertex[0]));
  return scale(normal, inverse_above(length(normal), 1e-18f));
}

static inline int triangle_support(const Vec3 vertex[3], Vec3 direction) {
  float first = dot(sub(vertex[1], vertex[0]), direction), second = dot(sub(vertex[2], vertex[0]), direction);
  return maximum(first, second) <= 0 ? 0 : first >= second ? 1 : 2;
}

// A moved triangle's vertices are kept in `room`.
Convex kl_convex_moved(const Convex *convex, Vec3 by, Vec3 room[3]);

typedef struct Gap {
  float distance;     // between the surfaces along the normal; negative where they overlap
  Vec3 normal;        // unit, from a to b
  Vec3 point;         // on b's surface; a's is this less distance x normal
  uint8_t corners[2]; // for a side that is a triangle: a bit for each vertex of its nearest feature
} Gap;

// The farthest point of the core along a direction of any length.
Vec3 kl_support(const Convex *convex, Vec3 direction);

// As kl_own_feature, in the axes of the test.
void kl_feature(const Convex *convex, Vec3 direction, Feature *feature);

// For a round shape: widens a point or segment into a flat facet that reaches `width` to each side. Others stay.
void kl_flatten(const Convex *convex, Vec3 direction, float width, Feature *feature);

// A guess for when there is no earlier normal to go by.
Vec3 kl_convex_guess(const Convex *a, const Convex *b);

// `guess` is a unit direction from a to b. The distance of shapes that are apart is exact, but once it is known to be
// above `range` the search stops, and it is only a lower bound along the normal. Shapes that overlap get the way out
// that is shortest among those near the guess.
Gap kl_convex_gap(const Convex *a, const Convex *b, Vec3 guess, float range);

// The same, starting from the vertices that the last search between the two ended with, which it updates.
Gap kl_convex_gap_again(const Convex *a, const Convex *b, Vec3 guess, float range, Witness *witness);

// A deep overlap may have a shorter way out than those near the first guess. This tries one more, from no history.
void kl_seek_shorter_way(const Convex *a, const Convex *b, Gap *gap);

// Whether they overlap. The guess is of any length.
bool kl_convex_overlap(const Convex *a, const Convex *b, Vec3 guess);

// Moves b by up to `*share` times `travel`, until it is within `tolerance` of a. If it gets there, returns true with
// the share of the travel that it took, which is 0 if it starts there, and the gap at that place.
bool kl_convex_cast(const Convex *a, const Convex *b, Vec3 travel, float tolerance, float *share, Gap *gap);
