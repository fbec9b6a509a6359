// Storing a convex hull, and rays against one.
#pragma once

#include "geometry/workshop.h"

// What a hull stores, less its centre.
typedef struct HullParts {
  uint32_t vertex_count, face_count;
  Vec3 *vertices;
  Quat *planes; // a normal and its offset
  Span *faces;  // each begins where the last ended
  uint16_t *corners;
} HullParts;

// Allocates the asset, and fills all but its mass.
MUST_USE KeelStatus kl_store_hull(Workshop *shop, Bounds bounds, const HullParts *parts);

bool kl_hull_ray(const Hull *hull, Vec3 origin, Vec3 travel, float limit, AssetHit *hit);
