// A slow, plain reference for the distance between shapes.
#include "support/measure.h"

// Every shape is a box grown by a radius. A capsule's box is a segment along Y, and a sphere's is a point.
typedef struct RoundedBox {
  Vector center;
  KeelQuat rotation;
  Vector half;
  double radius;
} RoundedBox;

static RoundedBox rounded_box(const KeelBodyState *body, const KeelShapeInfo *shape) {
  double radius = shape->kind == KEEL_BOX ? 0 : shape->size.x / 2.0;
  return (RoundedBox){
      .center = add(body->position, rotate(body->rotation, widen(shape->def.position))),
      .rotation = compose(body->rotation, shape->def.rotation),
      .half = subtract(scale(widen(shape->size), 0.5), vector(radius, radius, radius)),
      .radius = radius,
  };
}

static Vector absolute(Vector v) { return vector(fabs(v.x), fabs(v.y), fabs(v.z)); }

static double signed_distance(const RoundedBox *shape, Vector point) {
  Vector past = subtract(absolute(unrotate(shape->rotation, subtract(point, shape->center))), shape->half);
  double outside = length(vector(fmax(past.x, 0), fmax(past.y, 0), fmax(past.z, 0)));
  double inside = fmin(fmax(past.x, fmax(past.y, past.z)), 0);
  return outside + inside - shape->radius;
}

// The signed distance to a convex shape is convex along any segment, so a ternary search finds its least value.
static double round_gap(const RoundedBox *round, const RoundedBox *other) {
  Vector reach = rotate(round->rotation, round->half);
  Vector low = subtract(round->center, reach);
  Vector high = add(round->center, reach);
  while (distance(low, high) > 1e-6) {
    Vector third = scale(subtract(high, low), 1.0 / 3);
    if (signed_distance(other, add(low, third)) < signed_distance(other, subtract(high, third))) {
      high = subtract(high, third);
    } else {
      low = add(low, third);
    }
  }
  return signed_distance(other, low) - round->radius;
}

static double gap_along(const RoundedBox *a, const RoundedBox *b, Vector axis) {
  if (length(axis) < 1e-5) return -INFINITY;
  Vector normal = unit(axis);
  double extent_a = dot(absolute(unrotate(a->rotation, normal)), a->half);
  double extent_b = dot(absolute(unrotate(b->rotation, normal)), b->half);
  return fabs(dot(subtract(b->center, a->center), normal)) - extent_a - extent_b;
}

// The widest gap along the fifteen separating axes.
static double box_gap(const RoundedBox *a, const RoundedBox *b) {
  const Vector axes[] = {AXIS_X, AXIS_Y, AXIS_Z};
  double gap = -INFINITY;
  for (size_t i = 0; i < COUNT(axes); i++) {
    Vector edge = rotate(a->rotation, axes[i]);
    gap = fmax(gap, fmax(gap_along(a, b, edge), gap_along(a, b, rotate(b->rotation, axes[i]))));
    for (size_t j = 0; j < COUNT(axes); j++)
      gap = fmax(gap, gap_along(a, b, cross(edge, rotate(b->rotation, axes[j]))));
  }
  return gap;
}

static double shape_gap(RoundedBox a, RoundedBox b) {
  if (a.radius > 0) return round_gap(&a, &b);
  if (b.radius > 0) return round_gap(&b, &a);
  return box_gap(&a, &b);
}

double gap_between(const KeelWorld *world, KeelBody a, KeelBody b) {
  KeelBodyState state_a = state_of(world, a);
  KeelBodyState state_b = state_of(world, b);
  Parts parts_a = parts_of(world, a);
  Parts parts_b = parts_of(world, b);
  double gap = INFINITY;
  for (size_t i = 0; i < parts_a.count; i++) {
    for (size_t j = 0; j < parts_b.count; j++) {
      gap = fmin(gap, shape_gap(rounded_box(&state_a, &parts_a.infos[i]), rounded_box(&state_b, &parts_b.infos[j])));
    }
  }
  return gap;
}
