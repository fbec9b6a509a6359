// A convex probe that stands still against one shape of any kind, in that shape's axes.
#include "geometry/patrol.h"
#include "geometry/probe.h"
#include "geometry/triangle.h"

// How far the probe's bounds are outside the shape's, along each of the shape's axes.
INLINE Vec3 bounds_apart(const Geometry *shape, const Convex *probe) {
  return sub(sub(absolute3(probe->position), add(shape->half, uniform(shape->radius))),
             probe_extents(&probe->geometry, probe->axes));
}

// The face of the shape's box that the probe is farthest out of.
static Vec3 facing(Vec3 apart, const Convex *probe) {
  Vec3 face = apart.x == largest(apart) ? UNTURNED.x : apart.y == largest(apart) ? UNTURNED.y : UNTURNED.z;
  return dot(face, probe->position) < 0 ? negate(face) : face;
}

static Vec3 side_of(const Target *triangle) {
  return dot(triangle->normal, triangle->convex.triangle[0]) > 0 ? negate(triangle->normal) : triangle->normal;
}

INLINE void find_gap(const Target *target, const Convex *probe, Vec3 guess, float limit, Gap *gap) {
  if (!kl_plain_gap(target, probe, probe->position, gap)) *gap = kl_convex_gap(&target->convex, probe, guess, limit);
}

static float near_quartet(void *context, const Quartet *quartet, float limit) {
  Patrol *patrol = context;
  for (uint32_t lanes = quartet->lanes; lanes;) {
    // Sifting the rest again costs far less than a search for one that cannot be the deepest.
    Sifting sifting;
    patrol->slack = (patrol->found ? patrol->gap : limit) + cast_tolerance(&patrol->centered.geometry);
    lanes &= kl_sift(patrol, quartet, 0, &sifting);
    if (!lanes) break;
    int lane = next_lane(&lanes);
    Vec3 corners[3];
    Target target = sifted_target(&sifting, lane, corners);
    Gap gap;
    find_gap(&target, &patrol->centered, side_of(&target), limit, &gap);
    if (gap.distance > limit) continue;
    // The search for a deep overlap can leave its point a little off the triangle.
    if (gap.distance < -patrol->centered.geometry.radius)
      gap.point = sub(gap.point, offset_from_triangle(corners, target.normal, touch_of(gap, 0).point));
    kl_keep_best(patrol, quartet, lane, gap.distance, &gap);
    limit = minimum(limit, widened(maximum(gap.distance, 0)));
  }
  return limit;
}

bool kl_near_touch(const Geometry *shape, const Convex *probe, float limit, Meeting *touch) {
  Vec3 apart = bounds_apart(shape, probe);
  if (largest(apart) > limit) return false;
  if (!kind_is_convex(shape->kind)) {
    Patrol patrol;
    kl_start_patrol(&patrol, shape, probe, zero3(), 0);
    if (limit == 0)
      kl_visit_quartets(shape->asset, kl_patrol_bounds(&patrol), near_quartet, &patrol);
    else
      kl_approach_quartets(shape->asset, kl_patrol_bounds(&patrol), shape->scale, limit, near_quartet, &patrol);
    return kl_end_patrol(&patrol, touch);
  }
  Target target;
  center_convex(&target.convex, shape);
  Gap gap;
  find_gap(&target, probe, facing(apart, probe), limit, &gap);
  if (gap.distance > limit) return false;
  *touch = touch_of(gap, gap.distance);
  return true;
}

// `inner` is a point of the target's core, as near to the probe as is quickly found.
static bool cores_are_near(const Target *target, const Convex *probe, Vec3 inner) {
  const Geometry *shape = &target->convex.geometry;
  float radii = shape->radius + probe->geometry.radius;
  Vec3 offset, core;
  if (kl_core_offset(target, probe, probe->position, &offset, &core)) return dot(offset, offset) <= radii * radii;
  if (probe->geometry.kind == KEEL_HULL) return kl_convex_overlap(&target->convex, probe, sub(probe->position, inner));
  // Most that overlap at all have this point in the probe.
  offset = offset_from_probe(probe, probe->position, inner);
  return dot(offset, offset) <= radii * radii || kl_convex_overlap(&target->convex, probe, negate(offset));
}

static float overlap_quartet(void *context, const Quartet *quartet, float limit) {
  Patrol *patrol = context;
  Sifting sifting;
  uint32_t lanes = kl_sift(patrol, quartet, 0, &sifting);
  KeelShapeKind kind = patrol->centered.geometry.kind;
  patrol->found = lanes && (kind == KEEL_BOX || kind == KEEL_SPHERE);
  while (lanes && !patrol->found) {
    Vec3 corners[3];
    Target target = sifted_target(&sifting, next_lane(&lanes), corners);
    patrol->found = cores_are_near(&target, &patrol->centered, corners[0]);
  }
  return patrol->found ? -1 : limit;
}

bool kl_overlaps(const Geometry *shape, const Convex *probe) {
  if (probe->geometry.kind == KEEL_SPHERE && shape->kind < KEEL_HULL) {
    Vec3 offset = offset_from_core(shape, probe->position);
    return dot(offset, offset) <= (shape->radius + probe->geometry.radius) * (shape->radius + probe->geometry.radius);
  }
  if (largest(bounds_apart(shape, probe)) > 0) return false;
  if (!kind_is_convex(shape->kind)) {
    Patrol patrol;
    kl_start_patrol(&patrol, shape, probe, zero3(), 0);
    kl_visit_quartets(shape->asset, kl_patrol_bounds(&patrol), overlap_quartet, &patrol);
    return patrol.found;
  }
  Vec3 inner = shape->kind == KEEL_HULL ? multiply(shape->asset->lump.center, shape->scale)
                                        : sub(probe->position, offset_from_core(shape, probe->position));
  Target target;
  center_convex(&target.convex, shape);
  return cores_are_near(&target, probe, inner);
}
