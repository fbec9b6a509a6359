// Bringing triangles into a probe's axes, and turning away those that it stays clear of, four at a time.
#include "geometry/patrol.h"

void kl_start_patrol(Patrol *patrol, const Geometry *shape, const Convex *probe, Vec3 direction, float slack) {
  patrol->shape = shape, patrol->probe = probe;
  center_convex(&patrol->centered, &probe->geometry);
  patrol->direction = into_axes(probe->axes, direction);
  patrol->slack = slack;
  patrol->found = false;
}

Bounds kl_patrol_bounds(const Patrol *patrol) {
  const Convex *probe = patrol->probe;
  Vec3 shrink = inverse3(patrol->shape->scale);
  float rounding = 1e-6f * (largest(patrol->shape->half) + largest(absolute3(probe->position)));
  Vec3 half = add(probe_extents(&probe->geometry, probe->axes), uniform(rounding));
  return bounds_around(multiply(probe->position, shrink), multiply(half, shrink));
}

void kl_keep_best(Patrol *patrol, const Quartet *quartet, int lane, float distance, const Gap *gap) {
  bool level = patrol->found && distance == patrol->best.distance;
  if (level ? gap->distance > patrol->gap : patrol->found && distance > patrol->best.distance) return;
  Triangle triangle = kl_quartet_triangle(patrol->shape->asset, quartet, lane);
  if (level && gap->distance == patrol->gap && triangle.index > patrol->best.triangle) return;
  patrol->found = true;
  patrol->gap = gap->distance;
  patrol->best = touch_of(*gap, distance);
  patrol->best.triangle = triangle.index, patrol->best.material = triangle.material;
}

bool kl_end_patrol(const Patrol *patrol, Meeting *touch) {
  if (!patrol->found) return false;
  *touch = patrol->best;
  touch->normal = from_axes(patrol->probe->axes, touch->normal);
  touch->point = add(patrol->probe->position, from_axes(patrol->probe->axes, touch->point));
  return true;
}

INLINE void bring_corners(const Patrol *patrol, const FourTriangles *stored, Sifting *sifting) {
  const Convex *probe = patrol->probe;
  Four farthest = {0};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Four arm[3], *corner = sifting->triangles.corner[i];
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
      arm[axis] = stored->corner[i][axis] * component(patrol->shape->scale, axis) - component(probe->position, axis);
      farthest = four_maximum(farthest, four_absolute(corner[axis] = arm[axis]));
    }
    if (probe->geometry.kind == KEEL_SPHERE) continue;
    corner[0] = four_dot(arm, probe->axes.x), corner[1] = four_dot(arm, probe->axes.y);
    corner[2] = four_dot(arm, probe->axes.z);
  }
  sifting->rounding = 1e-6f * farthest;
}

// Along an axis, of any length, the triangles lie from `low` to `high`. The probe has a `reach` and a `speed`.
INLINE void narrow(Sifting *sifting, int axis, Four low, Four high, Four reach, Four speed) {
  Four steep = 1 / four_pick(four_absolute(speed) > 1e-30f, speed, four_of(1e-30f));
  low = (low - reach) * steep, high = (high + reach) * steep;
  Four enter = four_minimum(low, high);
  FourMask later = enter > sifting->enter;
  sifting->axis = (later & axis) | (~later & sifting->axis);
  sifting->enter = four_maximum(sifting->enter, enter);
  sifting->leave = four_minimum(sifting->leave, four_maximum(low, high));
}

// By the axis that is square to an edge and to one of the probe's. Seen along the second, the edge is a line.
INLINE void narrow_by_crossing(const Patrol *patrol, int edge, int axis, Four radius, Sifting *sifting) {
  const Four *from = sifting->triangles.corner[edge], *to = sifting->triangles.corner[(edge + 1) % 3];
  const Four *third = sifting->triangles.corner[(edge + 2) % 3];
  int u = (axis + 1) % 3, v = (axis + 2) % 3;
  Vec3 half = patrol->centered.geometry.half;
  Four x = to[v] - from[v], y = from[u] - to[u], line = x * from[u] + y * from[v], other = x * third[u] + y * third[v];
  Four reach = four_absolute(x) * component(half, u) + four_absolute(y) * component(half, v) +
               four_square_root(x * x + y * y) * radius + 1e-20f;
  narrow(sifting, FIRST_CROSSING + 3 * edge + axis, four_minimum(line, other), four_maximum(line, other), reach,
         x * component(patrol->direction, u) + y * component(patrol->direction, v));
}

