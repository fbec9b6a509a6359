// A probe among the triangles of a mesh or a height field. They are brought into the probe's axes, where the numbers
// are small and the probe's bounds are tight.
#pragma once

#include "geometry/gap.h"
#include "geometry/quartet.h"

typedef struct Patrol {
  const Geometry *shape;
  const Convex *probe;
  Convex centered; // the probe in its own axes
  Vec3 direction;  // there too; zero if it stands still
  float slack;     // how near it must come to a triangle; or, if negative, how deep it must go
  bool found;
  float gap;
  Meeting best;
} Patrol;

void kl_start_patrol(Patrol *patrol, const Geometry *shape, const Convex *probe, Vec3 direction, float slack);

// Of the probe, in the asset's stored coordinates.
Bounds kl_patrol_bounds(const Patrol *patrol);

// Keeps the nearest, then the deepest, then the first by number; and gives that in the shape's axes.
void kl_keep_best(Patrol *patrol, const Quartet *quartet, int lane, float distance, const Gap *gap);
bool kl_end_patrol(const Patrol *patrol, Meeting *touch);

// The axes that can part a box from a triangle (Akenine-Moller, "Fast 3D Triangle-Box Overlap Testing"): the box's
// three, the triangle's normal, and from FIRST_CROSSING + 3 x edge on, those square to an edge and to one of the box's.
enum { NO_AXIS = -1, NORMAL_AXIS = 3, FIRST_CROSSING = 4 };

// Four triangles in the probe's axes, and the stretch of its path on which no axis parts it from each. That is exact
// for a box, and brings other probes close.
typedef struct Sifting {
  FourTriangles triangles;
  Four normal[3]; // unit, or zero with no area
  Four rounding;  // of their corners
  Four enter, leave;
  FourMask axis; // the last to part them
} Sifting;

// Returns a bit for each that the probe may meet within the limit; from the front, if it moves. For a box or a ball
// that stands still, there is none unless it does meet one.
uint32_t kl_sift(const Patrol *patrol, const Quartet *quartet, float limit, Sifting *sifting);

INLINE Target sifted_target(const Sifting *sifting, int lane, Vec3 corners[3]) {
  UNROLLED
  for (int i = 0; i < 3; i++) corners[i] = triangle_corner(&sifting->triangles, i, lane);
  return (Target){convex_triangle(corners), lane_vector(sifting->normal, lane)};
}

// A probe that closes on a surface by less than this share of its speed is sliding along it.
static const float LEAST_CLOSING = 1e-4f;
