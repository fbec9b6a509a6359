// The gaps between a probe and a shape or a triangle that need no search.
#include "geometry/gap.h"

#include "geometry/quartet.h"
#include "geometry/triangle.h"

// To a rod along Y about the origin, from the nearest of some segments. `height` takes where on the rod that is.
INLINE Vec3 offset_to_rod(float half, const Four from[3], const Four along[3], float *height) {
  // Seen from above the rod is a point. If the nearest place is then beyond one of its ends, that end is the nearest.
  Four level = along[0] * along[0] + along[2] * along[2], closing = -(from[0] * along[0] + from[2] * along[2]);
  Four y = four_clamp(from[1] + along[1] * four_clamp(closing / (level + 1e-30f), 0, 1), -half, half);
  Four share = four_clamp((closing + (y - from[1]) * along[1]) / (level + along[1] * along[1] + 1e-30f), 0, 1);
  Four place = from[1] + along[1] * share;
  y = four_clamp(place, -half, half);
  Four offset[3] = {-(from[0] + along[0] * share), y - place, -(from[2] + along[2] * share)};
  int lane = four_least_lane(four_dots(offset, offset));
  *height = y[lane];
  return lane_vector(offset, lane);
}

// A rod that does not pass through a triangle is nearest to it at an edge, or has its lower end over the face.
static Vec3 triangle_to_rod(const Target *target, float half, Vec3 center, float *height) {
  const Vec3 *corners = target->convex.triangle;
  Vec3 normal = target->normal;
  float above = dot(normal, sub(center, corners[0])), reach = half * absolute(normal.y);
  bool crosses = absolute(above) < reach;
  *height = crosses ? -above / normal.y : above * normal.y > 0 ? -half : half;
  if (!edges_passed(corners, normal, add(center, vec3(0, *height, 0))))
    return scale(normal, crosses ? 0 : above + *height * normal.y);
  Four from[3], along[3];
  UNROLLED
  for (int i = 0; i < 3; i++) {
    float a = component(corners[0], i), b = component(corners[1], i), c = component(corners[2], i);
    from[i] = (Four){a, b, c, c} - component(center, i), along[i] = (Four){b, c, a, a} - (Four){a, b, c, c};
  }
  return offset_to_rod(half, from, along, height);
}

static Vec3 rod_to_rod(float half, const Convex *probe, Vec3 center, Vec3 *core) {
  Vec3 stem = scale(probe->axes.y, probe->geometry.half.y), end = sub(center, stem);
  Four from[] = {four_of(end.x), four_of(end.y), four_of(end.z)};
  Four along[] = {four_of(2 * stem.x), four_of(2 * stem.y), four_of(2 * stem.z)};
  float height;
  Vec3 offset = negate(offset_to_rod(half, from, along, &height));
  *core = add(vec3(0, height, 0), offset);
  return offset;
}

bool kl_core_offset(const Target *target, const Convex *probe, Vec3 center, Vec3 *offset, Vec3 *core) {
  const Geometry *shape = &target->convex.geometry, *moving = &probe->geometry;
  const Vec3 *triangle = target->convex.triangle;
  *core = center;
  if (moving->kind == KEEL_SPHERE && shape->kind != KEEL_HULL) {
    *offset = triangle ? offset_from_triangle(triangle, target->normal, center) : offset_from_core(shape, center);
  } else if (shape->kind == KEEL_SPHERE && moving->kind != KEEL_HULL) {
    *core = *offset = negate(offset_from_probe(probe, center, zero3()));
  } else if (moving->kind == KEEL_CAPSULE && triangle) {
    float height;
    *offset = triangle_to_rod(target, moving->half.y, center, &height);
    core->y += height;
  } else if (moving->kind == KEEL_CAPSULE && shape->kind == KEEL_CAPSULE) {
    *offset = rod_to_rod(shape->half.y, probe, center, core);
  } else {
    return false;
  }
  return true;
}

bool kl_plain_gap(const Target *target, const Convex *probe, Vec3 center, Gap *gap) {
  Vec3 offset, core;
  if (!kl_core_offset(target, probe, center, &offset, &core)) return false;
  float apart = length(offset), radius = probe->geometry.radius;
  // Between rods, the direction of a shorter offset would be mostly rounding.
  if (apart < 1e-10f + (probe->geometry.kind == KEEL_CAPSULE ? 1e-3f * radius : 0)) return false;
  Vec3 normal = scale(offset, 1 / apart);
  *gap = (Gap){apart - radius - target->convex.geometry.radius, normal, add_scaled(core, normal, -radius), {0}};
  return true;
}
