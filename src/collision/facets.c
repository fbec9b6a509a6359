// Finding the triangles of a mesh or height field that another shape comes near.
#include "collision/clearance.h"
#include "geometry/walk.h"

typedef struct Walk {
  const Encounter *encounter;
  float margin;
  FacetVisitor *visit;
  void *context;
  const Convex *part; // of b
  const Facet *part_facet;
  Bounds bounds; // of that part's path, as a's asset has them
} Walk;

static void visit_first(void *context, const Triangle *triangle) {
  const Walk *walk = context;
  const Convex *a = &walk->encounter->a;
  Facet facet = {.source = triangle};
  for (int i = 0; i < 3; i++) facet.vertex[i] = add(multiply(triangle->vertex[i], a->geometry.scale), a->position);
  walk->visit(walk->context, &facet, walk->part, walk->part_facet);
}

static float sweep_first(void *context, const Triangle *triangle, float limit) {
  visit_first(context, triangle);
  return limit;
}

static float visit_quartet(void *context, const Quartet *quartet, float limit) {
  const Walk *walk = context;
  FourBounds bounds = triangle_bounds(quartet->triangles);
  uint32_t lanes = quartet->lanes & overlapping(&bounds, walk->bounds);
  if (lanes && !walk->part_facet)
    lanes = kl_triangles_in_reach(walk->encounter, walk->margin, quartet->triangles, lanes);
  while (lanes) {
    Triangle triangle = kl_quartet_triangle(walk->encounter->a.geometry.asset, quartet, next_lane(&lanes));
    visit_first(context, &triangle);
  }
  return limit;
}

static Bounds swollen(Bounds bounds, float margin) {
  return (Bounds){sub(bounds.lower, uniform(margin)), add(bounds.upper, uniform(margin))};
}

static void visit_near(Walk *walk, Bounds part) {
  const Encounter *encounter = walk->encounter;
  Geometry mesh = encounter->a.geometry;
  Bounds start = bounds_shift(swollen(part, walk->margin), negate(encounter->a.position));
  // The box around a long slanting path would hold far more triangles than lie along it.
  if (length(encounter->travel) > 4 * largest(bounds_half(start))) {
    Vec3 travel = bounds_unscaled((Bounds){.lower = encounter->travel}, mesh.scale).lower;
    kl_sweep_triangles(mesh.asset, bounds_unscaled(start, mesh.scale), travel, 1, sweep_first, walk);
    return;
  }
  walk->bounds = bounds_unscaled(bounds_union(start, bounds_shift(start, encounter->travel)), mesh.scale);
  kl_visit_quartets(mesh.asset, walk->bounds, visit_quartet, walk);
}

static void visit_second(void *context, const Triangle *triangle) {
  Walk *walk = context;
  const Convex *b = &walk->encounter->b;
  Facet facet = {.source = triangle};
  for (int i = 0; i < 3; i++) facet.vertex[i] = from_axes(b->axes, multiply(triangle->vertex[i], b->geometry.scale));
  Convex part = convex_triangle(facet.vertex);
  walk->part = &part, walk->part_facet = &facet;
  const Vec3 *v = facet.vertex;
  visit_near(walk, (Bounds){minimum3(minimum3(v[0], v[1]), v[2]), maximum3(maximum3(v[0], v[1]), v[2])});
  walk->part = NULL, walk->part_facet = NULL;
}

void kl_visit_facets(const Encounter *encounter, float margin, FacetVisitor *visit, void *context) {
  const Convex *a = &encounter->a, *b = &encounter->b;
  Walk walk = {encounter, margin, visit, context, .part = b};
  if (kind_is_convex(b->geometry.kind)) {
    Vec3 half = add(turned_extents(b->axes, b->geometry.half), uniform(b->geometry.radius));
    visit_near(&walk, bounds_around(zero3(), minimum3(half, uniform(encounter->reach))));
    return;
  }
  Axes back = axes_within(b->axes, a->axes);
  Bounds start = swollen(bounds_around(from_axes(back, a->position), turned_extents(back, a->geometry.half)), margin);
  Bounds swept = bounds_union(start, bounds_shift(start, from_axes(back, negate(encounter->travel))));
  kl_visit_triangles(b->geometry.asset, bounds_unscaled(swept, b->geometry.scale), visit_second, &walk);
}
