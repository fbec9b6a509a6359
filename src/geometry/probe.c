// A convex probe against one shape of any kind, in that shape's axes.
#include "geometry/probe.h"

#include "geometry/triangle.h"
#include "geometry/walk.h"

enum { MOST_ADVANCES = 32 };

// A probe that closes on a surface by less than this share of its speed is sliding along it.
static const float LEAST_CLOSING = 1e-4f;

// What a ball is tested against: a box, capsule, sphere or cylinder about the origin, or a triangle.
typedef struct Target {
  Convex convex;
  Vec3 normal; // of a triangle; unit
} Target;

// To a point, from the nearest of the core of a box, capsule, sphere or cylinder.
static Vec3 offset_from_core(const Geometry *shape, Vec3 point) {
  Vec3 offset = sub(point, clamp3(point, shape->half));
  if (shape->kind != KEEL_CYLINDER) return offset;
  float share = 1 - shape->half.x / maximum(square_root(point.x * point.x + point.z * point.z), shape->half.x);
  return vec3(point.x * share, offset.y, point.z * share);
}

// If either is a ball the gap needs no search, unless the other is a hull or the ball's centre is in its core.
static bool ball_gap(const Target *target, const Convex *probe, Vec3 center, Gap *gap) {
  const Geometry *shape = &target->convex.geometry, *moving = &probe->geometry;
  Vec3 offset, core = center; // the probe's core is nearest there
  if (moving->kind == KEEL_SPHERE && shape->kind != KEEL_HULL) {
    offset = target->convex.triangle ? offset_from_triangle(target->convex.triangle, target->normal, center)
                                     : offset_from_core(shape, center);
  } else if (shape->kind == KEEL_SPHERE && moving->kind != KEEL_HULL) {
    core = offset = negate(from_axes(probe->axes, offset_from_core(moving, into_axes(probe->axes, negate(center)))));
  } else {
    return false;
  }
  float apart = length(offset);
  if (apart < 1e-10f) return false;
  Vec3 normal = scale(offset, 1 / apart);
  *gap = (Gap){apart - moving->radius - shape->radius, normal, add_scaled(core, normal, -moving->radius), {0}};
  return true;
}

static Meeting touch_of(Gap gap, float distance) {
  return (Meeting){
      .distance = distance, .normal = gap.normal, .point = add_scaled(gap.point, gap.normal, -gap.distance)};
}

