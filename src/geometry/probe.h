// A convex probe against one shape of any kind, in that shape's axes: where it first touches, and how near it is.
//
// `limit` only cuts a search short and never alters what is found, so shapes may be tried in any order.
#pragma once

#include "geometry/convex.h"
#include "geometry/ray.h"

static const Axes UNTURNED = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// A cast stops when it is this near, or, beside something large, within a millionth of that thing's size more.
static inline float cast_tolerance(const Geometry *probe) {
  return minimum(1e-4f, 1e-3f * (largest(probe->half) + probe->radius)) + 1e-6f * largest(probe->half);
}

// The half extents of a probe's bounds, with room for that tolerance.
static inline Vec3 probe_extents(const Geometry *probe, Axes axes) {
  return add(turned_extents(axes, probe->half), uniform(probe->radius + cast_tolerance(probe)));
}

// Where the probe, moving along a unit direction, first presses on the shape.
bool kl_cast_touch(const Geometry *shape, const Convex *probe, Vec3 direction, float limit, Meeting *touch);

// The nearest or deepest place, if the two are no farther apart than `limit`, which is not negative.
bool kl_near_touch(const Geometry *shape, const Convex *probe, float limit, Meeting *touch);

// Whether they overlap, which is much quicker to learn than by how much.
bool kl_overlaps(const Geometry *shape, const Convex *probe);
