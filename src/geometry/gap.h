// The gaps between a probe and a shape or a triangle that need no search.
#pragma once

#include "geometry/probe.h"

// What a probe is tested against: a convex shape in its own axes, or a triangle in the probe's.
typedef struct Target {
  Convex convex;
  Vec3 normal; // of a triangle; unit
} Target;

// A shape in its own axes. It goes field by field and in place, since a geometry has just been written so, and a copy
// in larger pieces would stall.
INLINE void center_convex(Convex *convex, const Geometry *from) {
  Geometry *to = &convex->geometry;
  to->kind = from->kind, to->radius = from->radius, to->asset = from->asset;
  to->half.x = from->half.x, to->half.y = from->half.y, to->half.z = from->half.z;
  to->scale.x = from->scale.x, to->scale.y = from->scale.y, to->scale.z = from->scale.z;
  convex->position = zero3(), convex->axes = UNTURNED, convex->triangle = NULL;
}

// To a point, from the nearest of the core of a box, capsule, sphere or cylinder.
static inline Vec3 offset_from_core(const Geometry *shape, Vec3 point) {
  Vec3 offset = sub(point, clamp3(point, shape->half));
  if (shape->kind != KEEL_CYLINDER) return offset;
  float share = 1 - shape->half.x / maximum(square_root(point.x * point.x + point.z * point.z), shape->half.x);
  return vec3(point.x * share, offset.y, point.z * share);
}

// The same for one that is placed.
static inline Vec3 offset_from_probe(const Convex *probe, Vec3 center, Vec3 point) {
  return from_axes(probe->axes, offset_from_core(&probe->geometry, into_axes(probe->axes, sub(point, center))));
}

// The way from the nearest point of the target's core to that of the probe's, which is `core`, with the probe moved to
// `center`. It is zero if the cores meet. Returns false if it would take a search.
bool kl_core_offset(const Target *target, const Convex *probe, Vec3 center, Vec3 *offset, Vec3 *core);

// The gap that follows from that, unless the cores meet.
bool kl_plain_gap(const Target *target, const Convex *probe, Vec3 center, Gap *gap);

static inline Meeting touch_of(Gap gap, float distance) {
  return (Meeting){
      .distance = distance, .normal = gap.normal, .point = add_scaled(gap.point, gap.normal, -gap.distance)};
}