// Moves the probe on from `*distance`, up to `limit`. The gap is a convex function of the distance, so Newton's method
// never overshoots, and a probe that is not closing never will be.
static bool advance(const Target *target, const Convex *probe, Vec3 direction, float tolerance, float limit,
                    float *distance, Gap *gap) {
  for (int i = 0; ball_gap(target, probe, add_scaled(probe->position, direction, *distance), gap); i++) {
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

static Axes transposed(Axes axes) {
  return (Axes){vec3(axes.x.x, axes.y.x, axes.z.x), vec3(axes.x.y, axes.y.y, axes.z.y),
                vec3(axes.x.z, axes.y.z, axes.z.z)};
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
  Target target = {.convex = {.geometry = *shape, .axes = UNTURNED}};
  Gap gap;
  if (!advance(&target, probe, direction, 0.5f * cast_tolerance(moving) + rounding, passage.leave, &passage.enter,
               &gap))
    return false;
  *touch = touch_of(gap, passage.enter);
  return true;
}

// A probe among the triangles of a mesh or a height field. Each is brought into the probe's axes, where the numbers are
// small and the probe's bounds are tight.
typedef struct Patrol {
  const Geometry *shape;
  const Convex *probe;
  Convex centered;       // the probe in its own axes
  Vec3 half;             // of its bounds there
  Vec3 direction, steep; // there too
  bool found;
  float gap;
  Meeting best;
} Patrol;

static Patrol start_patrol(const Geometry *shape, const Convex *probe) {
  return (Patrol){.shape = shape,
                  .probe = probe,
                  .centered = {.geometry = probe->geometry, .axes = UNTURNED},
                  .half = probe_extents(&probe->geometry, UNTURNED)};
}

// In the asset's stored coordinates.
static Bounds patrol_bounds(const Patrol *patrol) {
  const Convex *probe = patrol->probe;
  Vec3 shrink = inverse3(patrol->shape->scale);
  float rounding = 1e-6f * (largest(patrol->shape->half) + largest(absolute3(probe->position)));
  Vec3 half = add(probe_extents(&probe->geometry, probe->axes), uniform(rounding));
  return bounds_around(multiply(probe->position, shrink), multiply(half, shrink));
}

INLINE Bounds bring_corners(const Patrol *patrol, const Triangle *triangle, Vec3 corners[3]) {
  UNROLLED
  for (int i = 0; i < 3; i++) {
    corners[i] = sub(multiply(triangle->vertex[i], patrol->shape->scale), patrol->probe->position);
    if (patrol->probe->geometry.kind != KEEL_SPHERE) corners[i] = into_axes(patrol->probe->axes, corners[i]);
  }
  return (Bounds){minimum3(minimum3(corners[0], corners[1]), corners[2]),
                  maximum3(maximum3(corners[0], corners[1]), corners[2])};
}

// Keeps the nearest, then the deepest, then the first by number.
static void keep_best(Patrol *patrol, const Triangle *triangle, float distance, Gap gap) {
  if (patrol->found && (distance != patrol->best.distance ? distance > patrol->best.distance
                        : gap.distance != patrol->gap     ? gap.distance > patrol->gap
                                                          : triangle->index > patrol->best.triangle))
    return;
  patrol->found = true;
  patrol->gap = gap.distance;
  patrol->best = touch_of(gap, distance);
  patrol->best.triangle = triangle->index, patrol->best.material = triangle->material;
}

static bool end_patrol(const Patrol *patrol, Meeting *touch) {
  if (!patrol->found) return false;
  *touch = patrol->best;
  touch->normal = from_axes(patrol->probe->axes, touch->normal);
  touch->point = add(patrol->probe->position, from_axes(patrol->probe->axes, touch->point));
  return true;
}

// Whether, seen along its path, the probe passes outside one of the edges.
static bool passes_by(const Patrol *patrol, const Vec3 corners[3]) {
  const Geometry *probe = &patrol->centered.geometry;
  bool outside = false;
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Vec3 inward = cross(sub(corners[(i + 1) % 3], corners[i]), patrol->direction);
    float clear = dot(inward, corners[i]) - dot(absolute3(inward), probe->half),
          radius = patrol->half.x - probe->half.x;
    outside |= (clear > 0) & (clear * clear > radius * radius * dot(inward, inward));
  }
  return outside;
}

// Narrows the passage along the directions that are square to an edge and to one of the probe's axes. With those of the
// faces, that leaves a box exactly where it touches, and brings other probes close.
static bool narrow_by_edges(const Patrol *patrol, const Vec3 corners[3], float rounding, Passage *passage) {
  const Geometry *probe = &patrol->centered.geometry;
  Four at[3], edge[3], across[3];
  UNROLLED
  for (int i = 0; i < 3; i++) {
    float a = component(corners[0], i), b = component(corners[1], i), c = component(corners[2], i);
    at[i] = (Four){a, b, c, c}, edge[i] = (Four){b, c, a, a} - at[i], across[i] = (Four){c, a, b, b} - at[i];
  }
  Four enter = four_of(passage->enter), leave = four_of(passage->leave);
  float radius = probe->radius + 0.25f * cast_tolerance(probe) + rounding;
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    Four x = edge[v], y = -edge[u], base = x * at[u] + y * at[v], third = x * across[u] + y * across[v];
    Four reach = four_maximum(x, -x) * component(probe->half, u) + four_maximum(y, -y) * component(probe->half, v) +
                 four_square_root(x * x + y * y) * radius + 1e-20f;
    Four speed = x * component(patrol->direction, u) + y * component(patrol->direction, v);
    Four steep = 1 / four_pick(four_maximum(speed, -speed) > 1e-30f, speed, four_of(1e-30f));
    Four low = (base + four_minimum(third, four_of(0)) - reach) * steep;
    Four high = (base + four_maximum(third, four_of(0)) + reach) * steep;
    enter = four_maximum(enter, four_minimum(low, high)), leave = four_minimum(leave, four_maximum(low, high));
  }
  *passage = (Passage){largest(vec3(enter[0], enter[1], enter[2])), -largest(vec3(-leave[0], -leave[1], -leave[2]))};
  return passage->enter <= passage->leave;
}

