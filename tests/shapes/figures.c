// Random convex shapes, and the distance between them from their farthest points alone.
#include "shapes/figures.h"

#include "support/measure.h"

Vector roll_direction(Dice *dice) {
  for (;;) {
    Vector v = roll_vector(dice, 1);
    if (length(v) > 0.1 && length(v) < 1) return unit(v);
  }
}

Figure roll_figure(Dice *dice, Mould mould, double size) {
  Vector extents = widen(narrow(scale(add(vector(0.75, 0.75, 0.75), roll_vector(dice, 0.25)), size)));
  Figure figure = {.solid = {KEEL_HULL, extents}, .rotation = roll_rotation(dice)};
  if (mould == BRICK) figure.solid.kind = KEEL_BOX;
  if (mould == PILL) figure.solid = capsule(extents.x / 5, extents.y);
  if (mould == BALL) figure.solid = ball(extents.x / 2);
  if (mould == BARREL) figure.solid = cylinder(extents.x / 2, extents.y);
  if (mould == BARREL && roll_integer(dice, 0, 1)) figure.solid.size.y /= 8;
  if (mould == SHARD) figure.solid.size.z /= 20;
  if (mould < PEBBLE) return figure;
  figure.count = (size_t)(mould == BOULDER ? roll_integer(dice, 60, MOST_FIGURE_POINTS) : roll_integer(dice, 5, 30));
  for (size_t i = 0; i < figure.count; i++) figure.points[i] = narrow(scale(roll_direction(dice), 0.5));
  return figure;
}

void embody(KeelWorld *world, Figure *figure, KeelBodyDef def, const KeelShapeDef *shape) {
  def.position = figure->position;
  def.rotation = figure->rotation;
  figure->body = make_bare_body(world, &def);
  if (!figure->count) {
    figure->shape = attach(world, figure->body, figure->solid, shape);
    return;
  }
  KeelAsset *hull = keel_hull_create(figure->points, figure->count, NULL, NULL);
  figure->shape = keel_body_add_asset(world, figure->body, hull, narrow(figure->solid.size), shape);
  assert_holds(figure->shape.value);
  keel_asset_release(hull);
}

void follow(const KeelWorld *world, Figure *figure) {
  KeelBodyState state = state_of(world, figure->body);
  figure->position = state.position, figure->rotation = state.rotation;
}

static Vector own_farthest(const Figure *figure, Vector d) {
  Vector half = scale(figure->solid.size, 0.5);
  switch (figure->solid.kind) {
  case KEEL_BOX: return vector(copysign(half.x, d.x), copysign(half.y, d.y), copysign(half.z, d.z));
  case KEEL_CAPSULE:
  case KEEL_SPHERE: return add(vector(0, copysign(half.y - half.x, d.y), 0), scale(unit(d), half.x));
  case KEEL_CYLINDER:
    return add(vector(0, copysign(half.y, d.y), 0), scale(vector(d.x, 0, d.z), half.x / (hypot(d.x, d.z) + 1e-300)));
  default: break;
  }
  Vector best = multiply(widen(figure->points[0]), figure->solid.size);
  for (size_t i = 1; i < figure->count; i++) {
    Vector point = multiply(widen(figure->points[i]), figure->solid.size);
    if (dot(point, d) > dot(best, d)) best = point;
  }
  return best;
}

static Vector farthest(const Figure *figure, Vector direction) {
  return add(figure->position, rotate(figure->rotation, own_farthest(figure, unrotate(figure->rotation, direction))));
}

// Of all the ways from a point of a to a point of b, the one that goes least far in a direction.
static Vector least_way(const Figure *a, const Figure *b, Vector direction) {
  return subtract(farthest(b, scale(direction, -1)), farthest(a, direction));
}

double gap_across(const Figure *a, const Figure *b, Vector direction) {
  return dot(least_way(a, b, direction), direction);
}

static Vector nearest_on_segment(Vector p, Vector q) {
  Vector edge = subtract(q, p);
  return add(p, scale(edge, fmin(fmax(-dot(p, edge) / (dot(edge, edge) + 1e-300), 0), 1)));
}

static Vector shorter(Vector p, Vector q) { return dot(p, p) < dot(q, q) ? p : q; }

static Vector nearest_on_triangle(Vector p, Vector q, Vector r) {
  Vector normal = cross(subtract(q, p), subtract(r, p));
  if (dot(cross(p, q), normal) > 0 && dot(cross(q, r), normal) > 0 && dot(cross(r, p), normal) > 0)
    return scale(normal, dot(p, normal) / dot(normal, normal));
  return shorter(nearest_on_segment(p, q), shorter(nearest_on_segment(q, r), nearest_on_segment(r, p)));
}

// Gilbert, Johnson and Keerthi's method at its plainest. The answer proves itself: it is a way from a to b, and the
// slab across it is as wide.
Vector way_between(const Figure *a, const Figure *b) {
  Vector way = least_way(a, b, AXIS_X), kept[3] = {way, way, way};
  for (int step = 0; step < 100 && length(way) > 0; step++) {
    Vector next = least_way(a, b, way), best = way;
    if (dot(next, way) > (1 - 1e-7) * dot(way, way)) break;
    int dropped = -1;
    for (int i = 0; i < 3; i++) {
      Vector near = nearest_on_triangle(next, kept[(i + 1) % 3], kept[(i + 2) % 3]);
      if (dot(near, near) < dot(best, best)) best = near, dropped = i;
    }
    if (dropped < 0) break;
    kept[dropped] = next, way = best;
  }
  return length(way) > 0 && gap_across(a, b, unit(way)) > 0 ? way : ZERO;
}

// Of the hull's points, which need not surround its origin.
static Vector middle_of(const Figure *figure) {
  Vector sum = ZERO;
  for (size_t i = 0; i < figure->count; i++) sum = add(sum, scale(widen(figure->points[i]), 1 / (double)figure->count));
  return rotate(figure->rotation, multiply(sum, figure->solid.size));
}

Vector bring_near(Dice *dice, const Figure *a, Figure *b, double gap) {
  Vector line = roll_direction(dice), normal = line;
  b->position = add(add(a->position, subtract(middle_of(a), middle_of(b))),
                    scale(line, length(a->solid.size) + length(b->solid.size) + gap));
  // Newton's method, which never overshoots since the distance is convex along the line.
  for (int step = 0; step < 50; step++) {
    Vector way = way_between(a, b);
    normal = unit(way);
    if (length(way) < 1.00001 * gap) break;
    b->position = subtract(b->position, scale(line, (length(way) - gap) / dot(normal, line)));
  }
  assert_close(gap_across(a, b, normal), gap, 0.1);
  return normal;
}
