// Turning a collider's points into the manifold that the solver reads.
#include "collision/manifold.h"

// In parts of the smaller shape: a point this far behind the nearest has no say in where friction acts.
static const float BEARING_DEPTH = 0.01f;

typedef struct Points {
  Real lever_u[MAX_POINTS], lever_v[MAX_POINTS], separation[MAX_POINTS], force[MAX_POINTS];
} Points;

// The middle of the points that bear, with their separation in w. A single point is its own middle, exactly.
INLINE Quat find_anchor(const Patch *patch, Real size) {
  Real nearest = patch->separation[0], total = splat(0), rise = splat(0), fade = 1.0f / (BEARING_DEPTH * size);
  UNROLLED
  for (int i = 1; i < MAX_POINTS; i++) nearest = minimum(nearest, patch->separation[i]);
  nearest = maximum(nearest, splat(0));
  Vec3 offset = zero3();
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    Real weight = clamp(1.0f - (patch->separation[i] - nearest) * fade, splat(0), splat(1));
    total += weight;
    offset = add_scaled(offset, sub(patch->point[i], patch->point[0]), weight);
    rise += (patch->separation[i] - patch->separation[0]) * weight;
  }
  Real share = 1.0f / total;
  return quat(add_scaled(patch->point[0], offset, share), patch->separation[0] + rise * share);
}

// Fills in the new points' forces, and returns the friction and the stress. Going by distance and not by which corner
// made a point, the whole force survives any change of features.
INLINE Quat inherit(Manifold *const manifolds[LANES], Axes axes, Vec3 arm_b, Points *points) {
  Axes old_axes = axes_around(xyz(GATHER_AT(manifolds, normal)));
  Mask alike = (dot(old_axes.z, axes.z) > 0.9f) & (points->separation[0] < NO_POINT);
  Points old;
  unpack(GATHER_AT(manifolds, lever_u), old.lever_u);
  unpack(GATHER_AT(manifolds, lever_v), old.lever_v);
  unpack(GATHER_AT(manifolds, force), old.force);
  Vec3 moved = into_axes(axes, sub(xyz(GATHER_AT(manifolds, arm_b)), arm_b));
  Vec3 u = into_axes(axes, old_axes.x), v = into_axes(axes, old_axes.y);
  UNROLLED
  for (int j = 0; j < MAX_POINTS; j++) points->force[j] = splat(0);
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    Vec3 place = add_scaled(add_scaled(moved, v, old.lever_u[i]), u, -old.lever_v[i]);
    Real least = splat(1e30f), heir = splat(0);
    UNROLLED
    for (int j = 0; j < MAX_POINTS; j++) {
      Real du = place.y - points->lever_u[j], dv = place.x + points->lever_v[j], distance = du * du + dv * dv;
      Mask nearer = (distance < least) & (points->separation[j] < NO_POINT);
      least = choose(nearer, distance, least);
      heir = choose(nearer, splat((float)j), heir);
    }
    UNROLLED
    for (int j = 0; j < MAX_POINTS; j++) points->force[j] += only(alike & (heir == (float)j), old.force[i]);
  }
  Quat friction = GATHER_AT(manifolds, grip_u);
  Vec3 grip = add_scaled(scale(u, friction.x), v, friction.y);
  return (Quat){only(alike, grip.x), only(alike, grip.y), only(alike & (points->separation[1] < NO_POINT), friction.z),
                only(alike, friction.w)};
}

void WIDE(kl_store_manifolds)(Manifold *const manifolds[LANES], const Patch *patch, const Placement *placement) {
  Quat anchor = find_anchor(patch, placement->size);
  Mask flipped = placement->flipped, touching = patch->count > 0.0f;
  Vec3 normal = from_axes(placement->axes, patch->normal), on_second = from_axes(placement->axes, xyz(anchor));
  Vec3 arm_first = add(placement->arm[0], add_scaled(on_second, normal, -only(touching, anchor.w)));
  Vec3 arm_second = add(placement->arm[1], on_second);
  Vec3 arm_a = choose3(flipped, arm_second, arm_first), arm_b = choose3(flipped, arm_first, arm_second);
  // A manifold without points is stored as zeros, so that it does not matter how far a collider got with it.
  arm_a = choose3(touching, arm_a, zero3()), arm_b = choose3(touching, arm_b, zero3());
  Axes axes = axes_around(snap3(choose3(flipped, negate(normal), normal)));

  Vec3 u = into_axes(placement->axes, axes.x), v = into_axes(placement->axes, axes.y);
  Points points;
  UNROLLED
  for (int i = 0; i < MAX_POINTS; i++) {
    Mask present = patch->count > (float)i;
    Vec3 offset = sub(patch->point[i], xyz(anchor));
    points.lever_u[i] = only(present, dot(offset, v));
    points.lever_v[i] = only(present, -dot(offset, u));
    points.separation[i] = choose(present, patch->separation[i] + placement->shift, splat(NO_POINT));
  }
  SCATTER_AT(manifolds, grip_u, snap4(inherit(manifolds, axes, arm_b, &points)));
  SCATTER_AT(manifolds, normal, snap4(quat(axes.z, GATHER_AT(manifolds, normal).w)));
  SCATTER_AT(manifolds, arm_a, snap4(quat(arm_a, GATHER_AT(manifolds, arm_a).w)));
  SCATTER_AT(manifolds, arm_b, snap4(quat(arm_b, placement->size)));
  SCATTER_AT(manifolds, lever_u, pack(points.lever_u));
  SCATTER_AT(manifolds, lever_v, pack(points.lever_v));
  SCATTER_AT(manifolds, separation, pack(points.separation));
  SCATTER_AT(manifolds, force, pack(points.force));
}