static float cast_on_triangle(void *context, const Triangle *triangle, float limit) {
  Patrol *patrol = context;
  const Convex *probe = &patrol->centered;
  Vec3 corners[3], direction = patrol->direction;
  Bounds bounds = bring_corners(patrol, triangle, corners);
  float rounding = 1e-6f * largest(maximum3(negate(bounds.lower), bounds.upper));
  Passage passage = {0, limit};
  if (!narrow_passage(&passage, add(add(bounds_half(bounds), patrol->half), uniform(rounding)),
                      negate(bounds_center(bounds)), patrol->steep))
    return limit;
  Target target = {convex_triangle(corners), triangle_normal(corners)};
  float closing = -dot(target.normal, direction);
  if (closing <= LEAST_CLOSING || passes_by(patrol, corners)) return limit;

  // Nothing touches before the probe's leading point reaches the plane, and if it lands inside, that is the hit.
  Vec3 leading = add_scaled(kl_support(probe, negate(target.normal)), target.normal, -probe->geometry.radius);
  float landing = dot(target.normal, sub(leading, corners[0])) / closing;
  Gap gap = {.normal = target.normal, .point = add_scaled(leading, direction, landing)};
  bool lands = landing >= passage.enter && !edges_passed(corners, target.normal, gap.point);
  passage.enter = maximum(passage.enter, landing);
  if (passage.enter > passage.leave) return limit;
  if (!lands) {
    if (probe->geometry.kind != KEEL_SPHERE && !narrow_by_edges(patrol, corners, rounding, &passage)) return limit;
    float tolerance = 0.5f * cast_tolerance(&probe->geometry) + rounding;
    if (!advance(&target, probe, direction, tolerance, passage.leave, &passage.enter, &gap)) return limit;
  }
  keep_best(patrol, triangle, passage.enter, gap);
  return minimum(limit, widened(passage.enter));
}

bool kl_cast_touch(const Geometry *shape, const Convex *probe, Vec3 direction, float limit, Meeting *touch) {
  if (kind_is_convex(shape->kind)) return cast_on_convex(shape, probe, direction, limit, touch);
  Patrol patrol = start_patrol(shape, probe);
  patrol.direction = into_axes(probe->axes, direction);
  patrol.steep = steepness3(patrol.direction);
  kl_sweep_triangles(shape->asset, patrol_bounds(&patrol), multiply(direction, inverse3(shape->scale)), limit,
                     cast_on_triangle, &patrol);
  return end_patrol(&patrol, touch);
}

static Gap gap_between(const Target *target, const Convex *probe, Vec3 guess, float limit) {
  Gap gap;
  return ball_gap(target, probe, probe->position, &gap) ? gap : kl_convex_gap(&target->convex, probe, guess, limit);
}

static float near_triangle(void *context, const Triangle *triangle, float limit) {
  Patrol *patrol = context;
  Vec3 corners[3];
  Bounds bounds = bring_corners(patrol, triangle, corners);
  Vec3 apart = maximum3(sub(maximum3(bounds.lower, negate(bounds.upper)), patrol->half), zero3());
  if (dot(apart, apart) > limit * limit) return limit;
  Target target = {convex_triangle(corners), triangle_normal(corners)};
  if (is_zero(target.normal)) return limit;
  Vec3 side = dot(target.normal, corners[0]) > 0 ? negate(target.normal) : target.normal;
  Gap gap = gap_between(&target, &patrol->centered, side, limit);
  if (gap.distance > limit) return limit;
  // The search for a deep overlap can leave its point a little off the triangle.
  if (gap.distance < 0)
    gap.point = sub(gap.point, offset_from_triangle(corners, target.normal, touch_of(gap, 0).point));
  keep_best(patrol, triangle, gap.distance, gap);
  return minimum(limit, widened(maximum(gap.distance, 0)));
}

bool kl_near_touch(const Geometry *shape, const Convex *probe, float limit, Meeting *touch) {
  Vec3 out = sub(sub(absolute3(probe->position), shape->half), probe_extents(&probe->geometry, probe->axes));
  if (largest(out) - shape->radius > limit) return false;
  if (!kind_is_convex(shape->kind)) {
    Patrol patrol = start_patrol(shape, probe);
    kl_approach_triangles(shape->asset, patrol_bounds(&patrol), shape->scale, limit, near_triangle, &patrol);
    return end_patrol(&patrol, touch);
  }
  // The guess is the face of the shape's box that the probe is farthest out of.
  Vec3 face = out.x == largest(out) ? UNTURNED.x : out.y == largest(out) ? UNTURNED.y : UNTURNED.z;
  Target target = {.convex = {.geometry = *shape, .axes = UNTURNED}};
  Gap gap = gap_between(&target, probe, dot(face, probe->position) < 0 ? negate(face) : face, limit);
  *touch = touch_of(gap, gap.distance);
  return gap.distance <= limit;
}
