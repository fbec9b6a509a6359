// A moving convex probe against one shape of any kind, in that shape's axes.
#include "geometry/patrol.h"
#include "geometry/triangle.h"

enum { MOST_ADVANCES = 32 };

// Moves the probe on from `*distance`, up to `limit`. The gap is a convex function of the distance, so Newton's method
// never overshoots, and a probe that is not closing never will be.
static bool advance(const Target *target, const Convex *probe, Vec3 direction, float tolerance, float limit,
                    float *distance, Gap *gap) {
  for (int i = 0; kl_plain_gap(target, probe, add_scaled(probe->position, direction, *distance), gap); i++) {
    float closing = -dot(gap->normal, direction);
    if (gap->distance <= tolerance || i == MOST_ADVANCES) return closing > LEAST_CLOSING;
    if (closing <= 0) return false;
    *distance += gap->distance / closing;
    if (*distance > limit) return false;
  }
  Convex moved = *probe;
  moved.position = add_scaled(probe->position, direction, *distance);
  float rest = limit - *distance;
  if (!kl_convex_cast(&target->convex, &moved, direction, tolerance, &rest, gap)) return false;
  *distance += rest;
  return -dot(gap->normal, direction) > LEAST_CLOSING;
}

// Narrows a passage to where a moving point is in a box about the origin. Returns whether any of it is left.
INLINE bool narrow_passage(Passage *passage, Vec3 half, Vec3 origin, Vec3 steep) {
  Vec3 entries;
  Passage box = box_passage(half, origin, steep, &entries);
  *passage = (Passage){maximum(passage->enter, box.enter), minimum(passage->leave, box.leave)};
  return passage->enter <= passage->leave;
}

// The two boxes' own axes turn most pairs away, and bring the rest close, before any search.
static bool cast_on_convex(const Geometry *shape, const Convex *probe, Vec3 direction, float limit, Meeting *touch) {
  const Geometry *moving = &probe->geometry;
  float rounding = 1e-6f * largest(shape->half);
  Vec3 margin = uniform(shape->radius + rounding);
  Passage passage = {0, limit};
  if (!narrow_passage(&passage, add(add(shape->half, margin), probe_extents(moving, probe->axes)), probe->position,
                      steepness3(direction)))
    return false;
  if (moving->kind != KEEL_SPHERE) {
    Vec3 half = add(add(turned_extents(transposed(probe->axes), shape->half), margin), probe_extents(moving, UNTURNED));
    if (!narrow_passage(&passage, half, into_axes(probe->axes, probe->position),
                        steepness3(into_axes(probe->axes, direction))))
      return false;
  }
  Target target;
  center_convex(&target.convex, shape);
  Gap gap;
  if (!advance(&target, probe, direction, 0.5f * cast_tolerance(moving) + rounding, passage.leave, &passage.enter,
               &gap))
    return false;
  *touch = touch_of(gap, passage.enter);
  return true;
}

// A zero of either sign counts as positive.
INLINE Vec3 copy_signs(Vec3 size, Vec3 signs) {
  return vec3(__builtin_copysignf(size.x, signs.x + 0.0f), __builtin_copysignf(size.y, signs.y + 0.0f),
              __builtin_copysignf(size.z, signs.z + 0.0f));
}

// Of a probe in its own axes.
INLINE Vec3 own_support(const Convex *probe, Vec3 direction) {
  const Geometry *geometry = &probe->geometry;
  if (geometry->kind == KEEL_HULL || geometry->kind == KEEL_CYLINDER) return kl_support(probe, direction);
  return copy_signs(geometry->half, direction);
}

