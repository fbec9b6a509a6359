// A ray against four triangles at once.
#pragma once

#include "geometry/quartet.h"

// A ray, in sheared axes in which it runs along the third (Woop, Benthin and Wald, "Watertight Ray/Triangle
// Intersection", 2013). Triangles that share an edge then compute the same number for it, with opposite signs.
typedef struct ShearedRay {
  int axis[3];
  float origin[3], shear[3];
  AssetHit *hit;
  bool found;
} ShearedRay;

INLINE ShearedRay shear_ray(Vec3 origin, Vec3 travel, AssetHit *hit) {
  const float from[3] = {origin.x, origin.y, origin.z}, way[3] = {travel.x, travel.y, travel.z};
  int z = absolute(way[1]) > absolute(way[0]);
  z = absolute(way[2]) > absolute(way[z]) ? 2 : z;
  int x = (z + 1 + (way[z] > 0)) % 3, y = 3 - x - z;
  return (ShearedRay){
      {x, y, z}, {from[x], from[y], from[z]}, {way[x] / way[z], way[y] / way[z], 1 / way[z]}, hit, false};
}

// Of the triangles in `lanes`, finds the first whose front the ray meets within the limit. If there is one, shortens
// the limit, writes the hit's fraction and normal, and returns its lane; else -1.
INLINE int strike(ShearedRay *ray, const FourTriangles *triangles, uint32_t lanes, float *limit) {
  Four x[3], y[3], z[3];
  UNROLLED
  for (int i = 0; i < 3; i++) {
    z[i] = triangles->corner[i][ray->axis[2]] - ray->origin[2];
    x[i] = triangles->corner[i][ray->axis[0]] - ray->origin[0] - z[i] * ray->shear[0];
    y[i] = triangles->corner[i][ray->axis[1]] - ray->origin[1] - z[i] * ray->shear[1];
  }
  Four u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0], w = x[0] * y[1] - y[0] * x[1], sum = u + v + w;
  lanes &= four_bits((u >= 0) & (v >= 0) & (w >= 0) & (sum > 0));
  if (!lanes) return -1;
  Four fraction = (u * z[0] + v * z[1] + w * z[2]) / sum * ray->shear[2];
  int first = -1;
  while (lanes) {
    int lane = next_lane(&lanes);
    if (fraction[lane] >= 0 && fraction[lane] <= *limit) *limit = fraction[lane], first = lane;
  }
  if (first < 0) return -1;
  Vec3 a = triangle_corner(triangles, 0, first);
  ray->hit->fraction = *limit + 0.0f;
  ray->hit->normal = cross(sub(triangle_corner(triangles, 1, first), a), sub(triangle_corner(triangles, 2, first), a));
  ray->found = true;
  return first;
}
