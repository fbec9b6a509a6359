// The farthest point of a convex shape along a direction, and the face, edge or point that is there.
#include "geometry/support.h"

enum { RIM_POINTS = 16 };

// Below this sine of its tilt, a cylinder's cap has no lowest point worth following.
static const float LEVEL = 0.03f;

INLINE Vec3 cylinder_support(Vec3 half, Vec3 direction) {
  float reach = half.x * inverse_above(square_root(direction.x * direction.x + direction.z * direction.z), 1e-18f);
  return vec3(direction.x * reach, direction.y < 0 ? -half.y : half.y, direction.z * reach);
}

INLINE Vec3 placed(const Convex *convex, Vec3 point) { return add(convex->position, from_axes(convex->axes, point)); }

Vec3 kl_support(const Convex *convex, Vec3 direction) {
  Core core;
  core_of(convex, &core);
  uint32_t index;
  return four_xyz(core_support(&core, four_from(direction), &index));
}

static void hull_face(const Hull *hull, Vec3 stretch, Vec3 direction, Feature *feature) {
  Vec3 squeeze = inverse3(stretch);
  bool even = stretch.x == stretch.y && stretch.y == stretch.z;
  direction = multiply(direction, squeeze);
  Best best = {-1e30f - (Four){0}, {0}};
  for (uint32_t i = 0; i < hull->face_count; i += 4) {
    Four scores = dot_four(hull->normal, i, direction);
    if (!even) {
      Four x = four_load(hull->normal[0] + i) * squeeze.x, y = four_load(hull->normal[1] + i) * squeeze.y;
      Four z = four_load(hull->normal[2] + i) * squeeze.z;
      scores /= four_square_root(x * x + y * y + z * z);
    }
    consider(&best, scores, i);
  }
  uint32_t face = winner(&best);
  if (face >= hull->face_count) face = 0; // the padding repeats it
  Vec3 normal = multiply(hull_normal(hull, face), squeeze);
  feature->normal = scale(normal, 1 / length(normal));
  uint32_t count = span_length(hull->faces[face]), stride = (count - 1) / MAX_FEATURE_POINTS + 1;
  for (uint32_t i = 0; i < count; i += stride)
    feature->point[feature->count++] = multiply(hull_vertex(hull, hull->corners[hull->faces[face].begin + i]), stretch);
}

static void box_face(Vec3 half, Vec3 direction, Feature *feature) {
  Vec3 slant = absolute3(direction);
  int axis = slant.x == largest(slant) ? 0 : slant.y >= slant.z ? 1 : 2;
  float side = component(direction, axis) < 0 ? -1 : 1;
  feature->normal = scale(unit_along(axis), side);
  Vec3 center = multiply(feature->normal, half), u = multiply(unit_along((axis + 1) % 3), half);
  Vec3 v = scale(multiply(unit_along((axis + 2) % 3), half), side);
  feature->point[0] = add(center, add(u, v)), feature->point[1] = sub(center, sub(u, v));
  feature->point[2] = sub(center, add(u, v)), feature->point[3] = add(center, sub(u, v));
  feature->count = 4;
}

// A polygon in the rim, with a corner at its farthest point.
static void cylinder_cap(Vec3 half, Vec3 direction, Feature *feature) {
  static const float cosine = 0.92387953f, sine = 0.38268343f; // of a turn / RIM_POINTS
  float side = direction.y < 0 ? -1 : 1;
  bool level = direction.x * direction.x + direction.z * direction.z < LEVEL * LEVEL;
  Vec3 point = level ? vec3(half.x, side * half.y, 0) : cylinder_support(half, direction);
  feature->normal = vec3(0, side, 0);
  for (feature->count = 0; feature->count < RIM_POINTS; feature->count++) {
    feature->point[feature->count] = point;
    point = vec3(cosine * point.x + side * sine * point.z, point.y, cosine * point.z - side * sine * point.x);
  }
}

Vertices kl_hull_vertices(const KeelAsset *hull) { return (Vertices){hull->hull.vertex, hull->hull.vertex_count}; }

void kl_own_feature(const Geometry *geometry, Vec3 direction, Feature *feature) {
  feature->count = 0;
  feature->normal = zero3();
  if (geometry->kind == KEEL_HULL) {
    hull_face(&geometry->asset->hull, geometry->scale, direction, feature);
  } else if (geometry->kind == KEEL_BOX) {
    box_face(geometry->half, direction, feature);
  } else if (geometry->kind == KEEL_CYLINDER && direction.y * direction.y > 0.5f) {
    cylinder_cap(geometry->half, direction, feature);
  } else {
    Vec3 end = geometry->kind == KEEL_CYLINDER ? cylinder_support(geometry->half, direction) : geometry->half;
    feature->point[0] = end, feature->point[1] = vec3(end.x, -end.y, end.z);
    feature->count = end.y == 0 ? 1 : 2;
  }
}

void kl_feature(const Convex *convex, Vec3 direction, Feature *feature) {
  const Geometry *geometry = &convex->geometry;
  if (geometry->kind == KEEL_MESH) {
    const Vec3 *vertex = convex->triangle;
    Vec3 normal = triangle_normal(vertex);
    bool front = dot(normal, direction) >= 0;
    feature->point[0] = vertex[0], feature->point[1] = vertex[front ? 1 : 2], feature->point[2] = vertex[front ? 2 : 1];
    feature->normal = front ? normal : negate(normal);
    feature->count = 3;
    return;
  }
  kl_own_feature(geometry, into_axes(convex->axes, direction), feature);
  feature->normal = from_axes(convex->axes, feature->normal);
  for (uint32_t i = 0; i < feature->count; i++) feature->point[i] = placed(convex, feature->point[i]);
}

void kl_flatten(const Convex *convex, Vec3 direction, float width, Feature *feature) {
  if (feature->count > 2) return;
  Vec3 start = feature->point[0], end = feature->point[feature->count - 1], axis = convex->axes.y;
  float slant = dot(axis, direction);
  Axes axes = axes_around(direction);
  if (feature->count == 2 && absolute(slant) < LEVEL) {
    Vec3 normal = add_scaled(direction, axis, -slant);
    axes.z = scale(normal, 1 / length(normal));
    axes.x = zero3(), axes.y = cross(axis, axes.z);
  } else if (convex->geometry.kind == KEEL_CYLINDER) {
    return;
  } else {
    start = end = slant > 0 ? start : end;
  }
  start = add_scaled(start, axes.x, -width), end = add_scaled(end, axes.x, width);
  feature->count = 4, feature->normal = axes.z;
  feature->point[0] = add_scaled(start, axes.y, width), feature->point[1] = add_scaled(start, axes.y, -width);
  feature->point[2] = add_scaled(end, axes.y, -width), feature->point[3] = add_scaled(end, axes.y, width);
}