// Where a box meets a triangle as the axis that last parted them says: with a face on a corner, or with an edge on an
// edge. Returns false if that place is off the end of either, as when they lie flat on each other.
static bool box_meets(const Patrol *patrol, const Vec3 corners[3], int axis, Vec3 center, float tolerance, Gap *gap) {
  Vec3 half = patrol->centered.geometry.half, normal, point;
  if (axis < NORMAL_AXIS) {
    normal = scale(unit_along(axis), component(patrol->direction, axis) > 0 ? -1 : 1);
    point = corners[triangle_support(corners, normal)];
  } else {
    int edge = (axis - FIRST_CROSSING) / 3;
    Vec3 along = sub(corners[(edge + 1) % 3], corners[edge]), own = unit_along((axis - FIRST_CROSSING) % 3);
    normal = cross(own, along);
    Vec3 across = cross(normal, own);
    float square = dot(normal, normal);
    if (square < 1e-4f * dot(along, along)) return false;
    normal = scale(normal, (dot(normal, patrol->direction) > 0 ? -1.0f : 1.0f) / square_root(square));
    Vec3 corner = sub(center, copy_signs(half, normal));
    point = add_scaled(corners[edge], along, clamp(dot(sub(corner, corners[edge]), across) / square, 0, 1));
  }
  Vec3 arm = sub(point, center), offset = sub(arm, clamp3(arm, half));
  float apart = -dot(arm, normal) - dot(absolute3(normal), half);
  *gap = (Gap){apart, normal, add_scaled(point, normal, apart), {0}};
  return dot(offset, offset) <= tolerance * tolerance && absolute(apart) <= tolerance &&
         -dot(normal, patrol->direction) > LEAST_CLOSING;
}

// Moves `*distance` on to where the probe presses on one of the triangles that were sifted.
static bool cast_on_triangle(const Patrol *patrol, const Sifting *sifting, int lane, float limit, float *distance,
                             Gap *gap) {
  const Convex *probe = &patrol->centered;
  Vec3 corners[3], direction = patrol->direction;
  Target target = sifted_target(sifting, lane, corners);
  float tolerance = 0.5f * cast_tolerance(&probe->geometry) + 2 * sifting->rounding[lane];
  limit = minimum(limit, sifting->leave[lane]);

  // Nothing touches before the probe's leading point reaches the plane, and if it lands inside, that is the hit.
  Vec3 leading = add_scaled(own_support(probe, negate(target.normal)), target.normal, -probe->geometry.radius);
  float landing = dot(target.normal, sub(corners[0], leading)) / dot(target.normal, direction);
  *gap = (Gap){.normal = target.normal, .point = add_scaled(leading, direction, landing)};
  if (landing >= *distance && !edges_passed(corners, target.normal, gap->point)) {
    *distance = landing;
    return landing <= limit;
  }
  int axis = sifting->axis[lane];
  if (probe->geometry.kind == KEEL_BOX && axis != NO_AXIS && axis != NORMAL_AXIS &&
      box_meets(patrol, corners, axis, scale(direction, *distance), tolerance, gap))
    return true;
  *distance = maximum(*distance, landing);
  return *distance <= limit && advance(&target, probe, direction, tolerance, limit, distance, gap);
}

static float cast_on_quartet(void *context, const Quartet *quartet, float limit) {
  Patrol *patrol = context;
  Sifting sifting;
  for (uint32_t lanes = kl_sift(patrol, quartet, limit, &sifting); lanes; lanes &= four_bits(sifting.enter <= limit)) {
    int lane = four_least_lane(four_pick(four_lanes(lanes), sifting.enter, four_of(__builtin_inff())));
    lanes &= ~(1u << lane);
    float distance = sifting.enter[lane];
    Gap gap;
    if (!cast_on_triangle(patrol, &sifting, lane, limit, &distance, &gap)) continue;
    kl_keep_best(patrol, quartet, lane, distance, &gap);
    limit = minimum(limit, widened(distance));
  }
  return limit;
}

bool kl_cast_touch(const Geometry *shape, const Convex *probe, Vec3 direction, float limit, Meeting *touch) {
  if (kind_is_convex(shape->kind)) return cast_on_convex(shape, probe, direction, limit, touch);
  Patrol patrol;
  kl_start_patrol(&patrol, shape, probe, direction, 0.25f * cast_tolerance(&probe->geometry));
  kl_sweep_quartets(shape->asset, kl_patrol_bounds(&patrol), multiply(direction, inverse3(shape->scale)), limit,
                    cast_on_quartet, &patrol);
  return kl_end_patrol(&patrol, touch);
}
