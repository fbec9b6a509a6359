// Rays against convex hulls.
#pragma once

#include "geometry/asset.h"

bool kl_hull_ray(const Hull *hull, Vec3 origin, Vec3 travel, float limit, AssetHit *hit);
