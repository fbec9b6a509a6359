// Ruling out the triangles that a convex shape stays clear of, four at a time.
//
// Most triangles within a shape's bounds are beside the place where it rests. A plane that is tilted from a triangle's
// own toward that place nearly always parts the two, and trying a few costs a tenth of one search.
#include "collision/clearance.h"

#include "geometry/feature.h"

enum { MOST_CORNERS = 32, TILTS = 3 };

static const float TANGENTS[TILTS] = {0.12f, 0.4f, 1.2f};

// Points whose hull holds the shape's core, and what they are scaled by.
static Vertices corners_of(const Geometry *geometry, Vec3 *stretch) {
  static const float x[] = {1, 1, -1, -1, 1, 1, -1, -1}, y[] = {1, -1, 1, -1, 1, -1, 1, -1};
  static const float z[] = {1, 1, 1, 1, -1, -1, -1, -1}, *const box[] = {x, y, z};
  bool own = geometry->kind == KEEL_HULL && geometry->asset->hull.vertex_count <= MOST_CORNERS;
  *stretch = own ? geometry->scale : geometry->half;
  if (own) return (Vertices){geometry->asset->hull.vertex, geometry->asset->hull.vertex_count};
  return (Vertices){box, geometry->kind == KEEL_SPHERE ? 1 : geometry->kind == KEEL_CAPSULE ? 2 : 8};
}

INLINE Vec3 corner_at(Vertices corners, uint32_t i) {
  return vec3(corners.along[0][i], corners.along[1][i], corners.along[2][i]);
}

INLINE void make_unit(Four vector[3]) {
  Four factor = 1.0f / (four_square_root(four_dots(vector, vector)) + 1e-18f);
  vector[0] *= factor, vector[1] *= factor, vector[2] *= factor;
}

// The direction whose product with an unscaled corner is that of `direction` with the corner in place.
INLINE void for_corners(const Axes *columns, const Four direction[3], Four own[3]) {
  own[0] = four_dot(direction, columns->x), own[1] = four_dot(direction, columns->y);
  own[2] = four_dot(direction, columns->z);
}

// In the plane of each triangle: the way out of it toward a point, or zero if the point is over it.
INLINE void find_way_out(const FourTriangles *triangles, const Four normal[3], const Four point[3], Four out[3]) {
  out[0] = out[1] = out[2] = four_of(0);
  UNROLLED
  for (int i = 0; i < 3; i++) {
    Four edge[3], across[3], from[3];
    four_between(triangles->corner[i], triangles->corner[(i + 1) % 3], edge);
    four_between(triangles->corner[i], point, from);
    four_cross(edge, normal, across);
    Four beyond = four_maximum(four_dots(across, from), four_of(0)) / (four_dots(edge, edge) + 1e-30f);
    out[0] += across[0] * beyond, out[1] += across[1] * beyond, out[2] += across[2] * beyond;
  }
  make_unit(out);
}

uint32_t kl_triangles_in_reach(const Encounter *encounter, float margin, const FourTriangles *triangles,
                               uint32_t lanes) {
  const Convex *a = &encounter->a, *b = &encounter->b;
  FourTriangles placed;
  UNROLLED
  for (int i = 0; i < 9; i++)
    placed.corner[i / 3][i % 3] =
        triangles->corner[i / 3][i % 3] * component(a->geometry.scale, i % 3) + component(a->position, i % 3);
  Four first[3], second[3], normal[3], own_normal[3];
  four_between(placed.corner[0], placed.corner[1], first), four_between(placed.corner[0], placed.corner[2], second);
  four_cross(first, second, normal);
  make_unit(normal);

  Vec3 stretch;
  Vertices corners = corners_of(&b->geometry, &stretch);
  Axes columns = {scale(b->axes.x, stretch.x), scale(b->axes.y, stretch.y), scale(b->axes.z, stretch.z)};
  for_corners(&columns, normal, own_normal);
  Four heights[MOST_CORNERS], lowest = four_of(NO_POINT), level = four_dots(normal, placed.corner[0]);
  for (uint32_t i = 0; i < corners.count; i++)
    lowest = four_minimum(lowest, heights[i] = four_dot(own_normal, corner_at(corners, i)));
  Four size =
      four_absolute(placed.corner[0][0]) + four_absolute(placed.corner[0][1]) + four_absolute(placed.corner[0][2]);
  Four range = margin + b->geometry.radius + 1e-6f * size, sinking = -four_dot(normal, encounter->travel);
  lanes &= four_bits(lowest - level < range + four_maximum(sinking, four_of(0)));
  if (!lanes) return 0;

  // The middle of the corners that are nearly the lowest.
  Four sum[3] = {0}, total = {0}, low[3], out[3], own_out[3];
  for (uint32_t i = 0; i < corners.count; i++) {
    Four weight = four_maximum(lowest + 0.2f * encounter->size - heights[i], four_of(1e-9f));
    Vec3 corner = corner_at(corners, i);
    sum[0] += weight * corner.x, sum[1] += weight * corner.y, sum[2] += weight * corner.z, total += weight;
  }
  UNROLLED
  for (int axis = 0; axis < 3; axis++)
    low[axis] =
        four_dot(sum, vec3(component(columns.x, axis), component(columns.y, axis), component(columns.z, axis))) / total;
  find_way_out(&placed, normal, low, out);
  for_corners(&columns, out, own_out);

  Four least[TILTS] = {four_of(NO_POINT), four_of(NO_POINT), four_of(NO_POINT)};
  for (uint32_t i = 0; i < corners.count; i++) {
    Four aside = four_dot(own_out, corner_at(corners, i));
    UNROLLED
    for (int k = 0; k < TILTS; k++) least[k] = four_minimum(least[k], heights[i] + TANGENTS[k] * aside);
  }
  Four rim = four_dots(out, placed.corner[0]) +
             four_maximum(four_maximum(four_dots(out, first), four_dots(out, second)), four_of(0));
  Four nearing = -four_dot(out, encounter->travel);
  UNROLLED
  for (int k = 0; k < TILTS; k++) {
    Four gap = least[k] - (level + TANGENTS[k] * rim), closing = sinking + TANGENTS[k] * nearing;
    lanes &= four_bits(gap < range * square_root(1 + TANGENTS[k] * TANGENTS[k]) + four_maximum(closing, four_of(0)));
  }
  return lanes;
}