// A bit for each triangle that, seen along its path, the probe passes outside an edge of.
INLINE uint32_t passed_by(const Patrol *patrol, const FourTriangles *triangles, Four radius) {
  Four path[] = {four_of(patrol->direction.x), four_of(patrol->direction.y), four_of(patrol->direction.z)};
  FourMask outside = {0};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Four edge[3], inward[3], size[3];
    four_between(triangles->corner[i], triangles->corner[(i + 1) % 3], edge);
    four_cross(edge, path, inward);
    UNROLLED
    for (int axis = 0; axis < 3; axis++) size[axis] = four_absolute(inward[axis]);
    Four clear = four_dots(inward, triangles->corner[i]) - four_dot(size, patrol->centered.geometry.half);
    outside |= (clear > 0) & (clear * clear > radius * radius * four_dots(inward, inward));
  }
  return four_bits(outside);
}

// Of a ball that stands still, only the nearest triangles count.
INLINE uint32_t nearest_to_ball(const Sifting *sifting, uint32_t lanes, Four radius) {
  const FourTriangles *triangles = &sifting->triangles;
  Four least = four_of(__FLT_MAX__);
  FourMask beside = {0};
  UNROLLED
  for (int i = 0; i < 3; i++) {
    const Four *from = triangles->corner[i];
    Four edge[3], inward[3];
    four_between(from, triangles->corner[(i + 1) % 3], edge), four_cross(sifting->normal, edge, inward);
    beside |= four_dots(inward, from) > 0;
    Four share = four_clamp(-four_dots(from, edge) / (four_dots(edge, edge) + 1e-30f), 0, 1);
    Four nearest[] = {from[0] + edge[0] * share, from[1] + edge[1] * share, from[2] + edge[2] * share};
    least = four_minimum(least, four_dots(nearest, nearest));
  }
  Four height = four_absolute(four_dots(sifting->normal, triangles->corner[0]));
  Four apart = four_pick(four_lanes(lanes), four_pick(beside, four_square_root(least), height), four_of(__FLT_MAX__));
  return lanes & four_bits(apart <= four_minimum(radius, four_least(apart) + sifting->rounding));
}

uint32_t kl_sift(const Patrol *patrol, const Quartet *quartet, float limit, Sifting *restrict sifting) {
  const Geometry *probe = &patrol->centered.geometry;
  bring_corners(patrol, quartet->triangles, sifting);
  const Four *a = sifting->triangles.corner[0], *b = sifting->triangles.corner[1], *c = sifting->triangles.corner[2];
  Four radius = probe->radius + patrol->slack + sifting->rounding, first[3], second[3], size[3];
  Four *normal = sifting->normal;
  four_between(a, b, first), four_between(a, c, second), four_cross(first, second, normal);
  Four area = four_square_root(four_dots(normal, normal)), inverse = 1 / four_maximum(area, four_of(1e-18f));
  sifting->enter = four_of(0), sifting->leave = four_of(limit), sifting->axis = NO_AXIS - (FourMask){0};
  normal[0] *= inverse, normal[1] *= inverse, normal[2] *= inverse;
  uint32_t lanes = quartet->lanes & four_bits(area > 1e-18f);
  bool moving = !is_zero(patrol->direction);
  if (!moving && probe->kind == KEEL_SPHERE) return nearest_to_ball(sifting, lanes, radius);
  UNROLLED
  for (int axis = 0; axis < 3; axis++) {
    size[axis] = four_absolute(normal[axis]);
    narrow(sifting, axis, four_minimum(four_minimum(a[axis], b[axis]), c[axis]),
           four_maximum(four_maximum(a[axis], b[axis]), c[axis]), component(probe->half, axis) + radius,
           four_of(component(patrol->direction, axis)));
  }
  Four plane = four_dots(normal, a), speed = four_dot(normal, patrol->direction);
  narrow(sifting, NORMAL_AXIS, plane, plane, four_dot(size, probe->half) + radius, speed);
  lanes &= four_bits(sifting->enter <= sifting->leave);
  if (moving) lanes &= four_bits(speed < -LEAST_CLOSING);
  if (!lanes) return 0;
  if (moving && probe->kind != KEEL_BOX) lanes &= ~passed_by(patrol, &sifting->triangles, radius);
  if (probe->kind == KEEL_SPHERE) return lanes;
  for (int edge = 0; edge < 3; edge++) {
    narrow_by_crossing(patrol, edge, 1, radius, sifting);
    if (probe->kind == KEEL_CAPSULE) continue;
    narrow_by_crossing(patrol, edge, 0, radius, sifting), narrow_by_crossing(patrol, edge, 2, radius, sifting);
  }
  return lanes & four_bits(sifting->enter <= sifting->leave);
}
